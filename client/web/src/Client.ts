import { Connection } from "./Connection.js";
import type { ClientEvents, ClientState } from "./Events.js";
import type { AnyGame, Game, Mirror } from "./Mirror.js";
import type { ClientSettings } from "./Settings.js";
import type { ClientStats } from "./Stats.js";
import { systemHost } from "./SystemHost.js";

/** One player's connection, and its mirrors of the server's actors. It runs by itself until it has left or failed. */
export class Client<G extends Game = AnyGame> {
  readonly #connection: Connection;

  /** Starts to connect. Throws for a bad setting. */
  constructor(settings: ClientSettings) {
    this.#connection = new Connection(settings, systemHost);
  }

  get state(): ClientState {
    return this.#connection.state;
  }

  /** Why it is reconnecting, has left or has failed. It may hold the server's words, so treat it as untrusted text. */
  get reason(): string {
    return this.#connection.reason;
  }

  /** Empty until it has joined. */
  get game(): string {
    return this.#connection.world.welcome?.manifest.game ?? "";
  }

  /** Empty if the server has none. */
  get level(): string {
    return this.#connection.world.welcome?.level ?? "";
  }

  get tickRate(): number {
    return this.#connection.world.welcome?.manifest.tickRate ?? 0;
  }

  /** The newest tick that the client has heard of. */
  get tick(): number {
    return this.#connection.world.tick;
  }

  /**
   * The server's world time in seconds. Until the next join or travel it never runs backwards. It stands still while
   * your code runs, so all of a frame shows one moment.
   */
  get serverTime(): number {
    return this.#connection.world.serverTime;
  }

  /** The earlier moment on that clock which display poses show. */
  get viewTime(): number {
    return this.#connection.world.viewTime;
  }

  /** By id. */
  get mirrors(): ReadonlyMap<string, Mirror<G>> {
    return this.#connection.world.mirrors as ReadonlyMap<string, unknown> as ReadonlyMap<string, Mirror<G>>;
  }

  get controller(): Mirror<G> | undefined {
    return this.mirrors.get(this.#connection.world.welcome?.controller ?? "");
  }

  get pawn(): Mirror<G> | undefined {
    const id = this.controller?.properties.ControlledPawn;
    return typeof id === "string" ? this.mirrors.get(id) : undefined;
  }

  /** A secret with which another client takes this player over: see ClientSettings. Empty until it has joined. */
  get resumeToken(): string {
    return this.#connection.resumeToken;
  }

  get stats(): ClientStats {
    return this.#connection.stats;
  }

  /** The mirrors of that class, or of one derived from it. */
  all<N extends keyof G["actors"] & string>(className: N): Mirror<G, G["actors"][N]>[] {
    return [...this.mirrors.values()].flatMap((mirror) => mirror.as(className) ?? []);
  }

  /** Returns a function that removes the listener. */
  on<E extends keyof ClientEvents>(event: E, listener: (...args: ClientEvents<G>[E]) => void): () => void {
    return this.#connection.world.events.on(event, listener as (...args: unknown[]) => void);
  }

  /**
   * Resolves with the first truthy result of `condition`, which is tried now and after each message. Rejects with the
   * reason if the client leaves or fails first.
   */
  until<T>(condition: () => T | false | null | undefined): Promise<T> {
    return this.#connection.until(condition);
  }

  /** Logs out. Reliable RPCs still under way get one last try. */
  leave(): void {
    this.#connection.leave();
  }
}
