import type { Emitter } from "../Events.js";
import type { Mirror, RemovalReason } from "../Mirror.js";
import { BitReader } from "../Protocol/Bits.js";
import { listOf, NO_BYTES } from "../Protocol/CheckedBuffer.js";
import { type Member, TELEPORTS, TICKS_SKIPPED } from "../Protocol/Manifest.js";
import { ProtocolError, required } from "../Protocol/ProtocolError.js";
import { toStruct } from "../Protocol/Values.js";
import * as Wire from "../Protocol/Wire.js";
import type { Counters } from "../Stats.js";
import { Actor } from "./Actor.js";
import type { Part } from "./Part.js";
import type { Registry } from "./Registry.js";
import { UpdateReader } from "./Updates.js";
import { MirrorView, type Stage } from "./Views.js";

/** What outlasts an epoch. */
export interface Audience {
  readonly mirrors: Map<string, Mirror>;
  readonly events: Emitter;
  readonly counters: Counters;
}

function idOf(spawn: Wire.Spawn): bigint {
  return (BigInt(spawn.actorHigh()) << 32n) | BigInt(spawn.actorLow());
}

function nameOf(part: Part, property: Member): string {
  return part.component === 0 ? property.name : `${part.name}.${property.name}`;
}

/** The mirrors of one epoch. It applies what the server sends, and tells the listeners. */
export class MirrorSet {
  isCleared = false;
  readonly #registry: Registry;
  readonly #stage: Stage;
  readonly #audience: Audience;
  readonly #slots = new Map<number, Actor>();
  readonly #actors = new Map<string, Actor>();
  /** Those whose spawn has yet to be told. */
  readonly #unannounced = new Set<Mirror>();

  constructor(registry: Registry, stage: Stage, audience: Audience) {
    this.#registry = registry;
    this.#stage = stage;
    this.#audience = audience;
  }

  applyPacket(packet: Wire.Packet): void {
    const tick = packet.tick();
    if (packet.spawnsLength() > 0) {
      const states = new UpdateReader(new BitReader(packet.spawnStatesArray() ?? NO_BYTES), tick);
      for (const spawn of listOf(packet.spawnsLength(), (index) => packet.spawns(index))) this.#spawn(spawn, states);
    }
    const deltas = packet.deltasArray();
    if (deltas?.length) {
      const updates = new UpdateReader(new BitReader(deltas), tick);
      this.#audience.counters.updates += updates.readGroups((slot) => this.#slots.get(slot));
    }
    this.#notify();

    const check = packet.check();
    if (check) this.#verify(check, tick);
    for (const call of listOf(packet.callsLength(), (index) => packet.calls(index))) this.applyCall(call);
    for (const removal of listOf(packet.removalsLength(), (index) => packet.removals(index))) {
      const actor = this.#slots.get(removal.slot());
      if (actor) this.#remove(actor, removal.destroyed() ? "destroyed" : "out_of_view");
    }
    this.#notify();
  }

  applyState(state: Wire.State): void {
    const spawn = required(state.mirror(), "its mirror");
    const held = this.#slots.get(spawn.slot());
    const actor = held?.root.actor === idOf(spawn) ? held : undefined;
    if (actor && actor.tick >= state.tick()) return;

    const updates = new UpdateReader(new BitReader(state.bitsArray() ?? NO_BYTES), state.tick(), state.baseline());
    if (state.baseline() === 0) {
      this.#spawn(spawn, updates);
    } else {
      if (!actor) throw new ProtocolError(`a delta for an actor that is not in slot ${spawn.slot()}`);
      updates.readEntry(actor);
      this.#audience.counters.updates++;
    }
    this.#notify();
  }

