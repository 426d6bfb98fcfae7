import type { Client } from "troupe-client";
import { Camera } from "../Camera.js";
import { element } from "../Dom.js";
import { blend, distance, ease, minus, ORIGIN, plus } from "../Plane.js";
import type { View } from "../View.js";
import { Effects } from "./art/Effects.js";
import { Painter } from "./art/Painter.js";
import { Controls } from "./Controls.js";
import { Hero } from "./Hero.js";
import { Hud } from "./hud/Hud.js";
import { type ArenaClient, type Recipe, SIGHT_DISTANCE } from "./Rules.js";
import { type Figure, Scene } from "./Scene.js";

/** From the middle of the screen to a corner, in centimetres. It is within sight, so nothing pops into view. */
const VIEW_RADIUS = 0.85 * SIGHT_DISTANCE;
/** How much of the way to the mouse the camera leans. */
const LEAN = 0.15;

/** The same client with Arena's types, if that is the server's game. */
export const asArena = (client: Client): ArenaClient | undefined =>
  client.game === "arena" ? (client as unknown as ArenaClient) : undefined;

/** Arena as a game. */
export class ArenaView implements View {
  readonly root: HTMLElement;
  readonly #client: ArenaClient;
  readonly #camera = new Camera();
  readonly #effects = new Effects();
  readonly #scene: Scene;
  readonly #painter: Painter;
  readonly #controls: Controls;
  readonly #hud: Hud;
  #hero: Hero | undefined;

  /** It listens to the client and the keyboard until `signal` fires. */
  constructor(client: ArenaClient, signal: AbortSignal) {
    this.#client = client;
    this.#scene = new Scene(client, (figure, change) => this.#onHealth(figure, change), signal);
    this.#painter = new Painter(client, this.#camera, this.#scene, this.#effects);
    this.#hud = new Hud(client, this.#scene, (code) => this.#controls.tap(code));
    const commands = {
      KeyB: () => this.#craft("ABarricade"),
      KeyT: () => this.#craft("ATurret"),
      KeyH: () => this.#hud.help.toggle(),
      KeyL: () => this.#hud.scoreboard.toggle(),
    };
    this.#controls = new Controls(this.#camera.canvas, commands, signal);
    this.root = element("div", "arena", this.#camera.canvas, this.#hud.root);
    this.#listen(signal);
  }

  draw(seconds: number): void {
    this.#scene.updateObstacles();
    const hero = this.#findHero();
    const { pointer } = this.#controls;
    const shots = hero?.advance(pointer && this.#camera.toWorld(pointer)) ?? [];
    this.#scene.updateFigures(seconds, hero);
    const figure = this.#scene.figures.get(hero?.actor.id ?? "");
    for (const shot of shots) if (figure) this.#fire(figure, figure.yaw, shot === "Dart");

    this.#follow(seconds);
    this.#effects.advance(seconds);
    this.#painter.paint(hero);
    this.#hud.update(seconds, hero);
  }

  #listen(signal: AbortSignal): void {
    const stops = [
      this.#client.on("spawn", (mirror) => {
        const bullet = mirror.as("ABullet");
        const shooter = this.#scene.figures.get(bullet?.properties.Source ?? "");
        // The player's own shots are in the air already.
        if (!bullet || (shooter && shooter.actor === this.#hero?.actor)) return;
        this.#fire(shooter ?? { place: bullet.location, recoil: 0 }, bullet.rotation.Yaw, bullet.isA("ADart"));
      }),
      this.#client.on("remove", (mirror, reason) => {
        if (reason === "destroyed" && mirror.isA("AStructure")) this.#effects.showWreck(mirror.location);
      }),
      this.#client.on("call", (_, call) => this.#hud.notify(call.arguments.Text)),
    ];
    for (const stop of stops) signal.addEventListener("abort", stop);
  }

  #findHero(): Hero | undefined {
    const actor = this.#client.pawn?.as("AGladiator");
    if (actor !== this.#hero?.actor) this.#hero = actor && new Hero(this.#client, actor, this.#scene, this.#controls);
    return this.#hero;
  }

  #follow(seconds: number): void {
    const camera = this.#camera;
    const { pointer } = this.#controls;
    camera.measure();
    camera.zoom = Math.hypot(camera.width, camera.height) / 2 / VIEW_RADIUS;
    const lean = pointer ? minus(camera.toWorld(pointer), camera.center) : ORIGIN;
    const goal = plus(this.#hero?.place ?? ORIGIN, lean, LEAN);
    const isJump = distance(goal, camera.center) > VIEW_RADIUS / 3;
    camera.center = isJump ? goal : blend(camera.center, goal, ease(seconds, 0.08));
  }

  /** A bullet flies straight and for 0.4 s, so it is drawn from its start alone, and not a view's delay behind. */
  #fire(shooter: Pick<Figure, "place" | "recoil">, yaw: number, isDart: boolean): void {
    shooter.recoil = 1;
    this.#effects.showShot(shooter.place, yaw, this.#scene.traceShot(shooter.place, yaw), isDart);
  }

  #craft(recipe: Recipe): void {
    this.#hero?.actor.call("ServerCraft", recipe);
  }

  #onHealth({ actor, place, health }: Figure, change: number): void {
    const isOwn = actor === this.#hero?.actor;
    if (health === change) this.#effects.showRebirth(place);
    else this.#effects.showHealth(place, change, isOwn);
    if (health <= 0) this.#effects.showDeath(place);
    if (isOwn && change < 0) this.#effects.showPain(place);
  }
}
