import type { Rotator, Vector } from "troupe-client";
import { clamp, heading, length, minus, plus, type Point, turned } from "../Plane.js";

/** A wall or a structure, from above: a cube of 1 m, times its actor's scale. */
export class Obstacle {
  readonly center: Point;
  readonly yaw: number;
  readonly half: Point;
  /** No part of it is further from its centre. */
  readonly reach: number;

  constructor(actor: { readonly location: Vector; readonly rotation: Rotator; readonly scale: Vector }) {
    this.center = actor.location;
    this.yaw = actor.rotation.Yaw;
    this.half = { X: 50 * Math.abs(actor.scale.X), Y: 50 * Math.abs(actor.scale.Y) };
    this.reach = length(this.half);
  }

  /** The shortest way from it to `point`, which is nothing for a point inside. */
  wayTo(point: Point): Point {
    const { X, Y } = turned(minus(point, this.center), -this.yaw);
    const { half } = this;
    return turned({ X: X - clamp(X, -half.X, half.X), Y: Y - clamp(Y, -half.Y, half.Y) }, this.yaw);
  }

  /** How far a ray goes before it hits, or Infinity. */
  trace(from: Point, yaw: number): number {
    const start = turned(minus(from, this.center), -this.yaw);
    const way = heading(yaw - this.yaw);
    let [enters, leaves] = [0, Infinity];
    for (const axis of ["X", "Y"] as const) {
      const sides = [(-this.half[axis] - start[axis]) / way[axis], (this.half[axis] - start[axis]) / way[axis]];
      enters = Math.max(enters, Math.min(...sides));
      leaves = Math.min(leaves, Math.max(...sides));
    }
    return enters <= leaves ? enters : Infinity;
  }
}

export interface Motion {
  readonly place: Point;
  /** What is left of a shove, in centimetres a second. */
  readonly velocity: Point;
}

/**
 * Moves a circle by `offset`, sliding along obstacles. The server sweeps where this pushes out, which comes to the same
 * beside a wall and differs by a few centimetres around a corner.
 */
export function slide(from: Motion, offset: Point, radius: number, obstacles: readonly Obstacle[]): Motion {
  const span = length(offset);
  const near = obstacles.filter((obstacle) => length(obstacle.wayTo(from.place)) < radius + span);
  const strides = Math.ceil(span / (radius / 4));
  let { place, velocity } = from;
  for (let stride = 0; stride < strides; ++stride) {
    const before = place;
    place = plus(place, offset, 1 / strides);
    for (const obstacle of near) {
      const way = obstacle.wayTo(place);
      const gap = length(way);
      // Whoever has had a barricade built on top of them may leave it, and is not thrown out.
      const least = Math.min(radius, length(obstacle.wayTo(before)));
      if (gap === 0 || gap >= least) continue;
      place = plus(place, way, least / gap - 1);
      velocity = plus(velocity, way, -Math.min(velocity.X * way.X + velocity.Y * way.Y, 0) / gap ** 2);
    }
  }
  return { place, velocity };
}
