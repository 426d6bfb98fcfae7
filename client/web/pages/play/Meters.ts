import type { Client } from "troupe-client";
import { element, find, Pace, setText } from "./Dom.js";

const rate = (bytes: number) => `${(bytes / 1000).toFixed(1)} kB/s`;

const METERS: Readonly<Record<string, (client: Client) => string>> = {
  Ping: ({ stats }) => (stats.roundTripSeconds > 0 ? `${Math.round(stats.roundTripSeconds * 1000)} ms` : "–"),
  In: ({ stats }) => rate(stats.bytesReceivedPerSecond),
  Out: ({ stats }) => rate(stats.bytesSentPerSecond),
  Actors: ({ mirrors }) => String(mirrors.size),
};

/** Ping and bandwidth. */
export class Meters {
  readonly #pace = new Pace(0.5);
  readonly #meters = Object.entries(METERS).map(([label, read]) => ({ label, read, figure: element("dd") }));

  constructor() {
    const rows = this.#meters.map(({ label, figure }) => element("div", "", element("dt", "", label), figure));
    find("#meters", HTMLElement).replaceChildren(...rows);
  }

  update(client: Client, seconds: number): void {
    if (!this.#pace.isDue(seconds)) return;
    for (const { read, figure } of this.#meters) setText(figure, read(client));
  }
}
