import { type Circle, distance, ease, heading, minus, type Point, yawOf } from "../Plane.js";
import { Obstacle } from "./Obstacle.js";
import { type Actor, type ArenaClient, BULLET, FIGHTER_RADIUS, healthOf } from "./Rules.js";

/** A fighter or a structure, with what its animation has to remember between frames. */
export interface Figure {
  readonly actor: Actor<"AFighter"> | Actor<"AStructure">;
  place: Point;
  yaw: number;
  health: number;
  /** Follows the health down slowly, for the pale end of a bar. */
  fadingHealth: number;
  /** Centimetres walked, which move its legs, and the yaw that it walks at. */
  walked: number;
  course: number;
  isWalking: boolean;
  /** From 1 at a hit or a shot down to 0. */
  flash: number;
  recoil: number;
}

/** Where the player's own gladiator is predicted to be. */
export interface Stance {
  readonly actor: Actor<"AGladiator">;
  readonly place: Point;
  readonly yaw: number;
}

/** The mirrors, sorted into what is drawn and what is in the way. */
export class Scene {
  /** By their actors' ids. */
  readonly figures = new Map<string, Figure>();
  walls: readonly Obstacle[] = [];
  swamps: readonly Circle[] = [];
  /** Walls and structures. */
  obstacles: readonly Obstacle[] = [];
  /** Rises whenever walls or swamps have changed. */
  sceneryVersion = 0;
  readonly #client: ArenaClient;
  readonly #onHealth: (figure: Figure, change: number) => void;
  #isSceneryStale = true;

  constructor(client: ArenaClient, onHealth: (figure: Figure, change: number) => void, signal: AbortSignal) {
    this.#client = client;
    this.#onHealth = onHealth;
    for (const event of ["spawn", "change", "remove"] as const) {
      const stop = client.on(event, (...[mirror]) => {
        this.#isSceneryStale ||= mirror.isA("AScenery");
      });
      signal.addEventListener("abort", stop);
    }
  }

  /** Comes before prediction in a frame. */
  updateObstacles(): void {
    if (this.#isSceneryStale) {
      this.#isSceneryStale = false;
      ++this.sceneryVersion;
      this.walls = this.#client.all("AWall").map((wall) => new Obstacle(wall));
      this.swamps = this.#client.all("ASwamp").map(({ location, scale }) => ({
        center: location,
        radius: 50 * Math.min(Math.abs(scale.X), Math.abs(scale.Y), Math.abs(scale.Z)),
      }));
    }
    this.obstacles = [...this.walls, ...this.#client.all("AStructure").map((structure) => new Obstacle(structure))];
  }

  updateFigures(seconds: number, own: Stance | undefined): void {
    for (const [id, { actor }] of this.figures) if (this.#client.mirrors.get(id) !== actor) this.figures.delete(id);
    for (const actor of [...this.#client.all("AStructure"), ...this.#client.all("AFighter")]) {
      const pose = actor === own?.actor ? own : { place: actor.displayLocation, yaw: actor.displayRotation.Yaw };
      const health = healthOf(actor)?.Current ?? 0;
      const figure = this.figures.get(actor.id) ?? this.#add(actor, pose.place, health);

      // A respawn is no walk.
      const stride = figure.health > 0 ? distance(pose.place, figure.place) : 0;
      figure.isWalking = stride > 20 * seconds;
      if (figure.isWalking) figure.course = yawOf(minus(pose.place, figure.place));
      figure.walked += stride;
      figure.place = pose.place;
      figure.yaw = pose.yaw;
      figure.flash = Math.max(figure.flash - seconds / 0.2, 0);
      figure.recoil = Math.max(figure.recoil - seconds / 0.15, 0);
      figure.fadingHealth = Math.max(health, figure.fadingHealth + (health - figure.fadingHealth) * ease(seconds, 0.4));

      const change = health - figure.health;
      figure.health = health;
      if (change < 0) figure.flash = 1;
      if (change !== 0) this.#onHealth(figure, change);
    }
  }

  /** How far a bullet will fly through the world as it is on screen. Its shooter is not in its way. */
  traceShot(from: Point, yaw: number): number {
    const way = heading(yaw);
    let flight = Math.min(BULLET.range, ...this.obstacles.map((each) => each.trace(from, yaw) || Infinity));
    for (const { actor, place, health } of this.figures.values()) {
      const { X, Y } = minus(place, from);
      const [ahead, aside] = [X * way.X + Y * way.Y, X * way.Y - Y * way.X];
      const depth = Math.sqrt((FIGHTER_RADIUS + BULLET.radius) ** 2 - aside ** 2);
      if (ahead > 0 && depth >= 0 && health > 0 && actor.isA("AFighter")) flight = Math.min(flight, ahead - depth);
    }
    return Math.max(flight, 0);
  }

  #add(actor: Figure["actor"], place: Point, health: number): Figure {
    const still = { yaw: 0, walked: 0, course: 0, isWalking: false, flash: 0, recoil: 0 };
    const figure = { actor, place, health, fadingHealth: health, ...still };
    this.figures.set(actor.id, figure);
    return figure;
  }
}
