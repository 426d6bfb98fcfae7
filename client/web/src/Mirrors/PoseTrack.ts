import { at } from "../Protocol/Fields.js";

/** X, Y, Z, Pitch, Yaw, Roll. */
export type Pose = readonly number[];

interface Sample {
  readonly tick: number;
  readonly pose: Pose;
  /** Was it reached by a teleport? */
  readonly isJump: boolean;
}

const MAX_SAMPLES = 2048;

function wrapDegrees(angle: number): number {
  return angle - 360 * Math.round(angle / 360);
}

function blend(from: Pose, to: Pose, share: number): Pose {
  return from.map((start, index) => {
    const span = at(to, index) - start;
    return index < 3 ? start + span * share : wrapDegrees(start + wrapDegrees(span) * share);
  });
}

/** The poses of one mirror that its view has yet to pass. Ticks may have fractions. */
export class PoseTrack {
  /** The latest tick that it was asked for. */
  viewTick = -Infinity;
  readonly #samples: Sample[];
  #view: Pose | undefined;

  constructor(tick: number, pose: Pose) {
    this.#samples = [{ tick, pose, isJump: true }];
  }

  get length(): number {
    return this.#samples.length;
  }

  /**
   * `interval` is the usual count of ticks between the actor's updates. A gap of up to `longestGap` is taken for lost
   * updates, and is glided over. A longer one is taken for a rest, so the move began one interval ago.
   */
  record(tick: number, pose: Pose, isJump: boolean, interval: number, longestGap: number): void {
    const last = at(this.#samples, this.#samples.length - 1);
    if (pose.every((value, index) => value === last.pose[index])) return;

    // What has been drawn standing must not leap to where a glide would have taken it by now.
    const start = Math.max(tick - last.tick > longestGap ? tick - interval : last.tick, this.viewTick);
    if (start > last.tick && start < tick) this.#samples.push({ tick: start, pose: last.pose, isJump: false });
    this.#samples.push({ tick, pose, isJump });
    while (this.#samples.length > MAX_SAMPLES) this.#samples.shift();
    this.#view = undefined;
  }

  /** Nothing is extrapolated, and the view never goes back. */
  sample(tick: number): Pose {
    if (tick <= this.viewTick && this.#view) return this.#view;
    this.viewTick = tick = Math.max(tick, this.viewTick);

    while ((this.#samples[1]?.tick ?? Infinity) <= tick) this.#samples.shift();
    const from = at(this.#samples, 0);
    const to = this.#samples[1];
    const stands = !to || to.isJump || tick <= from.tick;
    return (this.#view = stands ? from.pose : blend(from.pose, to.pose, (tick - from.tick) / (to.tick - from.tick)));
  }
}
