const WINDOW_MS = 4000;

/** Turns totals that only grow into amounts a second, over the last few seconds. */
export class Rates {
  private samples: { time: number; totals: Map<string, number> }[] = [];

  add(totals: Map<string, number>, time = performance.now()): void {
    const last = this.samples.at(-1);
    this.samples = [
      ...this.samples.filter((sample) => sample === last || time - sample.time <= WINDOW_MS),
      { time, totals },
    ];
  }

  /** A total that has fallen belongs to a new link or a new server, so what came before the fall is left out. */
  of(key: string): number {
    const last = this.samples.at(-1);
    const total = last?.totals.get(key);
    if (!last || total === undefined) return 0;
    const first = this.samples.find((sample) => (sample.totals.get(key) ?? Infinity) <= total) ?? last;
    return first === last ? 0 : (1000 * (total - (first.totals.get(key) ?? 0))) / (last.time - first.time);
  }
}
