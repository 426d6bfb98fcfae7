import type { Rectangle } from "../Api/Types.js";

/** In the world, in centimetres. */
export interface Place {
  x: number;
  y: number;
}

/** On the canvas, in CSS pixels. */
export type Pixel = [left: number, top: number];

const MIN_SCALE = 1e-7;
const MAX_SCALE = 20;
/** Centimetres that a fitted view shows at least, so that a lone actor has surroundings. */
const MIN_FITTED = 1000;
const MIN_GRID_PIXELS = 40;

/** Looks down on the world as Unreal's top view does, with X up and Y to the right. */
export class Camera {
  centre: Place = { x: 0, y: 0 };
  /** Pixels to a centimetre. */
  scale = 0.1;
  width = 1;
  height = 1;

  toPixel({ x, y }: Place): Pixel {
    return [this.width / 2 + (y - this.centre.y) * this.scale, this.height / 2 - (x - this.centre.x) * this.scale];
  }

  toPlace([left, top]: Pixel): Place {
    return {
      x: this.centre.x - (top - this.height / 2) / this.scale,
      y: this.centre.y + (left - this.width / 2) / this.scale,
    };
  }

  /** What is in view, and this many pixels around it. */
  rectangle(margin: number): Rectangle {
    const low = this.toPlace([-margin, this.height + margin]);
    const high = this.toPlace([this.width + margin, -margin]);
    return { min_x: Math.floor(low.x), min_y: Math.floor(low.y), max_x: Math.ceil(high.x), max_y: Math.ceil(high.y) };
  }

  /** The centimetres between grid lines: 1, 2 or 5 times a power of ten. */
  get gridStep(): number {
    const least = MIN_GRID_PIXELS / this.scale;
    const power = 10 ** Math.floor(Math.log10(least));
    return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  }

  /** Moves so that the place is seen at the pixel. */
  pin(place: Place, pixel: Pixel): void {
    const seen = this.toPlace(pixel);
    this.centre = { x: this.centre.x + place.x - seen.x, y: this.centre.y + place.y - seen.y };
  }

  zoom(factor: number, around: Pixel = [this.width / 2, this.height / 2]): void {
    const place = this.toPlace(around);
    this.scale = Math.min(Math.max(this.scale * factor, MIN_SCALE), MAX_SCALE);
    this.pin(place, around);
  }

  fit({ min_x, min_y, max_x, max_y }: Rectangle): void {
    const across = this.width / Math.max(max_y - min_y, MIN_FITTED);
    const up = this.height / Math.max(max_x - min_x, MIN_FITTED);
    this.centre = { x: (min_x + max_x) / 2, y: (min_y + max_y) / 2 };
    this.zoom((0.85 * Math.min(across, up)) / this.scale);
  }
}
