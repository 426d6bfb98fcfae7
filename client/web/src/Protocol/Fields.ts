// One codec for each layout under "Fields" and "Containers" in docs/wire-format.md.

import type { Limits } from "../Settings.js";
import type { BitReader, BitWriter } from "./Bits.js";
import { fold, hashBytes } from "./Checksum.js";
import { overLimit, ProtocolError } from "./ProtocolError.js";

/**
 * Only what needs 64 bits is a bigint: wide integers, ids and the patterns of doubles. Patterns are kept in place of
 * floats, because checksums tell one NaN from another. No field is ever changed in place.
 */
export type Field = number | bigint | Uint8Array | Container;

export interface Codec<F extends Field = Field> {
  readonly zero: F;
  read(reader: BitReader, base: F): F;
  /** Against zero, which is all that a client ever writes. */
  write(writer: BitWriter, field: F): void;
  word(field: F): bigint;
}

const MAX_FIELDS_ADDED = 8_388_608;
const OBJECT_BYTES = 96;
export const FIELD_BYTES = 16;

/** The fields of its elements, one element after another. */
export class Container {
  readonly fields: readonly Field[];
  /** An estimate of the memory that it holds. */
  readonly byteLength: number;
  /** Worked out at the first check. */
  word: bigint | undefined;

  constructor(fields: readonly Field[]) {
    this.fields = fields;
    this.byteLength = fields.reduce<number>((sum, field) => sum + FIELD_BYTES + weigh(field), 0);
  }
}

/** The memory that a field holds beyond its own place. */
export function weigh(field: Field | undefined): number {
  return typeof field === "object" && field.byteLength > 0 ? OBJECT_BYTES + field.byteLength : 0;
}

export function isSameField(one: Field | undefined, other: Field | undefined): boolean {
  if (one === other) return true;
  if (typeof one !== "object" || typeof other !== "object" || one.byteLength !== other.byteLength) return false;
  if (one instanceof Container) {
    const { fields } = other as Container;
    return one.fields.length === fields.length && one.fields.every((field, index) => isSameField(field, fields[index]));
  }
  return one.every((byte, index) => byte === (other as Uint8Array)[index]);
}

/** For an index that our own code has made sure of. */
export function at<T>(list: readonly T[], index: number): T {
  return list[index] as T;
}

function writeDifference(writer: BitWriter, word: bigint): void {
  const signed = BigInt.asIntN(64, word);
  writer.number(signed < 0n ? -2n * signed - 1n : 2n * signed, 6);
}

export const boolCodec: Codec<number> = {
  zero: 0,
  read: (reader) => reader.bits(1),
  write: (writer, field) => writer.flag(field !== 0),
  word: BigInt,
};

/** Integers of up to 32 bits, counts of steps, and classes. */
export function integerCodec(least: number, most: number): Codec<number> {
  return {
    zero: 0,
    read(reader, base) {
      const code = reader.number(6);
      const value = code % 2 === 0 ? base + code / 2 : base - (code + 1) / 2;
      if (value < least || value > most) throw new ProtocolError(`${value} for a field of ${least} to ${most}`);
      return value;
    },
    write: (writer, field) => writeDifference(writer, BigInt(field)),
    word: (field) => BigInt.asUintN(64, BigInt(field)),
  };
}

/** The field is the unsigned word, whatever the type's sign. */
export const wideCodec: Codec<bigint> = {
  zero: 0n,
  read(reader, base) {
    const code = reader.wideNumber(6);
    return BigInt.asUintN(64, code % 2n === 0n ? base + code / 2n : base - (code + 1n) / 2n);
  },
  write: writeDifference,
  word: (field) => field,
};

/** An actor's id. It is an object of its own because a spawn gives such fields another base. */
export const actorCodec: Codec<bigint> = { ...wideCodec };

function patternCodec<F extends number | bigint>(width: number, convert: (pattern: bigint) => F): Codec<F> {
  const zero = convert(0n);
  return {
    zero,
    read: (reader) => (reader.flag() ? convert(reader.wideBits(width)) : zero),
    write(writer, field) {
      writer.flag(field !== zero);
      if (field !== zero) writer.bits(BigInt(field), width);
    },
    word: BigInt,
  };
}

export const floatCodec: Codec<number> = {
  ...patternCodec(32, Number),
  read: (reader) => (reader.flag() ? reader.bits(32) : 0),
};

export const doubleCodec: Codec<bigint> = patternCodec(64, BigInt);

export function textCodec(limits: Limits): Codec<Uint8Array> {
  const zero = new Uint8Array();
  return {
    zero,
    read(reader) {
      const size = reader.number(2);
      if (size > limits.maxStringBytes) throw overLimit(`a string of ${size} bytes`, limits, "maxStringBytes");
      return size === 0 ? zero : reader.bytes(size);
    },
    write(writer, field) {
      writer.number(BigInt(field.length), 2);
      for (const byte of field) writer.byte(byte);
    },
    word: hashBytes,
  };
}

/** `element` has a codec for each field of one element. */
export function containerCodec(element: readonly Codec[], limits: Limits): Codec<Container> {
  const zero = new Container([]);
  const width = element.length;
  const codecAt = (index: number) => at(element, index % width);
  return {
    zero,
    read(reader, { fields: base }) {
      const count = reader.number(2);
      if (count > limits.maxContainerElements) {
        throw overLimit(`a container of ${count} elements`, limits, "maxContainerElements");
      }
      const tail = base.length === 0 ? 0 : reader.number(2) * width;
      const kept = Math.min(count * width, base.length) - tail;
      if (kept < 0) throw new ProtocolError("a container that keeps more elements than it has");
      const end = count * width - tail;
      reader.fieldsAdded += end - kept;
      if (reader.fieldsAdded > MAX_FIELDS_ADDED) {
        throw new ProtocolError(`a message that adds more than ${MAX_FIELDS_ADDED} fields to containers`);
      }

      const fields = base.slice(0, kept);
      if (base.length > 0) {
        for (let index = -1; (index = reader.nextIndex(index, kept)) >= 0;) {
          fields[index] = codecAt(index).read(reader, at(base, index));
        }
      }
      while (fields.length < end) {
        const codec = codecAt(fields.length);
        fields.push(codec.read(reader, codec.zero));
      }
      return count === 0 ? zero : new Container(fields.concat(base.slice(base.length - tail)));
    },
    write(writer, { fields }) {
      writer.number(BigInt(fields.length / width), 2);
      fields.forEach((field, index) => codecAt(index).write(writer, field));
    },
    word(container) {
      const { fields } = container;
      return (container.word ??= fold(
        fields.length,
        fields.map((field, index) => codecAt(index).word(field)),
      ));
    },
  };
}
