import { type Camera, makePen, type Pen } from "../../Camera.js";
import type { Point } from "../../Plane.js";

/** A picture that is painted once, at the size at which it is seen, and then only copied. */
export class Sprite {
  readonly #radius: number;
  readonly #paint: (pen: Pen) => void;
  #image: HTMLCanvasElement | undefined;

  /** `paint` works in centimetres, within `radius` of the origin, facing along x. */
  constructor(radius: number, paint: (pen: Pen) => void) {
    this.#radius = radius;
    this.#paint = paint;
  }

  draw(camera: Camera, place: Point, yaw = 0, size = 1): void {
    const radius = this.#radius;
    // Half as fine again as the screen, since turning a picture blurs it.
    const pixels = Math.ceil(3 * radius * camera.zoom * camera.density);
    if (this.#image?.width !== pixels) this.#image = this.render(pixels);
    camera.penAt(place, yaw, size).drawImage(this.#image, -radius, -radius, 2 * radius, 2 * radius);
  }

  /** On a canvas of its own, facing right. */
  render(pixels: number): HTMLCanvasElement {
    const pen = makePen(pixels, pixels);
    const scale = pixels / 2 / this.#radius;
    pen.setTransform(scale, 0, 0, scale, pixels / 2, pixels / 2);
    this.#paint(pen);
    return pen.canvas;
  }
}

/** A sprite for each of a few variants, such as colours, made when it is first wanted. */
export function variants<K>(radius: number, paint: (pen: Pen, key: K) => void): (key: K) => Sprite {
  const sprites = new Map<K, Sprite>();
  return (key) => {
    const sprite = sprites.get(key) ?? new Sprite(radius, (pen) => paint(pen, key));
    sprites.set(key, sprite);
    return sprite;
  };
}
