// The world from above, in centimetres and degrees.

export interface Point {
  readonly X: number;
  readonly Y: number;
}

export interface Circle {
  readonly center: Point;
  readonly radius: number;
}

export const ORIGIN: Point = { X: 0, Y: 0 };
export const TURN = 2 * Math.PI;

export const radians = (degrees: number): number => (degrees * Math.PI) / 180;
export const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);

export const plus = (a: Point, b: Point, times = 1): Point => ({ X: a.X + b.X * times, Y: a.Y + b.Y * times });
export const minus = (a: Point, b: Point): Point => plus(a, b, -1);
export const scaled = (point: Point, times: number): Point => plus(ORIGIN, point, times);
export const blend = (from: Point, to: Point, share: number): Point => plus(from, minus(to, from), share);
export const length = (point: Point): number => Math.sqrt(point.X * point.X + point.Y * point.Y);
export const distance = (a: Point, b: Point): number => length(minus(a, b));

export const yawOf = (way: Point): number => (Math.atan2(way.Y, way.X) * 180) / Math.PI;
export const heading = (yaw: number, size = 1): Point => turned({ X: size, Y: 0 }, yaw);

export function turned(point: Point, yaw: number): Point {
  const [sin, cos] = [Math.sin(radians(yaw)), Math.cos(radians(yaw))];
  return { X: point.X * cos - point.Y * sin, Y: point.X * sin + point.Y * cos };
}

/** How much of the way to go in a frame, so as to cover about two thirds of it in `lag` seconds at any frame rate. */
export const ease = (seconds: number, lag: number): number => 1 - Math.exp(-seconds / lag);
