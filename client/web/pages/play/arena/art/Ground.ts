import { type Camera, makePen } from "../../Camera.js";
import { blend, distance, ORIGIN } from "../../Plane.js";
import type { Scene } from "../Scene.js";
import { paintFloor, paintSwamp, paintWalls, type Theme } from "./Terrain.js";

/** In the screen's pixels. */
const TILE = 256;

/**
 * Floor, swamps and walls, in tiles that a frame copies pixel for pixel. The ring of tiles around the screen is painted
 * ahead, one in each frame, since a whole row at once would be a stutter.
 */
export class Ground {
  readonly #scene: Scene;
  readonly #theme: Theme;
  /** Those on the screen and in the ring, by column and row. */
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

    const origin = camera.toScreen(ORIGIN);
    const [left, top] = [Math.round(origin.x * camera.density), Math.round(origin.y * camera.density)];
    const kept = new Map<string, HTMLCanvasElement>();
    let hasPainted = false;
    pen.resetTransform();
    for (let row = Math.floor(-top / TILE) - 1; top + (row - 1) * TILE < canvas.height; ++row) {
      for (let column = Math.floor(-left / TILE) - 1; left + (column - 1) * TILE < canvas.width; ++column) {
        const [x, y, key] = [left + column * TILE, top + row * TILE, `${column} ${row}`];
        const isShown = x > -TILE && y > -TILE && x < canvas.width && y < canvas.height;
        let tile = this.#tiles.get(key);
        if (!tile && (isShown || !hasPainted)) {
          tile = this.#paintTile(column * TILE, row * TILE, scale);
          hasPainted = true;
        }
        if (!tile) continue;
        // Also off the screen, because a browser puts off painting a canvas until it is first drawn.
        if (isShown || !this.#tiles.has(key)) pen.drawImage(tile, x, y);
        kept.set(key, tile);
      }
    }
    this.#tiles = kept;
  }

  /** `x` and `y` are pixels from the world's origin, and `scale` is pixels for a centimetre. */
  #paintTile(x: number, y: number, scale: number): HTMLCanvasElement {
    const pen = makePen(TILE, TILE, { alpha: false });
    pen.setTransform(0, -scale, scale, 0, -x, -y);
    const least = { X: -(y + TILE) / scale, Y: x / scale };
    const most = { X: -y / scale, Y: (x + TILE) / scale };
    const area = { center: blend(least, most, 0.5), radius: distance(least, most) / 2 };

    paintFloor(pen, this.#theme, least, most);
    for (const swamp of this.#scene.swamps) paintSwamp(pen, swamp, area);
    paintWalls(pen, this.#theme, this.#scene.walls, area);
    return pen.canvas;
  }
}
