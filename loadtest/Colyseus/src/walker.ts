import { Pawn, STEPS, TICK_RATE } from "./protocol.js";

const STRIDE_METRES = 5 / TICK_RATE;
const HEALTH_CHANGE_CHANCE = 0.01;

/** One player's movement. It keeps exact numbers of its own, since a schema's accessors are slower than fields. */
export class Walker {
  readonly pawn: Pawn;
  x: number;
  y: number;
  /** The client's latest, in `STEPS` to a turn. */
  heading = 0;

  private obeyedHeading = -1;
  private strideX = 0;
  private strideY = 0;

  constructor(
    name: string,
    private readonly side: number,
  ) {
    this.pawn = new Pawn({ x: 0, y: 0, z: 0, yaw: 0, health: 100, name });
    this.x = Math.random() * side;
    this.y = Math.random() * side;
  }

  step(): void {
    // Only a new heading turns it, or it would walk back into the wall that it has just left.
    if (this.heading !== this.obeyedHeading) {
      this.obeyedHeading = this.heading;
      this.face(this.heading);
    }
    if (!this.isInside(this.x + this.strideX)) {
      this.face(STEPS / 2 - this.pawn.yaw);
    }
    if (!this.isInside(this.y + this.strideY)) {
      this.face(-this.pawn.yaw);
    }
    this.x += this.strideX;
    this.y += this.strideY;
    this.pawn.x = Math.floor((this.x / this.side) * STEPS);
    this.pawn.y = Math.floor((this.y / this.side) * STEPS);

    if (Math.random() < HEALTH_CHANGE_CHANCE) {
      this.pawn.health = (this.pawn.health % 100) + 1;
    }
  }

  private isInside(coordinate: number): boolean {
    return coordinate >= 0 && coordinate < this.side;
  }

  private face(yaw: number): void {
    const radians = (yaw / STEPS) * 2 * Math.PI;
    this.pawn.yaw = yaw & (STEPS - 1);
    this.strideX = STRIDE_METRES * Math.cos(radians);
    this.strideY = STRIDE_METRES * Math.sin(radians);
  }
}
