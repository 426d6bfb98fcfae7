// From fields to the values that a program sees.

import type { Struct, Value } from "../Mirror.js";
import { at, type Container, type Field } from "./Fields.js";
import type { Manifest, Type } from "./Manifest.js";
import { INTEGER_RANGES } from "./ManifestReader.js";
import { Kind } from "./Wire.js";

/** What references are looked up in. */
export interface Scope {
  readonly manifest: Manifest;
  /** The value of a reference to an actor, or with a `component` other than 0, to that. */
  resolve(actor: bigint, component: number): Value;
}

type Fields = readonly (Field | undefined)[];

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const pattern = new DataView(new ArrayBuffer(8));

export function isText(type: Type): boolean {
  return type.name === "FText" && type.members.length === 3 && type.members.every((m) => m.type.kind === Kind.String);
}

/** Is this map's value an object, as opposed to an array of pairs? */
export function isKeyedMap(type: Type): boolean {
  const key = type.kind === Kind.Map ? type.element?.members[0]?.type.kind : undefined;
  return key !== undefined && (key === Kind.String || key === Kind.Name || INTEGER_RANGES.has(key));
}

export function fromSteps(steps: number, step: number): number {
  return step < 1 ? steps / (1 / step) : steps * step;
}

export function toName(field: Uint8Array): string {
  return field.length === 0 ? "None" : decoder.decode(field);
}

/** The number with the fewest digits that is the same float, so that 0.1f reads as 0.1. */
function shorten(float: number): number {
  for (let digits = 1; digits < 10; digits++) {
    const short = Number(float.toPrecision(digits));
    if (Object.is(Math.fround(short), float)) return short;
  }
  return float;
}

function toFloat(type: Type, field: Field): number {
  if (type.step > 0) return fromSteps(field as number, type.step);
  if (type.kind === Kind.Float) {
    pattern.setUint32(0, field as number);
    return shorten(pattern.getFloat32(0));
  }
  pattern.setBigUint64(0, field as bigint);
  return pattern.getFloat64(0);
}

function toInteger(type: Type, field: Field): Value {
  const value = type.kind === Kind.Int64 ? BigInt.asIntN(64, field as bigint) : (field as number | bigint);
  return type.enumerators.size > 0 ? (type.enumeratorNames.get(BigInt(value)) ?? value) : value;
}

function toElements(type: Type, element: Type, { fields }: Container, scope: Scope): Value {
  const width = element.codecs.length;
  const each = <T>(make: (first: number) => T) =>
    Array.from({ length: fields.length / width }, (_, index) => make(index * width));
  if (!isKeyedMap(type)) return each((first) => toValue(element, fields, first, scope));

  // Unlike assignment, fromEntries takes "__proto__" for a key like any other.
  const pair = (first: number) => element.members.map((m) => toValue(m.type, fields, first + m.firstField, scope));
  return Object.fromEntries(each(pair)) as Struct;
}

export function toStruct(type: Type, fields: Fields, first: number, scope: Scope): Struct {
  return Object.fromEntries(type.members.map((m) => [m.name, toValue(m.type, fields, first + m.firstField, scope)]));
}

/** The value whose fields start at `first`. One that is missing counts as zero. */
export function toValue(type: Type, fields: Fields, first: number, scope: Scope): Value {
  const field = fields[first] ?? at(type.codecs, 0).zero;
  if (type.element) return toElements(type, type.element, field as Container, scope);
  switch (type.kind) {
    case Kind.Bool:
      return field !== 0;
    case Kind.Float:
    case Kind.Double:
      return toFloat(type, field);
    case Kind.String:
      return decoder.decode(field as Uint8Array);
    case Kind.Name:
      return toName(field as Uint8Array);
    case Kind.Struct:
      return isText(type)
        ? toValue(at(type.members, 2).type, fields, first + 2, scope)
        : toStruct(type, fields, first, scope);
    case Kind.Object_: {
      const component = type.isComponent ? ((fields[first + 1] ?? 0) as number) : 0;
      return type.isComponent && component === 0 ? null : scope.resolve(field as bigint, component);
    }
    case Kind.Class:
      return scope.manifest.classes[(field as number) - 1]?.name ?? null;
    default:
      return toInteger(type, field);
  }
}

/** Visits each reference in a value that is not null. */
export function forEachReference(
  type: Type,
  fields: Fields,
  first: number,
  visit: (actor: bigint, component: number) => void,
): void {
  const field = fields[first];
  if (!type.hasReferences) return;
  if (type.kind === Kind.Object_) {
    if (field) visit(field as bigint, type.isComponent ? ((fields[first + 1] ?? 0) as number) : 0);
  } else if (type.element) {
    const inner = (field as Container | undefined)?.fields ?? [];
    for (let index = 0; index < inner.length; index += type.element.codecs.length) {
      forEachReference(type.element, inner, index, visit);
    }
  } else {
    for (const member of type.members) forEachReference(member.type, fields, first + member.firstField, visit);
  }
}
