import { makePen } from "../../Camera.js";
import { element } from "../../Dom.js";
import { type Point, radians, TURN, turned } from "../../Plane.js";
import { OWN_COLOR } from "../art/Creatures.js";
import { PORTAL_COLOR } from "../art/Things.js";
import type { Hero } from "../Hero.js";
import { type ArenaClient, SIGHT_DISTANCE } from "../Rules.js";
import type { Scene } from "../Scene.js";

/** In CSS pixels, as in the style sheet. */
const SIZE = 150;

/** The whole level, and whoever is within sight: the client is told of nobody else. */
export class Minimap {
  readonly #pen = makePen(1, 1);
  readonly root = element("div", "minimap panel", this.#pen.canvas);
  readonly #client: ArenaClient;
  readonly #scene: Scene;

  constructor(client: ArenaClient, scene: Scene) {
    this.#client = client;
    this.#scene = scene;
  }

  update(hero: Hero | undefined): void {
    const pen = this.#pen;
    const { walls, swamps, figures } = this.#scene;
    const extents = walls.flatMap(({ center, half, yaw }) => {
      const corner = turned(half, yaw);
      return [Math.abs(center.X) + Math.abs(corner.X), Math.abs(center.Y) + Math.abs(corner.Y)];
    });
    const reach = Math.max(SIGHT_DISTANCE, ...extents);
    const pixels = Math.round(SIZE * devicePixelRatio);
    const scale = pixels / 2 / reach;
    // Sizing a canvas clears it.
    pen.canvas.width = pen.canvas.height = pixels;
    pen.setTransform(0, -scale, scale, 0, pixels / 2, pixels / 2);

    const dot = ({ X, Y }: Point, radius: number, color: string) => {
      pen.fillStyle = color;
      pen.beginPath();
      pen.arc(X, Y, radius, 0, TURN);
      pen.fill();
    };
    const pixel = (2 * reach) / SIZE;
    if (hero) dot(hero.place, SIGHT_DISTANCE, "#ffffff14");
    for (const { center, radius } of swamps) dot(center, radius, "#5d8a22a0");
    pen.fillStyle = "#a39783";
    for (const { center, half, yaw } of walls) {
      pen.save();
      pen.translate(center.X, center.Y);
      pen.rotate(radians(yaw));
      pen.fillRect(-half.X, -half.Y, 2 * half.X, 2 * half.Y);
      pen.restore();
    }
    for (const { location, properties } of this.#client.all("APickupBase")) {
      if (properties.bAvailable) dot(location, pixel, "#5cf2a6");
    }
    for (const { location } of this.#client.all("APortal")) dot(location, 3 * pixel, PORTAL_COLOR);
    for (const { actor, place, health } of figures.values()) {
      if (health > 0 && actor.isA("AFighter")) dot(place, 1.8 * pixel, actor.isA("AMonster") ? "#f0544a" : "#8fd6ff");
    }
    if (hero) dot(hero.place, 3 * pixel, OWN_COLOR);
  }
}