  applyCall(call: Wire.Call): void {
    const { mirrors, events, counters } = this.#audience;
    const part = this.#registry.find(call.actor(), call.component());
    const mirror = part && mirrors.get(part.actorId);
    if (!mirror) {
      counters.callsDropped++;
      return;
    }
    const rpc = part.type.rpcs[call.functionIndex()];
    if (!rpc || rpc.direction === Wire.Direction.Server) {
      throw new ProtocolError(
        `a call of function ${call.functionIndex()} of ${part.type.name}, which is no client's RPC`,
      );
    }
    const reader = new BitReader(call.argumentsArray() ?? NO_BYTES);
    const fields = rpc.parameters.codecs.map((codec) => codec.read(reader, codec.zero));
    events.emit("call", mirror, {
      name: rpc.name,
      arguments: toStruct(rpc.parameters, fields, 0, this.#registry),
      component: part.component === 0 ? undefined : mirror.components.get(part.name),
    });
  }

  clear(reason: RemovalReason): void {
    this.isCleared = true;
    for (const actor of this.#slots.values()) this.#remove(actor, reason);
  }

  #spawn(spawn: Wire.Spawn, states: UpdateReader): void {
    const id = idOf(spawn);
    const slot = spawn.slot();
    const type = this.#registry.manifest.classes[spawn.classIndex()];
    if (id === 0n || id >> 63n !== 0n) throw new ProtocolError(`the actor id ${id.toString()}`);
    if (type?.role !== Wire.Role.Actor)
      throw new ProtocolError(`a spawn of class ${spawn.classIndex()}, which is no actor's`);

    const held = this.#slots.get(slot);
    if (held?.root.actor === id && held.root.type === type) {
      states.readSpawn(held);
      this.#audience.counters.updates++;
      return;
    }
    if (held) throw new ProtocolError(`a spawn into slot ${slot}, which holds another actor`);
    const elsewhere = this.#actors.get(id.toString());
    if (elsewhere) this.#remove(elsewhere, "out_of_view");

    const actor = new Actor(this.#registry, type, id, slot);
    states.readSpawn(actor);
    const mirror = new MirrorView(actor, this.#stage);
    this.#slots.set(slot, actor);
    this.#actors.set(mirror.id, actor);
    this.#audience.mirrors.set(mirror.id, mirror);
    this.#audience.counters.spawns++;
    this.#unannounced.add(mirror);
  }

  #remove(actor: Actor, reason: RemovalReason): void {
    const { mirrors, events, counters } = this.#audience;
    const id = actor.root.actorId;
    const mirror = mirrors.get(id);
    this.#slots.delete(actor.slot);
    this.#actors.delete(id);
    mirrors.delete(id);
    actor.release();
    counters.removals++;
    if (mirror && !this.#unannounced.delete(mirror)) events.emit("remove", mirror, reason);
  }

  #verify(check: Wire.Check, tick: number): void {
    const { mirrors, events, counters } = this.#audience;
    const actor = this.#slots.get(check.slot());
    const part = actor && actor.tick <= tick ? this.#registry.find(actor.root.actor, check.component()) : undefined;
    const mirror = part && mirrors.get(part.actorId);
    if (!mirror) return;

    const differing = listOf(check.sumsLength(), (index) => check.sums(index)).flatMap((sum, index) => {
      const property = required(part.type.state.members[check.firstProperty() + index], "the property that it checks");
      return sum === 0 || sum === part.sum(property, tick) ? [] : [property];
    });
    counters.mirrorChecks++;
    if (differing.length > 0) counters.mirrorMismatches++;
    for (const property of differing) events.emit("mismatch", mirror, nameOf(part, property));
  }

  /** Catches up with what has changed, and only then runs listeners. */
  #notify(): void {
    const { mirrors, events } = this.#audience;
    const isHeard = events.isHeard("change");
    const changes = new Map<Mirror, string[]>();
    for (const part of this.#registry.changedParts.splice(0)) {
      const mirror = isHeard ? mirrors.get(part.actorId) : undefined;
      const properties = this.#registry.has(part) ? part.changed : [];
      for (const property of properties.length > 1 ? new Set(properties) : properties) {
        if (property.type.hasReferences) this.#registry.track(part, property);
        if (!mirror || this.#unannounced.has(mirror) || [TELEPORTS, TICKS_SKIPPED].includes(property.name)) continue;
        const names = changes.get(mirror) ?? [];
        names.push(nameOf(part, property));
        changes.set(mirror, names);
      }
      part.changed.length = 0;
    }

    for (const mirror of this.#unannounced) events.emit("spawn", mirror);
    this.#unannounced.clear();
    for (const [mirror, names] of changes) events.emit("change", mirror, names);
  }
}
