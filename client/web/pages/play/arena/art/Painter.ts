import type { Camera } from "../../Camera.js";
import { heading, plus, radians, TURN } from "../../Plane.js";
import type { Hero } from "../Hero.js";
import { type ArenaClient, healthOf, isItem } from "../Rules.js";
import type { Figure, Scene } from "../Scene.js";
import { BOOT, BRUTE, colorOf, GAIT_FRAMES, GLADIATOR, MONSTER, OWN_COLOR } from "./Creatures.js";
import { REMAINS, SHADOW, SPIDER } from "./Creatures.js";
import type { Effects } from "./Effects.js";
import { Ground } from "./Ground.js";
import { drawLootHint, drawPortal, drawTag } from "./Tags.js";
import { fireOf, type Theme, themeOf } from "./Terrain.js";
import { BARRICADE, GLOW, HEALING_COLOR, ITEM_COLORS, ITEM_SPRITES, ORB, POISON_COLOR } from "./Things.js";
import { TURRET_BASE, TURRET_GUN } from "./Things.js";

/** A monster with more health is drawn as a brute. */
const BRUTE_HEALTH = 150;
/** Whirling orbs reach furthest from a figure's middle. */
const FIGURE_REACH = 400;

/** Draws a frame, from the ground up. */
export class Painter {
  readonly #client: ArenaClient;
  readonly #camera: Camera;
  readonly #scene: Scene;
  readonly #effects: Effects;
  readonly #theme: Theme;
  readonly #ground: Ground;

  constructor(client: ArenaClient, camera: Camera, scene: Scene, effects: Effects) {
    this.#client = client;
    this.#camera = camera;
    this.#scene = scene;
    this.#effects = effects;
    this.#theme = themeOf(client.level);
    this.#ground = new Ground(scene, this.#theme);
  }

  paint(hero: Hero | undefined): void {
    const camera = this.#camera;
    const figures = [...this.#scene.figures.values()].filter(({ place }) => camera.sees(place, FIGURE_REACH));
    // The player's own is on top.
    const living = figures
      .filter(({ health }) => health > 0)
      .sort((a, b) => Number(a.actor === hero?.actor) - Number(b.actor === hero?.actor));

    this.#ground.draw(camera);
    this.#drawFires();
    // Thrown back from what they dropped.
    for (const { place, yaw, health } of figures) {
      if (health <= 0) REMAINS.draw(camera, plus(place, heading(yaw, -70)));
    }
    this.#drawPickups();
    for (const portal of this.#client.all("APortal")) drawPortal(camera, portal, this.#client.viewTime);
    for (const figure of living) this.#drawFigure(figure);
    for (const figure of living) this.#drawOrbs(figure);
    for (const figure of living) drawTag(camera, figure, this.#playerOf(figure.actor.id)?.PlayerNamePrivate, hero);
    this.#effects.draw(camera);
    if (hero) drawLootHint(camera, this.#client, hero);
  }

  #playerOf(pawnId: string) {
    const { mirrors } = this.#client;
    const stateId = mirrors.get(pawnId)?.as("APawn")?.properties.PlayerState;
    return mirrors.get(stateId ?? "")?.as("APlayerState")?.properties;
  }

  #colorOf(pawnId: string | null): string {
    return pawnId === this.#client.pawn?.id ? OWN_COLOR : colorOf(this.#playerOf(pawnId ?? "")?.PlayerIdPrivate ?? 0);
  }

  #drawFires(): void {
    const now = this.#client.viewTime;
    this.#scene.walls.map(fireOf).forEach((place, index) => {
      const size = 1.3 + 0.12 * Math.sin(now * 11 + index) + 0.08 * Math.sin(now * 23 + index * 3);
      if (this.#camera.sees(place, 100)) GLOW(this.#theme.light).draw(this.#camera, place, 0, size);
    });
  }

