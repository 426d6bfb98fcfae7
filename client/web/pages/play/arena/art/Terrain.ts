// The parts of a level that stand still. All of it is painted in world coordinates, with X as the pen's x.

import type { Pen } from "../../Camera.js";
import { type Circle, distance, heading, length, minus, type Point, radians, TURN, turned } from "../../Plane.js";
import type { Obstacle } from "../Obstacle.js";
import { box, glow, line, oval, radial, seeded, shape } from "./Brush.js";

type Tone = readonly [hue: number, saturation: number, lightness: number];

export interface Theme {
  readonly earth: Tone;
  readonly floor: Tone;
  readonly wall: Tone;
  /** The share of the ground that is paved. */
  readonly paving: number;
  readonly plant: string;
  /** Tufts of it for each stone. */
  readonly growth: number;
  readonly light: string;
}

const YARD: Theme = {
  earth: [28, 22, 25],
  floor: [232, 9, 27],
  wall: [34, 24, 56],
  paving: 0.8,
  plant: "#6f7a3c",
  growth: 0.12,
  light: "#ff9a3c",
};
const MARSH: Theme = {
  earth: [160, 24, 16],
  floor: [185, 12, 23],
  wall: [170, 8, 46],
  paving: 0.3,
  plant: "#4f8a55",
  growth: 0.9,
  light: "#5ce1c8",
};

export const themeOf = (level: string): Theme => (level === "Marsh" ? MARSH : YARD);

const tone = ([hue, saturation, lightness]: Tone, lighter = 0, alpha = 1) =>
  `hsl(${hue} ${saturation}% ${lightness + lighter}% / ${alpha})`;

const STONE = 130;
/** How far a tuft reaches beyond its stone. */
const OVERHANG = 36;
/** How high a wall looks, and so how far below its top the side shows. */
const WALL_RISE = 34;
const SHADOW_REACH = 90;
const LIGHT_REACH = 560;
const SHORE_REACH = 60;

/** Paints all of the floor between two corners, and a little more. */
export function paintFloor(pen: Pen, theme: Theme, least: Point, most: Point): void {
  const forEachStone = (paint: (x: number, y: number, random: () => number) => void, seed: number) => {
    for (let row = Math.floor((least.X - OVERHANG) / STONE); row * STONE < most.X + OVERHANG; ++row) {
      const shift = (row & 1) * (STONE / 2);
      const first = Math.floor((least.Y - OVERHANG - shift) / STONE);
      for (let column = first; column * STONE + shift < most.Y + OVERHANG; ++column) {
        paint(row * STONE, column * STONE + shift, seeded(row, column, seed));
      }
    }
  };
  pen.fillStyle = tone(theme.earth);
  pen.fillRect(least.X - STONE, least.Y - STONE, most.X - least.X + 2 * STONE, most.Y - least.Y + 2 * STONE);
  forEachStone((x, y, random) => paintStone(pen, theme, x, y, random), 1);
  forEachStone((x, y, random) => paintLitter(pen, theme, x, y, random), 2);
  if (Math.max(least.X, least.Y, -most.X, -most.Y) < 500) paintMosaic(pen, theme);
}

function paintStone(pen: Pen, theme: Theme, x: number, y: number, random: () => number): void {
  // Waves that don't line up leave the paving in patches.
  const wear = 0.5 + 0.22 * (Math.sin(x / 410 + Math.sin(y / 530) * 2) + Math.sin(y / 370 + Math.sin(x / 610) * 2));
  if (wear + (random() - 0.5) * 0.3 > theme.paving) return;
  const lighter = random() * 4;
  shape(pen, box(x, y + 1, STONE - 1, STONE - 2, 14), tone(theme.earth, -7), 0);
  shape(pen, box(x + 6, y + 4, STONE - 9, STONE - 8, 11), tone(theme.floor, lighter + 4), 0);
  shape(pen, box(x + 6, y + 6, STONE - 13, STONE - 10, 11), tone(theme.floor, lighter), 0);
  if (random() < 0.16) {
    const step = () => `l${20 + random() * 12} ${random() * 40 - 20}`;
    line(pen, `M${x + 8} ${y + 40 + random() * 50} ${step()} ${step()} ${step()}`, tone(theme.floor, -6), 2.5);
  }
}

function paintLitter(pen: Pen, theme: Theme, x: number, y: number, random: () => number): void {
  const within = (from: number) => from + random() * STONE;
  pen.fillStyle = tone(theme.earth, random() * 20 - 8, 0.6);
  for (let grain = 0; grain < 5; ++grain) pen.fillRect(within(x), within(y), 3 + random() * 4, 3 + random() * 5);
  if (random() >= theme.growth) return;
  const root = `M${within(x)} ${within(y)}`;
  const blades = [-16, -6, 4, 15].map((lean) => `${root} q14 ${lean / 4} ${18 + random() * 16} ${lean}`);
  pen.globalAlpha = 0.35 + random() * 0.45;
  line(pen, blades.join(" "), theme.plant, 3.5);
  pen.globalAlpha = 1;
}

/** A sun in the middle of the level. */
function paintMosaic(pen: Pen, theme: Theme): void {
  shape(pen, oval(0, 0, 440), tone(theme.floor, -7), 0);
  for (let stone = 0; stone < 24; ++stone) {
    const arc = new Path2D();
    arc.arc(0, 0, 396, (stone / 24) * TURN + 0.012, ((stone + 1) / 24) * TURN - 0.012);
    pen.strokeStyle = tone(theme.floor, stone % 2 === 0 ? 9 : 5);
    pen.lineCap = "butt";
    pen.lineWidth = 72;
    pen.stroke(arc);
  }
  shape(pen, oval(0, 0, 352), tone(theme.floor, -1), 0);
  const tips = Array.from({ length: 32 }, (_, tip) => heading(tip * 11.25, [325, 150, 245, 150][tip % 4]));
  shape(pen, `M${tips.map(({ X, Y }) => `${X} ${Y}`).join(" L")} Z`, "#d9a44138", 0);
  shape(pen, oval(0, 0, 120), tone(theme.floor, -4), 0);
  for (const radius of [98, 336]) line(pen, oval(0, 0, radius), "#d9a44160", 6);
}

