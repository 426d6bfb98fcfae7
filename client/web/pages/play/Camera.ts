import { element } from "./Dom.js";
import { ORIGIN, type Point, radians } from "./Plane.js";

export type Pen = CanvasRenderingContext2D;

/** In CSS pixels from the canvas's top left. */
export interface Pixel {
  readonly x: number;
  readonly y: number;
}

export const FONT = "system-ui, sans-serif";

export function makePen(width: number, height: number, settings?: CanvasRenderingContext2DSettings): Pen {
  const pen = Object.assign(element("canvas"), { width, height }).getContext("2d", settings);
  if (!pen) throw new Error("the browser gave no canvas to draw on");
  return pen;
}

/** A canvas that fills the window, with a pixel for each of the screen's. X is up and Y to the right. */
export class Camera {
  readonly pen = makePen(1, 1, { alpha: false });
  readonly canvas = this.pen.canvas;
  center = ORIGIN;
  /** CSS pixels for a centimetre. */
  zoom = 1;
  /** In CSS pixels. */
  width = 1;
  height = 1;
  /** The screen's pixels for a CSS pixel. */
  density = 1;

  constructor() {
    this.canvas.className = "world";
    this.measure();
  }

  /** Follows the window's size, and its moves between screens. Call it before each frame. */
  measure(): void {
    this.width = Math.max(innerWidth, 1);
    this.height = Math.max(innerHeight, 1);
    this.density = devicePixelRatio;
    const [width, height] = [Math.round(this.width * this.density), Math.round(this.height * this.density)];
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
  }

  toScreen(point: Point): Pixel {
    return {
      x: this.width / 2 + (point.Y - this.center.Y) * this.zoom,
      y: this.height / 2 - (point.X - this.center.X) * this.zoom,
    };
  }

  toWorld({ x, y }: Pixel): Point {
    return {
      X: this.center.X - (y - this.height / 2) / this.zoom,
      Y: this.center.Y + (x - this.width / 2) / this.zoom,
    };
  }

  /** Might some of a circle be on screen? */
  sees(point: Point, radius: number): boolean {
    return (
      Math.abs(point.X - this.center.X) < this.height / 2 / this.zoom + radius &&
      Math.abs(point.Y - this.center.Y) < this.width / 2 / this.zoom + radius
    );
  }

  /** The pen then draws in centimetres around `point`, with its x along `yaw`. */
  penAt(point: Point, yaw = 0, size = 1): Pen {
    const { x, y } = this.toScreen(point);
    const scale = this.zoom * this.density * size;
    const [sin, cos] = [Math.sin(radians(yaw)) * scale, Math.cos(radians(yaw)) * scale];
    this.pen.setTransform(sin, -cos, cos, sin, x * this.density, y * this.density);
    return this.pen;
  }

  /** The pen then draws in CSS pixels. */
  penOnScreen(): Pen {
    this.pen.setTransform(this.density, 0, 0, this.density, 0, 0);
    return this.pen;
  }
}
