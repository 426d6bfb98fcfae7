import type { Host, Socket, SocketHandlers } from "../src/Host.js";

/** The same numbers from 0 to 1 for the same seed. */
export function seededRandom(seed: number): () => number {
  let state = seed;
  return () => (state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0) / 2 ** 32;
}

export class FakeSocket implements Socket {
  bufferedAmount = 0;
  isClosed = false;
  readonly sent: Uint8Array[] = [];
  readonly #handlers: SocketHandlers;

  constructor(handlers: SocketHandlers) {
    this.#handlers = handlers;
  }

  /** What the server's end does. */
  get peer(): SocketHandlers | undefined {
    return this.isClosed ? undefined : this.#handlers;
  }

  send(message: Uint8Array): void {
    this.sent.push(message);
  }

  close(): void {
    this.isClosed = true;
  }
}

/** Virtual time, and sockets that lead nowhere. */
export class FakeHost implements Host {
  time = 0;
  readonly sockets: FakeSocket[] = [];
  readonly urls: string[] = [];
  readonly random = seededRandom(1);
  readonly #deferred: (() => void)[] = [];
  #poll: (() => void) | undefined;

  get socket(): FakeSocket {
    const socket = this.sockets.at(-1);
    if (!socket) throw new Error("the client has not connected");
    return socket;
  }

  get isPolling(): boolean {
    return this.#poll !== undefined;
  }

  now(): number {
    return this.time;
  }

  repeat(_seconds: number, callback: () => void): () => void {
    this.#poll = callback;
    return () => (this.#poll = undefined);
  }

  defer(callback: () => void): void {
    this.#deferred.push(callback);
  }

  connect(url: string, handlers: SocketHandlers): Socket {
    this.urls.push(url);
    this.sockets.push(new FakeSocket(handlers));
    return this.socket;
  }

  /** Time passes and no timer runs, as in a hidden tab. */
  skip(seconds: number): void {
    for (const callback of this.#deferred.splice(0)) callback();
    this.time += seconds;
  }

  /** Time passes, with a poll at each 60th of a second. */
  run(seconds: number): void {
    for (let frames = Math.round(seconds * 60); frames > 0; frames--) {
      this.skip(1 / 60);
      this.#poll?.();
    }
  }
}
