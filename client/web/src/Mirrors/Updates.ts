// The layouts under "Mirrors" in docs/wire-format.md.

import type { BitReader } from "../Protocol/Bits.js";
import { actorCodec, at } from "../Protocol/Fields.js";
import { POSE_FIELDS } from "../Protocol/Manifest.js";
import { ProtocolError } from "../Protocol/ProtocolError.js";
import type { Actor } from "./Actor.js";
import type { Part } from "./Part.js";

const WALK_MASK = 0b000011;

/** What an entry of a group is. */
enum Code {
  Baseline,
  Skip,
  Pose,
  Mirror,
  Walk,
}

/** By the two bits that follow a 0. */
const SHORT_CODES = [Code.Baseline, Code.Skip, Code.Pose, Code.Mirror];

/** Reads the updates of one tick out of one vector, into their actors. */
export class UpdateReader {
  readonly #reader: BitReader;
  readonly #tick: number;
  /** 0 while there is none. */
  #baseline: number;

  constructor(reader: BitReader, tick: number, baseline = 0) {
    this.#reader = reader;
    this.#tick = tick;
    this.#baseline = baseline;
  }

  readSpawn(actor: Actor): void {
    this.#readMirror(actor, true);
    actor.finishUpdate(this.#tick);
  }

  /** The single entry of a State. */
  readEntry(actor: Actor): void {
    const code = this.#readCode();
    if (code < Code.Pose) throw new ProtocolError("a state that holds no update");
    this.#readUpdate(code, actor);
  }

  /** Returns how many mirrors it updated. */
  readGroups(actorIn: (slot: number) => Actor | undefined): number {
    let count = 0;
    while (this.#reader.flag()) {
      this.#baseline = 0;
      for (let slot = 0; ;) {
        const code = this.#readCode();
        if (code === Code.Baseline) {
          const age = this.#reader.number(2);
          if (age === 0) break;
          this.#baseline = this.#tick - age;
        } else if (code === Code.Skip) {
          slot += 1 + this.#reader.number(0);
        } else {
          const actor = actorIn(slot);
          if (!actor) throw new ProtocolError(`a delta for the empty slot ${slot}`);
          if (actor.tick === this.#tick) throw new ProtocolError(`two updates of slot ${slot} in one tick`);
          this.#readUpdate(code, actor);
          slot++;
          count++;
        }
      }
    }
    return count;
  }

  #readCode(): Code {
    return this.#reader.flag() ? Code.Walk : at(SHORT_CODES, this.#reader.bits(2));
  }

  #readUpdate(code: Code, actor: Actor): void {
    if (code === Code.Mirror) {
      this.#readMirror(actor, false);
    } else {
      this.#readPose(actor.root, code === Code.Walk ? WALK_MASK : this.#reader.bits(POSE_FIELDS));
    }
    actor.finishUpdate(this.#tick);
  }

  #readPose(part: Part, mask: number): void {
    if (mask === 0) throw new ProtocolError("a pose without fields");
    for (let index = 0; mask !== 0; index++, mask >>= 1) {
      if ((mask & 1) === 0) continue;
      const codec = at(part.type.state.codecs, index);
      part.store(index, codec.read(this.#reader, part.baseAt(index, this.#requireBaseline())), this.#tick);
    }
  }

  #readMirror(actor: Actor, isSpawn: boolean): void {
    this.#readPart(actor.root, isSpawn);
    actor.matchComponents();
    const { components } = actor;
    if (components.length === 0) return;
    for (let position = -1; (position = this.#reader.nextIndex(position, components.length)) >= 0;) {
      this.#readPart(at(components, position), this.#reader.flag());
    }
    for (const part of components) part.isNew = false;
  }

  #readPart(part: Part, isWhole: boolean): void {
    if (isWhole) {
      this.#readWhole(part);
    } else {
      this.#readDelta(part);
    }
    part.isNew = false;
  }

  #readWhole(part: Part): void {
    const { codecs } = part.type.state;
    let listed = this.#reader.nextIndex(-1, codecs.length);
    codecs.forEach((codec, index) => {
      if (index === listed) {
        const isInitialOnly = this.#reader.flag();
        const field = codec.read(this.#reader, codec === actorCodec ? part.actor : codec.zero);
        if (!isInitialOnly || part.fields[index] === undefined) part.store(index, field, this.#tick);
        listed = this.#reader.nextIndex(index, codecs.length);
      } else if (!at(part.type.propertyOf, index).isConditional) {
        part.store(index, codec.zero, this.#tick);
      }
    });
  }

  #readDelta(part: Part): void {
    const { codecs } = part.type.state;
    const baseline = this.#requireBaseline();
    for (let index = -1; (index = this.#reader.nextIndex(index, codecs.length)) >= 0;) {
      const codec = at(codecs, index);
      const base = part.baseAt(index, baseline);
      part.store(index, codec.read(this.#reader, this.#reader.flag() ? base : codec.zero), this.#tick);
    }
  }

  #requireBaseline(): number {
    if (this.#baseline <= 0) throw new ProtocolError("a delta without a baseline");
    return this.#baseline;
  }
}
