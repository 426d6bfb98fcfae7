// node dist/bots.js PORT COUNT SECONDS: plays against server.js, and prints what it cost as a line of JSON.

import { setTimeout as sleep } from "node:timers/promises";

import { Bot } from "./bot.js";
import { TICK_RATE, type Probe } from "./protocol.js";

const JOINS_AT_ONCE = 50;
/** Long enough for V8 to optimise the server's tick. */
const WARMUP_SECONDS = 4;

const [port = 0, count = 0, seconds = 0] = process.argv.slice(2).map(Number);
if (![port, count, seconds].every((value) => Number.isInteger(value) && value > 0)) {
  console.error("Usage: node dist/bots.js PORT COUNT SECONDS");
  process.exit(2);
}

const witness = await Bot.join(port, true);
const bots = [witness];
while (bots.length < count) {
  const length = Math.min(JOINS_AT_ONCE, count - bots.length);
  bots.push(...(await Promise.all(Array.from({ length }, () => Bot.join(port, false)))));
}
setInterval(() => {
  for (const bot of bots) {
    bot.step();
  }
}, 1000 / TICK_RATE);

type Totals = Omit<Probe, "pawns"> & { patches: number; patchBytes: number };

async function readTotals(): Promise<Totals> {
  const probe = await witness.probe();
  const sum = (key: "patches" | "patchBytes") => bots.reduce((total, bot) => total + bot[key], 0);
  return { ...probe, patches: sum("patches"), patchBytes: sum("patchBytes") };
}

await sleep(WARMUP_SECONDS * 1000);
const before = await readTotals();
await sleep(seconds * 1000);
const after = await readTotals();

const rise = (key: keyof Totals) => after[key] - before[key];
console.log(
  JSON.stringify({
    node: process.version,
    count,
    cpu_us_per_connection_tick: rise("cpuMicroseconds") / rise("connectionTicks"),
    ticks_per_second: rise("connectionTicks") / count / rise("seconds"),
    inputs_per_second: rise("headings") / count / rise("seconds"),
    patches_per_connection_tick: rise("patches") / rise("connectionTicks"),
    mean_visible: rise("visibleTicks") / rise("connectionTicks"),
    bytes_per_actor_tick: rise("patchBytes") / rise("visibleTicks"),
    mirror_mismatches: witness.mismatches,
  }),
);
process.exit(0);
