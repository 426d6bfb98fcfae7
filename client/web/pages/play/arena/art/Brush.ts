// Strokes that all of the art is made of.

import type { Pen } from "../../Camera.js";
import { TURN } from "../../Plane.js";

export type Paint = string | CanvasGradient;

export const INK = "#17110f";

const toPath = (path: string | Path2D) => (typeof path === "string" ? new Path2D(path) : path);

/** Fills an SVG path, and outlines it unless `outline` is 0. */
export function shape(pen: Pen, path: string | Path2D, paint: Paint, outline = 2.5): void {
  const figure = toPath(path);
  pen.fillStyle = paint;
  pen.fill(figure);
  if (outline > 0) line(pen, figure, INK, outline);
}

export function line(pen: Pen, path: string | Path2D, paint: Paint, width: number): void {
  pen.strokeStyle = paint;
  pen.lineWidth = width;
  pen.lineCap = pen.lineJoin = "round";
  pen.stroke(toPath(path));
}

export function oval(x: number, y: number, radiusX: number, radiusY = radiusX): Path2D {
  const path = new Path2D();
  path.ellipse(x, y, radiusX, radiusY, 0, 0, TURN);
  return path;
}

export function box(x: number, y: number, width: number, height: number, corner = 0): Path2D {
  const path = new Path2D();
  path.roundRect(x, y, width, height, corner);
  return path;
}

/** The colours in even steps, from the centre to `radius`. */
export function radial(pen: Pen, x: number, y: number, radius: number, ...colors: string[]): CanvasGradient {
  const gradient = pen.createRadialGradient(x, y, 0, x, y, radius);
  colors.forEach((color, index) => gradient.addColorStop(index / (colors.length - 1), color));
  return gradient;
}

/** Light of a colour given as #rrggbb. */
export function glow(pen: Pen, x: number, y: number, radius: number, color: string): void {
  shape(pen, oval(x, y, radius), radial(pen, x, y, radius, `${color}a0`, `${color}40`, `${color}12`, `${color}00`), 0);
}

/** Runs `draw` for one side of a body and again for the other, mirrored. `side` is 1 or -1. */
export function bothSides(pen: Pen, draw: (side: number) => void): void {
  for (const side of [1, -1]) {
    pen.save();
    pen.scale(1, side);
    draw(side);
    pen.restore();
  }
}

/** Numbers from 0 to 1 that are the same for the same seeds, so that a stone looks alike whenever it is painted. */
export function seeded(...seeds: number[]): () => number {
  let state = seeds.reduce((hash, seed) => Math.imul(hash ^ (hash >>> 15) ^ seed, 0x2c1b3c6d), 0x9e3779b9);
  return () => {
    state = Math.imul(state ^ (state >>> 15), 0x297a2d39) + 0x6d2b79f5;
    return ((state ^ (state >>> 13)) >>> 0) / 2 ** 32;
  };
}
