import { blend, clamp, ease, length, minus, ORIGIN, plus, type Point, scaled } from "../Plane.js";
import type { Motion } from "./Obstacle.js";

/** An FMoveInput in the plane. */
export interface Input {
  readonly direction: Point;
  readonly yaw: number;
  readonly buttons: number;
  /** The moment that was on screen, to which the server rewinds a shot. */
  readonly viewTime: number;
}

/** One input, for each of `count` ticks up to `tick`. */
export interface Run {
  readonly tick: number;
  readonly count: number;
  readonly input: Input;
}

/** What the server last said of the pawn. */
export interface Outcome extends Motion {
  /** Of the last input that it ran. */
  readonly tick: number;
}

/** The pawn, as prediction needs it. */
export interface Mover {
  readOutcome(): Outcome;
  /** Asked for once in each run of so many ticks. */
  takeInput(ticks: number): Input;
  /** One tick, as the server will compute it. */
  step(from: Motion, input: Input): Motion;
  /** The latest four runs, oldest first. */
  send(runs: readonly Run[]): void;
}

/** With this much unanswered, the pawn stays where it is until the server is heard from. */
const MAX_PREDICTED_SECONDS = 2;
/** The most that the server lets a client make up for at once. */
const WINDOW_SECONDS = 0.25;
const MAX_SENDS_PER_SECOND = 60;
/** A correction is spread out, and falls to about a third in this time. */
const CORRECTION_SECONDS = 0.1;
/** A longer correction, as at a respawn, is shown at once. */
const JUMP_DISTANCE = 300;

const NO_RUN: Run = { tick: 0, count: 0, input: { direction: ORIGIN, yaw: 0, buttons: 0, viewTime: 0 } };

/** Numbers and sends an input for each tick, and says where those that the server has yet to answer will lead. */
export class Prediction {
  readonly #mover: Mover;
  readonly #tickRate: number;
  #runs: readonly Run[] = [NO_RUN, NO_RUN, NO_RUN, NO_RUN];
  #pending: { readonly tick: number; readonly input: Input }[] = [];
  #lastTick = 0;
  /** How far it is to the next run, from 0 to 1. The pawn is drawn that far from `#previous` to `#latest`. */
  #phase = 0.5;
  #previous: Point;
  #latest: Motion;
  /** What is left to show of past corrections. */
  #error = ORIGIN;

  constructor(mover: Mover, tickRate: number) {
    this.#mover = mover;
    this.#tickRate = tickRate;
    const outcome = mover.readOutcome();
    this.#previous = outcome.place;
    this.#latest = outcome;
  }

  /** Where to draw the pawn. */
  get place(): Point {
    return plus(blend(this.#previous, this.#latest.place, this.#phase), this.#error);
  }

  advance(seconds: number): void {
    this.#reconcile();
    const stride = Math.ceil(this.#tickRate / MAX_SENDS_PER_SECOND);
    this.#phase += (seconds * this.#tickRate) / stride;
    const strides = Math.floor(this.#phase);
    this.#phase -= strides;
    if (strides > 0) {
      const window = clamp(Math.floor(WINDOW_SECONDS * this.#tickRate), 2, 255);
      this.#predict(Math.min(strides * stride, window), stride);
      if (this.#pending.length > 0) this.#mover.send(this.#runs);
    }
    this.#error = blend(this.#error, ORIGIN, ease(seconds, CORRECTION_SECONDS));
  }

  #reconcile(): void {
    const outcome = this.#mover.readOutcome();
    this.#pending = this.#pending.filter(({ tick }) => tick > outcome.tick);
    this.#lastTick = Math.max(this.#lastTick, outcome.tick);

    const expected = this.#latest.place;
    this.#latest = this.#pending.reduce<Motion>((motion, { input }) => this.#mover.step(motion, input), outcome);
    const correction = minus(this.#latest.place, expected);
    this.#previous = plus(this.#previous, correction);
    this.#error = length(correction) < JUMP_DISTANCE ? minus(this.#error, correction) : ORIGIN;
  }

  #predict(count: number, stride: number): void {
    this.#previous = this.#latest.place;
    if (this.#pending.length >= MAX_PREDICTED_SECONDS * this.#tickRate) return;
    const input = this.#mover.takeInput(count);
    const last = (this.#runs.at(-1) ?? NO_RUN).input;
    if (this.#rests(last) && this.#rests(input) && input.yaw === last.yaw) return;

    for (let left = count; left > 0; --left) {
      if (left === stride) this.#previous = this.#latest.place;
      this.#latest = this.#mover.step(this.#latest, input);
      this.#pending.push({ tick: ++this.#lastTick, input });
    }
    this.#runs = [...this.#runs.slice(1), { tick: this.#lastTick, count, input }];
  }

  #rests(input: Input): boolean {
    return input.buttons === 0 && length(input.direction) === 0 && length(this.#latest.velocity) === 0;
  }
}

/** What is left of a shove after it has slowed by `loss`. */
export function slowed(velocity: Point, loss: number): Point {
  const speed = length(velocity);
  return speed > loss ? scaled(velocity, 1 - loss / speed) : ORIGIN;
}
