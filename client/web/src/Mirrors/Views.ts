// What a program gets to see of actors and parts.

import type { AnyClass, Component, Mirror, Replica, Rotator, Struct, Vector } from "../Mirror.js";
import { at } from "../Protocol/Fields.js";
import { ActorField, isA } from "../Protocol/Manifest.js";
import type { Actor } from "./Actor.js";
import type { Part } from "./Part.js";
import type { Pose } from "./PoseTrack.js";

/** What views need of their epoch. */
export interface Stage {
  viewTick(): number;
  call(part: Part, name: string, args: readonly unknown[]): boolean;
}

class PartView implements Replica {
  readonly className: string;
  readonly #part: Part;
  readonly #stage: Stage;

  constructor(part: Part, stage: Stage) {
    this.className = part.type.name;
    this.#part = part;
    this.#stage = stage;
  }

  get properties(): Struct {
    return this.#part.properties;
  }

  isA(className: string): boolean {
    return isA(this.#part.type, className);
  }

  as(className: string): this | undefined {
    return this.isA(className) ? this : undefined;
  }

  call(name: string, ...args: AnyClass["calls"][string]): boolean {
    return this.#stage.call(this.#part, name, args);
  }
}

class ComponentView extends PartView implements Component {
  readonly name: string;

  constructor(part: Part, stage: Stage) {
    super(part, stage);
    this.name = part.name;
  }
}

export class MirrorView extends PartView implements Mirror {
  readonly id: string;
  readonly #actor: Actor;
  readonly #stage: Stage;
  /** The parts that `#components` was made for, with their views, which last as long as they do. */
  #parts: readonly Part[] | undefined;
  #views = new Map<Part, Component>();
  #components = new Map<string, Component>();

  constructor(actor: Actor, stage: Stage) {
    super(actor.root, stage);
    this.id = actor.root.actorId;
    this.#actor = actor;
    this.#stage = stage;
  }

  get location(): Vector {
    return this.#vectorAt(ActorField.Location);
  }

  get rotation(): Rotator {
    const { X, Y, Z } = this.#vectorAt(ActorField.Rotation);
    return { Pitch: X, Yaw: Y, Roll: Z };
  }

  get scale(): Vector {
    return this.#vectorAt(ActorField.Scale);
  }

  get displayLocation(): Vector {
    const pose = this.#displayPose();
    return { X: at(pose, 0), Y: at(pose, 1), Z: at(pose, 2) };
  }

  get displayRotation(): Rotator {
    const pose = this.#displayPose();
    return { Pitch: at(pose, 3), Yaw: at(pose, 4), Roll: at(pose, 5) };
  }

  get owner(): string | null {
    const { root } = this.#actor;
    return root.read(at(root.type.propertyOf, ActorField.Owner)) as string | null;
  }

  get components(): ReadonlyMap<string, Component> {
    const parts = this.#actor.components;
    if (parts !== this.#parts) {
      this.#parts = parts;
      this.#views = new Map(parts.map((part) => [part, this.#views.get(part) ?? new ComponentView(part, this.#stage)]));
      this.#components = new Map([...this.#views.values()].map((view) => [view.name, view]));
    }
    return this.#components;
  }

  #vectorAt(field: number): Vector {
    const actor = this.#actor;
    return { X: actor.axis(field), Y: actor.axis(field + 1), Z: actor.axis(field + 2) };
  }

  #displayPose(): Pose {
    return this.#actor.displayPose(this.#stage.viewTick());
  }
}
