import type { AnyGame, Call, Game, Mirror, RemovalReason } from "./Mirror.js";

/**
 * While `reconnecting`, the mirrors stay as they were, and are then built anew. `left` is for good, after `leave` or
 * the server's stopping. So is `failed`, after being refused, kicked or lost.
 */
export type ClientState = "connecting" | "joined" | "reconnecting" | "left" | "failed";

/** The arguments of each event's listeners. All values that arrive together are written before any listener runs. */
export interface ClientEvents<G extends Game = AnyGame> {
  state: [state: ClientState];
  /** The game and its level are known, and no mirror yet. It comes again after each reconnection and travel. */
  join: [];
  spawn: [mirror: Mirror<G>];
  /**
   * `names` are of the properties that changed, with `Component.Property` for a component's. The built-in ones are
   * `ActorLocation`, `ActorRotation`, `ActorScale`, `Owner` and `ActorComponents`. A reference also changes when its
   * target comes or goes.
   */
  change: [mirror: Mirror<G>, names: readonly string[]];
  call: [mirror: Mirror<G>, call: Call<G>];
  remove: [mirror: Mirror<G>, reason: RemovalReason];
  /** A property differs from the server's checksum of it, which is a fault in Troupe. */
  mismatch: [mirror: Mirror<G>, name: string];
}

type Listeners<Names extends keyof ClientEvents = keyof ClientEvents> = {
  [E in Names]: readonly ((...args: ClientEvents[E]) => void)[];
};

export class Emitter {
  readonly #listeners: Listeners = { state: [], join: [], spawn: [], change: [], call: [], remove: [], mismatch: [] };

  /** Returns a function that removes the listener. */
  on<E extends keyof ClientEvents>(event: E, listener: (...args: ClientEvents[E]) => void): () => void {
    if (!Object.hasOwn(this.#listeners, event)) throw new TypeError(`there is no event "${event}"`);
    const listeners: Listeners<E> = this.#listeners;
    listeners[event] = [...listeners[event], listener];
    return () => {
      listeners[event] = listeners[event].filter((other) => other !== listener);
    };
  }

  isHeard(event: keyof ClientEvents): boolean {
    return this.#listeners[event].length > 0;
  }

  /** As with the DOM's events, a listener's exception is reported as uncaught, and the rest of the work goes on. */
  emit<E extends keyof ClientEvents>(event: E, ...args: ClientEvents[E]): void {
    for (const listener of this.#listeners[event]) {
      try {
        listener(...args);
      } catch (error) {
        queueMicrotask(() => {
          throw error;
        });
      }
    }
  }
}
