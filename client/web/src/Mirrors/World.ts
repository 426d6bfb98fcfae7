import { Emitter } from "../Events.js";
import type { Mirror } from "../Mirror.js";
import { packArguments } from "../Protocol/Arguments.js";
import type { Rpc } from "../Protocol/Manifest.js";
import type { OutgoingCall } from "../Protocol/Messages.js";
import type { Recipient, Welcome } from "../Protocol/Session.js";
import * as Wire from "../Protocol/Wire.js";
import type { Tuning } from "../Settings.js";
import { Counters } from "../Stats.js";
import { type Audience, MirrorSet } from "./MirrorSet.js";
import type { Part } from "./Part.js";
import { Registry } from "./Registry.js";
import { ServerClock } from "./ServerClock.js";

/** What a world needs of whoever owns the socket and the clock. */
export interface Uplink {
  /** The moment that is being drawn, on the clock that the session is given. */
  frameTime(): number;
  roundTrip(): number;
  /** A new epoch has begun, and has no mirrors yet. */
  noteJoined(): void;
  /** False if the link is down. */
  send(call: OutgoingCall, rpc: Rpc): boolean;
}

/** The mirrors and the server's time, from one epoch to the next. */
export class World implements Recipient, Audience {
  readonly mirrors = new Map<string, Mirror>();
  readonly events = new Emitter();
  readonly counters = new Counters();
  welcome: Welcome | undefined;
  tick = 0;
  readonly #tuning: Tuning;
  readonly #uplink: Uplink;
  #set: MirrorSet | undefined;
  /** It goes by ticks, which a paused world still makes, so that edits to such a world are drawn. */
  #clock: ServerClock | undefined;
  #pausedSeconds = 0;
  #serverTime = 0;
  #viewTime = 0;

  constructor(tuning: Tuning, uplink: Uplink) {
    this.#tuning = tuning;
    this.#uplink = uplink;
  }

  get serverTime(): number {
    const time = this.#clock?.serverTime(this.#uplink.frameTime(), this.#uplink.roundTrip()) ?? 0;
    return (this.#serverTime = Math.max(this.#serverTime, time - this.#pausedSeconds));
  }

  get viewTime(): number {
    const time = this.#clock?.viewTime(this.#uplink.frameTime()) ?? 0;
    return (this.#viewTime = Math.max(this.#viewTime, time - this.#pausedSeconds));
  }

  begin(welcome: Welcome, isTravel: boolean, tick: number, now: number): void {
    this.#set?.clear(isTravel ? "travel" : "out_of_view");

    const { manifest, timeOrigin } = welcome;
    const registry = new Registry(manifest, this.#tuning);
    const clock = new ServerClock(Math.max(this.#tuning.interpolationSeconds, 2 / manifest.tickRate));
    const stage = {
      viewTick: () => (clock.viewTime(this.#uplink.frameTime()) - timeOrigin) * manifest.tickRate,
      call: (part: Part, name: string, args: readonly unknown[]) => this.#call(registry, part, name, args),
    };
    this.welcome = welcome;
    this.#clock = clock;
    this.#pausedSeconds = this.#serverTime = this.#viewTime = 0;
    this.#set = new MirrorSet(registry, stage, this);
    this.#hear(tick, now);
    this.#uplink.noteJoined();
  }

  applyPacket(packet: Wire.Packet, now: number): void {
    this.#hear(packet.tick(), now);
    if (this.welcome) this.#pausedSeconds = packet.pausedTicks() / this.welcome.manifest.tickRate;
    this.#set?.applyPacket(packet);
  }

  applyState(state: Wire.State): void {
    this.#set?.applyState(state);
  }

  applyCall(call: Wire.Call): void {
    this.#set?.applyCall(call);
  }

  #hear(tick: number, now: number): void {
    this.tick = tick;
    if (this.welcome) this.#clock?.hear(this.welcome.timeOrigin + tick / this.welcome.manifest.tickRate, now);
  }

  #call(registry: Registry, part: Part, name: string, args: readonly unknown[]): boolean {
    const rpc = part.type.rpcs.find((other) => other.name === name && other.direction === Wire.Direction.Server);
    if (!rpc) throw new TypeError(`${part.type.name} has no Server RPC "${name}"`);
    const bytes = packArguments(rpc, args, registry);
    const call = { actor: part.actor, component: part.component, rpcIndex: rpc.index, bytes };

    // A listener that hears of the end of an epoch could otherwise call into the next, whose classes may differ.
    const isLive = registry.has(part) && !this.#set?.isCleared;
    const isSent = isLive && this.#uplink.send(call, rpc);
    if (!isSent) this.counters.callsDropped++;
    return isSent;
  }
}
