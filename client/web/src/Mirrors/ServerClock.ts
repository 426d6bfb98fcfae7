/** The quickest packet of the last one or two of these sets the clock. */
const WINDOW_SECONDS = 1;
/** A clock that is further behind than this jumps. */
const JUMP_SECONDS = 0.5;
/** The time constant with which a smaller error is mended. */
const SLEW_SECONDS = 0.5;
/** How far the clock runs on beyond the newest tick, while the server is silent or stands still. */
const MOST_LEAD_SECONDS = 0.5;
const MOST_JITTER_SECONDS = 0.25;

/** Follows a target by running faster or slower, and never backwards. */
class Follower {
  #value = -Infinity;
  #at = 0;

  follow(target: number, ceiling: number, now: number): number {
    const elapsed = Math.max(now - this.#at, 0);
    const coasted = this.#value + elapsed;
    const error = target - coasted;
    const next = error > JUMP_SECONDS ? target : coasted - error * Math.expm1(-elapsed / SLEW_SECONDS);
    this.#at += elapsed;
    return (this.#value = Math.max(this.#value, Math.min(next, ceiling)));
  }
}

/** Works out the server's time from the ticks that packets carry. `now` is in seconds, on any steady clock. */
export class ServerClock {
  readonly #delay: number;
  readonly #server = new Follower();
  readonly #view = new Follower();
  /** The most that a packet's time was ahead of `now`, in this window and in the one before. */
  #offset = -Infinity;
  #earlierOffset = -Infinity;
  #windowStart = -Infinity;
  #newest = -Infinity;
  #jitter = 0;

  /** `delay` is how far the view lags behind the newest state on a steady link. */
  constructor(delay: number) {
    this.#delay = delay;
  }

  hear(serverSeconds: number, now: number): void {
    if (now - this.#windowStart >= WINDOW_SECONDS) {
      this.#earlierOffset = this.#offset;
      this.#offset = -Infinity;
      this.#windowStart = now;
    }
    this.#offset = Math.max(this.#offset, serverSeconds - now);
    if (serverSeconds <= this.#newest) return;
    this.#newest = serverSeconds;
    const lateness = Math.min(this.#arriving(now) - serverSeconds, MOST_JITTER_SECONDS);
    this.#jitter += (lateness - this.#jitter) / 16;
  }

  serverTime(now: number, roundTrip: number): number {
    const ceiling = this.#newest + MOST_LEAD_SECONDS + roundTrip / 2;
    return this.#server.follow(this.#arriving(now) + roundTrip / 2, ceiling, now);
  }

  viewTime(now: number): number {
    const lag = this.#delay + 2 * this.#jitter;
    return this.#view.follow(this.#arriving(now) - lag, this.#newest + MOST_LEAD_SECONDS - lag, now);
  }

  /** The time on a packet that arrives now without any hold-up. */
  #arriving(now: number): number {
    return now + Math.max(this.#offset, this.#earlierOffset);
  }
}