export function paintSwamp(pen: Pen, { center, radius }: Circle, area: Circle): void {
  if (distance(center, area.center) > radius + SHORE_REACH + area.radius) return;
  const { X, Y } = center;
  const random = seeded(X, Y);
  const shore = (margin: number) => {
    const points = Array.from({ length: 90 }, (_, step) => {
      const ripple = 9 * Math.sin((step / 90) * TURN * 7 + X) + 6 * Math.sin((step / 90) * TURN * 12 + Y);
      const offset = heading(step * 4, radius + margin + ripple);
      return `${X + offset.X} ${Y + offset.Y}`;
    });
    return `M${points.join(" L")} Z`;
  };
  shape(pen, shore(42), "#0c140c70", 0);
  shape(pen, shore(16), "#182410", 0);
  shape(pen, shore(0), radial(pen, X, Y, radius, "#5d8a22", "#47701f", "#28481c"), 0);
  line(pen, shore(-6), "#a6f04d50", 5);
  for (let patch = 0; patch < Math.min(radius / 14, 200); ++patch) {
    const offset = heading(random() * 360, Math.sqrt(random()) * Math.max(radius - 60, 0));
    const [x, y, size] = [X + offset.X, Y + offset.Y, 14 + random() * 18];
    if (patch % 3 > 0) line(pen, `M${x} ${y - size} q8 ${size} 0 ${2 * size}`, "#c8ff7a30", 4);
    else shape(pen, `M${x} ${y} l${size} -6 a${size} ${size} 0 1 0 0 12 Z`, "#86b83c", 2);
  }
}

function inWallSpace(pen: Pen, wall: Obstacle, shift: Point, paint: (outline: Path2D) => void): void {
  pen.save();
  pen.translate(wall.center.X + shift.X, wall.center.Y + shift.Y);
  pen.rotate(radians(wall.yaw));
  paint(box(-wall.half.X, -wall.half.Y, 2 * wall.half.X, 2 * wall.half.Y, 8));
  pen.restore();
}

/** What shows in `area` of the walls, and of the fire that stands at the middle of each. */
export function paintWalls(pen: Pen, theme: Theme, walls: readonly Obstacle[], area: Circle): void {
  const near = walls.filter((wall) => length(wall.wayTo(area.center)) < area.radius + SHADOW_REACH);
  const paintEach = (shift: Point, paint: (outline: Path2D, wall: Obstacle) => void) => {
    for (const wall of near) inWallSpace(pen, wall, shift, (outline) => paint(outline, wall));
  };
  for (const depth of [1, 2, 3, 4]) {
    paintEach({ X: -WALL_RISE / 2 - depth * 13, Y: depth * 11 }, (outline) => shape(pen, outline, "#0000001c", 0));
  }
  paintEach({ X: -WALL_RISE / 2, Y: 0 }, (outline) => shape(pen, outline, tone(theme.wall, -32), 5));
  paintEach({ X: 0, Y: 0 }, (outline) => shape(pen, outline, tone(theme.wall, -27), 0));
  paintEach({ X: WALL_RISE / 2, Y: 0 }, (outline, wall) => {
    shape(pen, outline, tone(theme.wall, -22), 4);
    paintBlocks(pen, theme, wall, area);
  });
  for (const { X, Y } of walls.map(fireOf).filter((fire) => distance(fire, area.center) < area.radius + LIGHT_REACH)) {
    pen.globalCompositeOperation = "lighter";
    pen.globalAlpha = 0.5;
    glow(pen, X, Y, LIGHT_REACH, theme.light);
    pen.globalCompositeOperation = "source-over";
    pen.globalAlpha = 1;
    shape(pen, oval(X, Y, 32), "#3d4552", 4);
    shape(pen, oval(X, Y, 21), radial(pen, X, Y, 21, "#ffffff", theme.light, "#20140c"), 2);
  }
}

export const fireOf = ({ center }: Obstacle): Point => ({ X: center.X + WALL_RISE / 2, Y: center.Y });

function paintBlocks(pen: Pen, theme: Theme, { center, half, yaw }: Obstacle, area: Circle): void {
  const middle = turned(minus(area.center, center), -yaw);
  // A wall of any size has a bounded number of them.
  const countAlong = (size: number) => Math.min(Math.max(Math.round(size / 50), 1), 128);
  const [rows, columns] = [countAlong(half.X), countAlong(half.Y)];
  const [height, width] = [(2 * half.X) / rows, (2 * half.Y) / columns];
  for (let row = 0; row < rows; ++row) {
    for (let column = 0; column < columns; ++column) {
      const [x, y] = [row * height - half.X, column * width - half.Y];
      if (distance({ X: x, Y: y }, middle) > area.radius + height + width) continue;
      const lighter = seeded(center.X, center.Y, row, column)() * 8 - 6;
      shape(pen, box(x + 3, y + 3, height - 6, width - 6, 7), tone(theme.wall, lighter + 10), 0);
      shape(pen, box(x + 3, y + 8, height - 12, width - 11, 7), tone(theme.wall, lighter), 0);
    }
  }
}
