import { at, type Container } from "../Protocol/Fields.js";
import { ActorField, type Class, POSE_FIELDS, TELEPORTS, TICKS_SKIPPED } from "../Protocol/Manifest.js";
import { ProtocolError } from "../Protocol/ProtocolError.js";
import { fromSteps, toName } from "../Protocol/Values.js";
import { Role } from "../Protocol/Wire.js";
import { Part } from "./Part.js";
import { type Pose, PoseTrack } from "./PoseTrack.js";
import type { Registry } from "./Registry.js";

/** Updates that are this late still count as one movement. */
const LONGEST_GAP_SECONDS = 0.25;
/** Poses are kept only of a mirror that has been drawn this lately, so a hidden tab keeps none. */
const UNDRAWN_SECONDS = 3;
const SAMPLE_BYTES = 160;

/** The state behind a mirror: its parts, and its recent poses. */
export class Actor {
  readonly slot: number;
  readonly root: Part;
  /** In the order of ActorComponents. The list is replaced whenever it changes. */
  components: readonly Part[] = [];
  /** Of its latest update. */
  tick = 0;
  readonly #registry: Registry;
  /** Of the location, rotation and scale. */
  readonly #steps: readonly number[];
  readonly #teleportsField: number;
  readonly #skippedField: number;
  #listedComponents: Container | undefined;
  #track: PoseTrack | undefined;
  #trackBytes = 0;
  #teleports = 0;

  constructor(registry: Registry, type: Class, id: bigint, slot: number) {
    const { members } = type.state;
    this.slot = slot;
    this.root = new Part(registry, type, id);
    this.#registry = registry;
    this.#steps = members.slice(0, 3).flatMap((triple) => triple.type.members.map((axis) => axis.type.step));
    this.#teleportsField = members.find(({ name }) => name === TELEPORTS)?.firstField ?? -1;
    this.#skippedField = members.find(({ name }) => name === TICKS_SKIPPED)?.firstField ?? -1;
    registry.add(this.root);
  }

  /** One of the nine numbers of its transform. */
  axis(field: number): number {
    return fromSteps(this.root.fields[field] as number, at(this.#steps, field));
  }

  displayPose(viewTick: number): Pose {
    this.#track ??= new PoseTrack(this.tick, this.#pose());
    return this.#track.sample(viewTick - this.#count(this.#skippedField));
  }

  /** Drops the parts that have left ActorComponents, and adds those that are new. */
  matchComponents(): void {
    const listed = this.root.fields[ActorField.Components] as Container | undefined;
    if (!listed || listed === this.#listedComponents) return;
    this.#listedComponents = listed;

    const entries = this.#readComponentEntries(listed);
    for (const part of this.components) {
      const entry = entries.get(part.component);
      if (entry?.type !== part.type || entry.name !== part.name) this.#registry.remove(part);
    }
    this.components = [...entries].map(
      ([id, { type, name }]) => this.#registry.find(this.root.actor, id) ?? this.#addComponent(type, id, name),
    );
  }

  finishUpdate(tick: number): void {
    const teleports = this.#count(this.#teleportsField);
    if (this.#track) this.#recordPose(this.#track, tick, teleports !== this.#teleports);
    this.#teleports = teleports;
    this.tick = tick;
  }

  release(): void {
    for (const part of [...this.components, this.root]) this.#registry.remove(part);
  }

  #count(field: number): number {
    const count = field < 0 ? 0 : this.root.fields[field];
    return typeof count === "number" ? count : 0;
  }

  #pose(): Pose {
    const pose: number[] = [];
    while (pose.length < POSE_FIELDS) pose.push(this.axis(pose.length));
    return pose;
  }

  #recordPose(track: PoseTrack, tick: number, isJump: boolean): void {
    const { tickRate } = this.#registry.manifest;
    const interval = this.#count(this.#skippedField) + 1;
    track.record(tick, this.#pose(), isJump, interval, interval + LONGEST_GAP_SECONDS * tickRate);
    if (tick - track.viewTick > interval + UNDRAWN_SECONDS * tickRate) this.#track = undefined;

    const bytes = (this.#track?.length ?? 0) * SAMPLE_BYTES;
    this.root.charge(bytes - this.#trackBytes);
    this.#trackBytes = bytes;
  }

  #readComponentEntries({ fields }: Container): Map<number, { type: Class; name: string }> {
    const entries = new Map<number, { type: Class; name: string }>();
    for (let first = 0, previous = 0; first < fields.length; first += 3) {
      const id = fields[first] as number;
      const type = this.#registry.manifest.classes[(fields[first + 2] as number) - 1];
      if (id <= previous) throw new ProtocolError("components whose ids do not rise");
      if (type?.role !== Role.Component) throw new ProtocolError("a component whose class is no component's");
      entries.set(id, { type, name: toName(fields[first + 1] as Uint8Array) });
      previous = id;
    }
    return entries;
  }

  #addComponent(type: Class, id: number, name: string): Part {
    const part = new Part(this.#registry, type, this.root.actor, id, name);
    this.#registry.add(part);
    return part;
  }
}
