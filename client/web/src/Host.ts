export interface Socket {
  /** Written, and not yet taken by the network. */
  readonly bufferedAmount: number;
  send(message: Uint8Array): void;
  /** Lets what was sent go out first. No handler runs afterwards. */
  close(): void;
}

export interface SocketHandlers {
  open(): void;
  /** Null for a message of text. */
  message(bytes: Uint8Array | null): void;
  close(reason: string): void;
}

/** All that a connection needs of its surroundings, so that tests can supply their own. Times are in seconds. */
export interface Host {
  now(): number;
  /** Calls back again and again, at best that often. Returns a function that stops it. */
  repeat(seconds: number, callback: () => void): () => void;
  /** Calls back as soon as the running code has returned. */
  defer(callback: () => void): void;
  /** From 0 to 1. */
  random(): number;
  connect(url: string, handlers: SocketHandlers): Socket;
}
