import assert from "node:assert/strict";
import { test } from "node:test";
import { type Motion, Obstacle, slide } from "../pages/play/arena/Obstacle.js";
import { type Input, type Mover, type Outcome, Prediction, type Run } from "../pages/play/arena/Prediction.js";
import { distance, ORIGIN, plus, type Point } from "../pages/play/Plane.js";

const TICK_RATE = 30;
/** Centimetres a tick. */
const PACE = 10;
const NORTH = { X: 1, Y: 0 };

function assertNear(actual: Point, expected: Point, tolerance = 1e-6): void {
  assert.ok(distance(actual, expected) <= tolerance, `${JSON.stringify(actual)} is not ${JSON.stringify(expected)}`);
}

/** A server whose answers take so many frames to arrive. */
class Rig implements Mover {
  direction = ORIGIN;
  server: Outcome = { tick: 0, place: ORIGIN, velocity: ORIGIN };
  sends = 0;
  isCutOff = false;
  readonly prediction: Prediction;
  readonly #answers: Outcome[];

  constructor(lag: number) {
    this.#answers = Array<Outcome>(lag).fill(this.server);
    this.prediction = new Prediction(this, TICK_RATE);
  }

  readOutcome(): Outcome {
    return this.#answers[0] ?? this.server;
  }

  takeInput(): Input {
    return { direction: this.direction, yaw: 0, buttons: 0, viewTime: 0 };
  }

  step(from: Motion, input: Input): Motion {
    return { place: plus(from.place, input.direction, PACE), velocity: ORIGIN };
  }

  send(runs: readonly Run[]): void {
    ++this.sends;
    for (const { tick, count, input } of this.isCutOff ? [] : runs) {
      for (let left = Math.min(count, tick - this.server.tick); left > 0; --left) {
        this.server = { ...this.server, ...this.step(this.server, input), tick };
      }
    }
  }

  /** Returns where the pawn was drawn in each frame. */
  play(frames: number, ticksPerFrame = 1): Point[] {
    return Array.from({ length: frames }, () => {
      this.prediction.advance(ticksPerFrame / TICK_RATE);
      this.#answers.push(this.server);
      this.#answers.shift();
      return this.prediction.place;
    });
  }
}

test("the pawn moves at once and evenly, however slow the link, and ends where the server has it", () => {
  const rig = new Rig(9);
  rig.direction = NORTH;
  rig.play(30).forEach((place, frame) => assertNear(place, { X: PACE * (frame + 0.5), Y: 0 }));
  rig.direction = ORIGIN;
  for (const place of rig.play(30)) assertNear(place, { X: 30 * PACE, Y: 0 });
  assertNear(rig.server.place, rig.prediction.place);

  const { sends } = rig;
  rig.play(30);
  assert.equal(rig.sends, sends, "at rest it sends nothing");
});

test("slow frames cover the same ground", () => {
  const rig = new Rig(2);
  rig.direction = NORTH;
  rig.play(6, 5);
  assertNear(rig.server.place, { X: 30 * PACE, Y: 0 });
});

test("a correction is a glide, and a teleport a jump", () => {
  const rig = new Rig(0);
  rig.server = { ...rig.server, place: { X: 100, Y: 0 } };
  const [first = ORIGIN] = rig.play(1);
  assert.ok(first.X > 0 && first.X < 50);
  rig.play(30);
  assertNear(rig.prediction.place, rig.server.place, 0.1);

  rig.server = { ...rig.server, place: { X: 0, Y: 900 } };
  rig.play(1);
  assertNear(rig.prediction.place, rig.server.place);
});

test("without answers the pawn stops after two seconds", () => {
  const rig = new Rig(0);
  rig.isCutOff = true;
  rig.direction = NORTH;
  rig.play(10 * TICK_RATE);
  assertNear(rig.prediction.place, { X: 2 * TICK_RATE * PACE, Y: 0 });
});

/** From X = 150 to 250, and 10 m long. */
const WALL = new Obstacle({
  location: { X: 200, Y: 0, Z: 0 },
  rotation: { Pitch: 0, Yaw: 90, Roll: 0 },
  scale: { X: 10, Y: 1, Z: 1 },
});

test("a pawn slides along a wall, which takes what a shove had towards it", () => {
  const { place, velocity } = slide({ place: ORIGIN, velocity: { X: 900, Y: 50 } }, { X: 400, Y: 300 }, 45, [WALL]);
  assertNear(place, { X: 105, Y: 300 });
  assertNear(velocity, { X: 0, Y: 50 });
});

test("a pawn that overlaps a wall can leave it, and is not thrown out", () => {
  const from = { place: { X: 140, Y: 0 }, velocity: ORIGIN };
  assertNear(slide(from, { X: -5, Y: 0 }, 45, [WALL]).place, { X: 135, Y: 0 });
  assertNear(slide(from, { X: 5, Y: 0 }, 45, [WALL]).place, from.place);
});

test("a ray stops at a wall ahead, and at none behind or beside it", () => {
  assert.equal(Math.round(WALL.trace(ORIGIN, 60)), 300);
  assert.equal(WALL.trace(ORIGIN, 180), Infinity);
  assert.equal(WALL.trace({ X: 0, Y: 600 }, 0), Infinity);
});
