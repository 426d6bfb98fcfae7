// Colyseus leaves it to the game to say who sees whom. This does so as cheaply as it can, so that the benchmark
// measures Colyseus and not the harness.

import { StateView } from "@colyseus/schema";

import type { Walker } from "./walker.js";

export const VIEW_METRES = 50;

export class Viewer {
  readonly view = new StateView();

  constructor(
    readonly index: number,
    readonly walker: Walker,
  ) {}
}

/** Keeps each viewer's `StateView` to the pawns within `VIEW_METRES`, touching it only when one comes or goes. */
export class Sight {
  readonly viewers: Viewer[] = [];
  /** Pairs of a viewer and a pawn that it sees, its own included. */
  visible = 0;

  /** Sorted by x. They move little in a tick, so the order is cheap to restore. */
  private readonly sweep: Viewer[] = [];
  /** For each pair, whether they see each other. */
  private readonly inSight: Uint8Array;

  constructor(private readonly capacity: number) {
    this.inSight = new Uint8Array(capacity * capacity);
  }

  add(walker: Walker): Viewer {
    const viewer = new Viewer(this.viewers.length, walker);
    viewer.view.add(walker.pawn);
    this.visible += 1;
    this.viewers.push(viewer);
    this.sweep.push(viewer);
    return viewer;
  }

  sees(a: Viewer, b: Viewer): boolean {
    return a === b || this.inSight[this.pairOf(a, b)] === 1;
  }

  update(): void {
    // The margin is more than two walkers part in a tick, so a pair is seen to leave before the sweep loses it.
    const reach = VIEW_METRES + 1;
    const sweep = this.sweep.sort((a, b) => a.walker.x - b.walker.x);
    sweep.forEach((a, position) => {
      const { x, y } = a.walker;
      for (let next = position + 1, b = sweep[next]; b && b.walker.x - x <= reach; b = sweep[++next]) {
        const dx = b.walker.x - x;
        const dy = b.walker.y - y;
        if (Math.abs(dy) <= reach) {
          this.set(a, b, dx * dx + dy * dy <= VIEW_METRES * VIEW_METRES);
        }
      }
    });
  }

  private pairOf(a: Viewer, b: Viewer): number {
    return Math.min(a.index, b.index) * this.capacity + Math.max(a.index, b.index);
  }

  private set(a: Viewer, b: Viewer, near: boolean): void {
    if (near === this.sees(a, b)) {
      return;
    }
    this.inSight[this.pairOf(a, b)] = Number(near);
    this.visible += near ? 2 : -2;
    if (near) {
      a.view.add(b.walker.pawn);
      b.view.add(a.walker.pawn);
    } else {
      a.view.remove(b.walker.pawn);
      b.view.remove(a.walker.pawn);
    }
  }
}
