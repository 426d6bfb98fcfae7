/** Totals since the client was made. */
export class Counters {
  /** Of messages, so without the framing of WebSocket, TLS and TCP. */
  bytesSent = 0;
  bytesReceived = 0;
  /** Overtaken by a later tick, so of no use. */
  packetsStale = 0;
  spawns = 0;
  updates = 0;
  removals = 0;
  /** RPCs in either direction whose target or link was missing, and unreliable ones that found their queue full. */
  callsDropped = 0;
  reconnections = 0;
  /** Times that it has followed its player to another server of a cluster. They are no reconnections. */
  serverChanges = 0;
  /** Times that a mirror was compared with the server's checksums, and times that it differed. */
  mirrorChecks = 0;
  mirrorMismatches = 0;
}

export interface ClientStats extends Readonly<Counters> {
  /** Smoothed. It includes the wait for the server's tick. 0 until it has been measured. */
  readonly roundTripSeconds: number;
  /** Over the last whole second. */
  readonly bytesSentPerSecond: number;
  readonly bytesReceivedPerSecond: number;
}

/** Turns a rising total into a rate. */
export class RateMeter {
  perSecond = 0;
  #total = 0;
  #since: number;

  constructor(now: number) {
    this.#since = now;
  }

  update(total: number, now: number): void {
    if (now - this.#since < 1) return;
    this.perSecond = (total - this.#total) / (now - this.#since);
    this.#total = total;
    this.#since = now;
  }
}
