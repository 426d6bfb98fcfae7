import { RequestError } from "./Link.js";

const RETRY_MS = 1000;

export interface Poll<T> {
  /** The rest between an answer and the next request. It grows to the time that an answer takes. */
  restMs: number;
  /** Gives nothing if nothing is wanted now, and the poller then sleeps until it is woken. */
  load: () => Promise<T> | undefined;
  show: (answer: T) => void;
  /** Gets the server's refusals, but not the failures of the link. */
  refused: (error: RequestError) => void;
}

/** Asks one question over and over, with at most one request under way, so a slow server gets no backlog. */
export class Poller<T> {
  private timer: ReturnType<typeof setTimeout> | undefined;
  private isBusy = false;
  private isHurried = false;
  private generation = 0;

  constructor(private readonly poll: Poll<T>) {}

  /** Asks again as soon as it can. */
  hurry(): void {
    this.isHurried = true;
    if (!this.isBusy) this.schedule(0);
  }

  /** The same, and drops the answer that is under way, which may be older than what the user has just done. */
  refresh(): void {
    this.generation++;
    this.hurry();
  }

  private schedule(delayMs: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.isHurried = false;
      void this.ask();
    }, delayMs);
  }

  private async ask(): Promise<void> {
    const request = this.poll.load();
    if (!request) return;
    const { generation } = this;
    const start = performance.now();
    let restMs = Math.max(this.poll.restMs, RETRY_MS);
    this.isBusy = true;
    try {
      const answer = await request;
      if (generation === this.generation) this.poll.show(answer);
      restMs = Math.max(this.poll.restMs, performance.now() - start);
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      if (error.isOfLink) restMs = RETRY_MS;
      else if (generation === this.generation) this.poll.refused(error);
    } finally {
      this.isBusy = false;
      this.schedule(this.isHurried ? 0 : restMs);
    }
  }
}
