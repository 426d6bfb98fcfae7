// From the values that a program passes to an RPC, to packed bits. Each error names the way to what does not fit.

import type { Limits } from "../Settings.js";
import { BitWriter } from "./Bits.js";
import { at, Container, type Field } from "./Fields.js";
import type { Manifest, Rpc, Type } from "./Manifest.js";
import { INTEGER_RANGES } from "./ManifestReader.js";
import { isKeyedMap, isText } from "./Values.js";
import { Kind, MAX_STEPS } from "./Wire.js";

export interface ArgumentScope {
  readonly manifest: Manifest;
  readonly limits: Limits;
  findComponentId(actor: string, name: string): number | undefined;
}

const encoder = new TextEncoder();
const pattern = new DataView(new ArrayBuffer(8));

function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 64));
  if (typeof value === "object" && value !== null) return Array.isArray(value) ? "an array" : "an object";
  return typeof value === "function" ? "a function" : String(value);
}

function unfit(path: string, expected: string, value: unknown): TypeError {
  return new TypeError(`${path}: expected ${expected}, found ${describe(value)}`);
}

/** Other objects, such as a Map, would pass for empty ones. */
function isRecord(value: unknown): value is Readonly<Record<string, unknown>> {
  return Object.prototype.toString.call(value) === "[object Object]";
}

function fromInteger(type: Type, value: unknown, path: string): Field {
  const [least, most] = INTEGER_RANGES.get(type.kind) ?? [0n, 0n];
  const isWhole = typeof value === "bigint" || Number.isSafeInteger(value);
  const named = typeof value === "string" ? type.enumerators.get(value) : undefined;
  const integer = isWhole ? BigInt(value as number | bigint) : named;
  if (integer === undefined || integer < least || integer > most) {
    throw unfit(
      path,
      type.enumerators.size > 0 ? `an enumerator of ${type.name}` : `an integer of ${least} to ${most}`,
      value,
    );
  }
  return type.kind === Kind.Int64 || type.kind === Kind.UInt64 ? BigInt.asUintN(64, integer) : Number(integer);
}

function fromFloat({ kind, step }: Type, value: unknown, path: string): Field {
  if (typeof value !== "number") throw unfit(path, "a number", value);
  if (step > 0) return Math.sign(value) * Math.min(Math.round(Math.abs(value / step)), MAX_STEPS) || 0;
  if (kind === Kind.Float) {
    pattern.setFloat32(0, value);
    return pattern.getUint32(0);
  }
  pattern.setFloat64(0, value);
  return pattern.getBigUint64(0);
}

function fromString(type: Type, value: unknown, path: string, { limits }: ArgumentScope): Field {
  if (typeof value !== "string") throw unfit(path, "a string", value);
  const bytes = encoder.encode(type.kind === Kind.Name && value === "None" ? "" : value);
  if (bytes.length > limits.maxStringBytes) {
    throw new RangeError(`${path}: ${bytes.length} bytes are over maxStringBytes (${limits.maxStringBytes})`);
  }
  return bytes;
}

function fromActor(value: unknown, path: string): bigint {
  if (value === null) return 0n;
  if (typeof value === "string" && /^\d+$/.test(value) && BigInt(value) >> 63n === 0n) return BigInt(value);
  throw unfit(path, "an actor's id, or null", value);
}

function fromComponent(value: unknown, path: string, scope: ArgumentScope): Field[] {
  if (value === null) return [0n, 0];
  if (!isRecord(value) || typeof value.actor !== "string" || typeof value.component !== "string") {
    throw unfit(path, "{actor, component}, or null", value);
  }
  const id = scope.findComponentId(value.actor, value.component);
  if (id === undefined)
    throw new TypeError(`${path}: actor ${value.actor} has no component ${describe(value.component)} here`);
  return [BigInt(value.actor), id];
}

function fromClass(value: unknown, path: string, { manifest }: ArgumentScope): Field {
  const index = manifest.classes.findIndex(({ name }) => name === value);
  if (index < 0 && value !== null) throw unfit(path, "the name of a class, or null", value);
  return index + 1;
}

function fromStruct(type: Type, value: unknown, path: string, scope: ArgumentScope): Field[] {
  if (!isRecord(value)) throw unfit(path, isText(type) ? "a string" : "an object", value);
  const given = new Map(Object.entries(value));
  const stray = [...given.keys()].find((key) => !type.members.some(({ name }) => name === key));
  if (stray !== undefined) throw new TypeError(`${path}: there is no member ${describe(stray)}`);
  return type.members.flatMap(({ name, type: inner }) =>
    given.get(name) === undefined
      ? inner.codecs.map(({ zero }) => zero)
      : flatten(inner, given.get(name), `${path}.${name}`, scope),
  );
}

function fromKeyedMap({ members }: Type, value: unknown, path: string, scope: ArgumentScope): Field[][] {
  if (!isRecord(value)) throw unfit(path, "an object", value);
  const keyType = at(members, 0).type;
  return Object.entries(value).map(([key, entry]) => [
    ...flatten(
      keyType,
      INTEGER_RANGES.has(keyType.kind) && /^-?\d+$/.test(key) ? BigInt(key) : key,
      `a key of ${path}`,
      scope,
    ),
    ...flatten(at(members, 1).type, entry, `${path}[${describe(key)}]`, scope),
  ]);
}

function fromArray(element: Type, value: unknown, path: string, scope: ArgumentScope): Field[][] {
  if (!Array.isArray(value)) throw unfit(path, "an array", value);
  return Array.from(value, (entry, index) => flatten(element, entry, `${path}[${index}]`, scope));
}

function flatten(type: Type, value: unknown, path: string, scope: ArgumentScope): Field[] {
  if (type.element) {
    const elements = (isKeyedMap(type) ? fromKeyedMap : fromArray)(type.element, value, path, scope);
    const most = scope.limits.maxContainerElements;
    if (elements.length > most) {
      throw new RangeError(`${path}: ${elements.length} elements are over maxContainerElements (${most})`);
    }
    return [new Container(elements.flat())];
  }
  switch (type.kind) {
    case Kind.Bool:
      if (typeof value !== "boolean") throw unfit(path, "true or false", value);
      return [Number(value)];
    case Kind.Float:
    case Kind.Double:
      return [fromFloat(type, value, path)];
    case Kind.String:
    case Kind.Name:
      return [fromString(type, value, path, scope)];
    case Kind.Struct:
      return fromStruct(type, isText(type) && typeof value === "string" ? { Source: value } : value, path, scope);
    case Kind.Object_:
      return type.isComponent ? fromComponent(value, path, scope) : [fromActor(value, path)];
    case Kind.Class:
      return [fromClass(value, path, scope)];
    default:
      return [fromInteger(type, value, path)];
  }
}

export function packArguments({ name, parameters }: Rpc, args: readonly unknown[], scope: ArgumentScope): Uint8Array {
  const { members, codecs } = parameters;
  if (args.length !== members.length) {
    throw new TypeError(
      `${name} takes (${members.map((member) => member.name).join(", ")}), but was given ${args.length}`,
    );
  }
  const fields = members.flatMap((member, index) =>
    flatten(member.type, args[index], `${name}: ${member.name}`, scope),
  );
  const writer = new BitWriter();
  codecs.forEach((codec, index) => codec.write(writer, at(fields, index)));
  return writer.finish();
}
