import { distance, length, minus, plus, type Point, scaled, yawOf } from "../Plane.js";
import type { Controls } from "./Controls.js";
import { type Motion, slide } from "./Obstacle.js";
import { type Input, type Mover, type Outcome, Prediction, type Run, slowed } from "./Prediction.js";
import { type Actor, type ArenaClient, Button, cooldownOf, FIGHTER_RADIUS } from "./Rules.js";
import { type Part, remainingOf, SHOT_SECONDS } from "./Rules.js";
import type { Scene } from "./Scene.js";

type Shot = keyof typeof SHOT_SECONDS;

/** The player's own gladiator, which moves and shoots without waiting for the server. */
export class Hero implements Mover {
  readonly actor: Actor<"AGladiator">;
  yaw: number;
  readonly #client: ArenaClient;
  readonly #movement: Part<"UGladiatorMovement">;
  readonly #scene: Scene;
  readonly #controls: Controls;
  readonly #prediction: Prediction;
  /** Until each may be fired again, counted in inputs as the server will. */
  readonly #reloadSeconds: Record<Shot, number> = { Gun: 0, Dart: 0 };
  #shots: Shot[] = [];
  #isMouseAiming = false;
  #time: number;

  constructor(client: ArenaClient, actor: Actor<"AGladiator">, scene: Scene, controls: Controls) {
    const movement = actor.components.get("Movement")?.as("UGladiatorMovement");
    if (!movement) throw new Error("the gladiator has no Movement");
    this.actor = actor;
    this.yaw = actor.rotation.Yaw;
    this.#client = client;
    this.#movement = movement;
    this.#scene = scene;
    this.#controls = controls;
    this.#time = client.serverTime;
    this.#prediction = new Prediction(this, client.tickRate);
  }

  get place(): Point {
    return this.#prediction.place;
  }

  get isDead(): boolean {
    return this.actor.properties.ActorState === "Dead";
  }

  /** `target` is what the mouse points at. Returns the shots that the server is going to fire for this frame. */
  advance(target: Point | undefined): readonly Shot[] {
    this.#isMouseAiming = target !== undefined;
    if (target && !this.isDead) this.yaw = yawOf(minus(target, this.place));
    this.#shots = [];
    // By the server's clock, which waits while the world is paused.
    this.#prediction.advance(this.#client.serverTime - this.#time);
    this.#time = this.#client.serverTime;
    return this.#shots;
  }

  readOutcome(): Outcome {
    const { location } = this.actor;
    const outcome = this.#movement.properties.MoveOutcome;
    return {
      tick: outcome?.Tick ?? 0,
      // The outcome is exact, but the game may have moved the pawn later in the same tick.
      place: outcome && distance(outcome.Location, location) <= 1 ? outcome.Location : location,
      velocity: outcome?.Velocity ?? { X: 0, Y: 0 },
    };
  }

  takeInput(ticks: number): Input {
    const { walk, aim, buttons } = this.#controls.take();
    const way = length(aim) > 0 ? aim : walk;
    if (!this.#isMouseAiming && !this.isDead && length(way) > 0) this.yaw = yawOf(way);
    for (let tick = 0; tick < ticks; ++tick) {
      this.#reload("Gun", (buttons & (Button.Fire | Button.Loot)) === Button.Fire);
      this.#reload("Dart", (buttons & (Button.Dart | Button.Loot)) === Button.Dart);
    }
    return { direction: walk, yaw: this.yaw, buttons, viewTime: this.#client.viewTime };
  }

  /** As UGladiatorMovement does. */
  step(from: Motion, { direction, buttons }: Input): Motion {
    const { MaxSpeed, RunSpeed, Deceleration } = this.#movement.properties;
    const runs = (buttons & (Button.Run | Button.Fire)) === Button.Run;
    const speed = this.isDead || (buttons & Button.Loot) !== 0 ? 0 : runs ? RunSpeed : MaxSpeed;
    const seconds = 1 / this.#client.tickRate;
    const offset = scaled(plus(from.velocity, direction, speed), seconds);
    const { place, velocity } = slide(from, offset, FIGHTER_RADIUS, this.#scene.obstacles);
    return { place, velocity: slowed(velocity, Deceleration * seconds) };
  }

  send(runs: readonly Run[]): void {
    const [first = {}, second = {}, third = {}, fourth = {}] = runs.map(({ tick, count, input }) => ({
      Tick: tick,
      Count: count,
      Input: {
        Direction: input.direction,
        Facing: { Yaw: input.yaw },
        Buttons: input.buttons,
        ViewSeconds: input.viewTime,
      },
    }));
    this.#movement.call("ServerMove", first, second, third, fourth);
  }

  /** One tick of a weapon. */
  #reload(shot: Shot, isTriggered: boolean): void {
    const { tickRate, serverTime, stats } = this.#client;
    this.#reloadSeconds[shot] -= 1 / tickRate;
    if (!isTriggered || this.isDead || this.#reloadSeconds[shot] > 1e-5) return;
    // The server's word covers a shot from before this view was made.
    const cooldown = cooldownOf(this.actor, shot);
    if (remainingOf(cooldown, serverTime) > stats.roundTripSeconds + 0.15) return;
    this.#reloadSeconds[shot] = cooldown?.Duration ?? SHOT_SECONDS[shot];
    this.#shots.push(shot);
  }
}
