import { type Camera, makePen } from "../../Camera.js";
import { blend, distance, length } from "../../Plane.js";
import type { Scene } from "../Scene.js";
import { paintFloor, paintSwamp, paintWalls, type Theme, WALL_MARGIN } from "./Terrain.js";

/** In the screen's pixels. */
const TILE = 256;

/** Floor, swamps and walls. They are painted in tiles as they come into view, which a frame copies pixel for pixel. */
export class Ground {
  readonly #scene: Scene;
  readonly #theme: Theme;
  /** Those that the last frame showed, by column and row. */
  #tiles = new Map<string, HTMLCanvasElement>();
  #paintedFor = "";

  constructor(scene: Scene, theme: Theme) {
    this.#scene = scene;
    this.#theme = theme;
  }

  draw(camera: Camera): void {
    const { pen, canvas } = camera;
    const scale = camera.zoom * camera.density;
    const wanted = `${scale} ${this.#scene.sceneryVersion}`;
    if (wanted !== this.#paintedFor) this.#tiles.clear();
    this.#paintedFor = wanted;

    const origin = camera.toScreen({ X: 0, Y: 0 });
    const [left, top] = [Math.round(origin.x * camera.density), Math.round(origin.y * camera.density)];
    const shown = new Map<string, HTMLCanvasElement>();
    pen.resetTransform();
    for (let row = Math.floor(-top / TILE); top + row * TILE < canvas.height; ++row) {
      for (let column = Math.floor(-left / TILE); left + column * TILE < canvas.width; ++column) {
        const key = `${column} ${row}`;
        const tile = this.#tiles.get(key) ?? this.#paintTile(column * TILE, row * TILE, scale);
        shown.set(key, tile);
        pen.drawImage(tile, left + column * TILE, top + row * TILE);
      }
    }
    this.#tiles = shown;
  }

  /** `x` and `y` are pixels from the world's origin, and `scale` is pixels for a centimetre. */
  #paintTile(x: number, y: number, scale: number): HTMLCanvasElement {
    const pen = makePen(TILE, TILE, { alpha: false });
    pen.setTransform(0, -scale, scale, 0, -x, -y);
    const least = { X: -(y + TILE) / scale, Y: x / scale };
    const most = { X: -y / scale, Y: (x + TILE) / scale };
    const [middle, reach] = [blend(least, most, 0.5), distance(least, most) / 2 + WALL_MARGIN];

    paintFloor(pen, this.#theme, least, most);
    for (const { center, radius } of this.#scene.swamps) {
      if (distance(center, middle) < radius + reach) paintSwamp(pen, center, radius);
    }
    const walls = this.#scene.walls.filter((wall) => length(wall.wayTo(middle)) < reach);
    paintWalls(pen, this.#theme, walls);
    return pen.canvas;
  }
}