  #drawPickups(): void {
    const camera = this.#camera;
    for (const { location, properties } of this.#client.all("APickupBase")) {
      const item = properties.Contents.Item;
      if (!properties.bAvailable || !isItem(item) || !camera.sees(location, 100)) continue;
      const bob = Math.sin(this.#client.viewTime * 3 + location.X + location.Y);
      GLOW(ITEM_COLORS[item]).draw(camera, location, 0, 1.1 + 0.1 * bob);
      ITEM_SPRITES[item].draw(camera, plus(location, heading(0, 4 * bob)), 90 + 8 * bob, 0.85);
    }
  }

  #drawFigure(figure: Figure): void {
    const camera = this.#camera;
    const { actor, place, yaw, walked, flash, recoil } = figure;
    const health = healthOf(actor);
    const aura = health?.PoisonDoses ? POISON_COLOR : health?.RegenerationDoses ? HEALING_COLOR : undefined;
    if (aura) GLOW(aura).draw(camera, place, 0, 1.9 + 0.2 * Math.sin(this.#client.viewTime * 8));
    SHADOW.draw(camera, plus(place, { X: -10, Y: 6 }));

    const turret = actor.as("ATurret");
    if (turret) {
      const { AimYaw } = turret.properties;
      TURRET_BASE.draw(camera, place, yaw);
      TURRET_GUN(this.#colorOf(actor.owner)).draw(camera, plus(place, heading(AimYaw, -8 * recoil)), AimYaw);
    } else if (actor.isA("AStructure")) {
      BARRICADE(this.#colorOf(actor.owner)).draw(camera, place, yaw);
    } else if (actor.isA("AGladiator")) {
      this.#drawGladiator(figure);
    } else {
      const isBrute = (health?.Max ?? 0) > BRUTE_HEALTH;
      const sprites = actor.isA("ASpider") ? SPIDER : isBrute ? BRUTE : MONSTER;
      const lunge = actor.properties.ActorState === "Bite" ? 14 * Math.abs(Math.sin(this.#client.viewTime * 9)) : 0;
      const frame = Math.floor(walked / 18) % GAIT_FRAMES;
      sprites(frame).draw(camera, plus(place, heading(yaw, lunge)), yaw, isBrute ? 1.35 : 1);
    }
    if (flash > 0) GLOW("#ffffff").draw(camera, place, 0, 1.8 * flash);
  }

  #drawGladiator({ actor, place, yaw, walked, course, isWalking, recoil }: Figure): void {
    const swing = isWalking ? Math.sin((walked / 190) * TURN) : 0;
    for (const side of isWalking ? [1, -1] : []) {
      const foot = plus(plus(place, heading(course, 30 * swing * side)), heading(course + 90, 17 * side));
      BOOT.draw(this.#camera, foot, course);
    }
    GLADIATOR(this.#colorOf(actor.id)).draw(this.#camera, plus(place, heading(yaw, -9 * recoil)), yaw + 4 * swing);
  }

  /** Around where their gladiator is drawn, which for the player's own is ahead of where they are. */
  #drawOrbs({ actor, place }: Figure): void {
    const orbs = this.#client.mirrors.get(actor.as("AGladiator")?.properties.Orbs ?? "")?.as("AOrbs");
    if (!orbs) return;
    const { OrbitRadius, ActorState } = orbs.properties;
    const color = this.#colorOf(actor.id);
    const trail = radians(ActorState === "Whirling" ? 65 : 22);
    for (const offset of [0, 120, 240]) {
      const yaw = orbs.displayRotation.Yaw + offset;
      const pen = this.#camera.penAt(place, yaw);
      pen.beginPath();
      pen.arc(0, 0, OrbitRadius + 11, 0, -trail / 2, true);
      pen.arc(0, 0, OrbitRadius, -trail, -trail);
      pen.arc(0, 0, Math.max(OrbitRadius - 11, 0), -trail / 2, 0);
      pen.fillStyle = `${color}38`;
      pen.fill();
      ORB(color).draw(this.#camera, plus(place, heading(yaw, OrbitRadius)));
    }
  }
}
