import type { Limits } from "../Settings.js";
import { CheckedBuffer, listOf } from "./CheckedBuffer.js";
import * as Fields from "./Fields.js";
import { type Class, type Manifest, type Member, TELEPORTS, TICKS_SKIPPED, type Type } from "./Manifest.js";
import { overLimit, ProtocolError, required } from "./ProtocolError.js";
import * as Wire from "./Wire.js";
import { Kind } from "./Wire.js";

const MAX_ENTRIES = 65_535;
const MAX_FIELDS = 4096;
/** Of the manifest once it is read. A small buffer can stand for a huge one, by pointing at the same bytes often. */
const MAX_BYTES = 256 << 20;
const ENTRY_BYTES = 128;

export const INTEGER_RANGES = new Map<Kind, readonly [least: bigint, most: bigint]>([
  [Kind.Int8, [-0x80n, 0x7fn]],
  [Kind.Int16, [-0x8000n, 0x7fffn]],
  [Kind.Int32, [-0x8000_0000n, 0x7fff_ffffn]],
  [Kind.Int64, [-(2n ** 63n), 2n ** 63n - 1n]],
  [Kind.UInt8, [0n, 0xffn]],
  [Kind.UInt16, [0n, 0xffffn]],
  [Kind.UInt32, [0n, 0xffff_ffffn]],
  [Kind.UInt64, [0n, 2n ** 64n - 1n]],
]);

const stepsCodec = Fields.integerCodec(-Wire.MAX_STEPS, Wire.MAX_STEPS);
const componentIdCodec = Fields.integerCodec(0, 0xffff_ffff);

function bad(what: string): ProtocolError {
  return new ProtocolError(`a manifest in which ${what}`);
}

function beginsAsAnActor({ members: [location, rotation, scale, owner, components] }: Type): boolean {
  const isTriple = (member?: Member) =>
    member?.isConditional === false &&
    member.type.members.length === 3 &&
    member.type.members.every(({ type }) => type.step > 0);
  const entry = components?.type.element?.members.map(({ type }) => type.kind);
  return (
    [location, rotation, scale].every(isTriple) &&
    owner?.type.kind === Kind.Object_ &&
    !owner.type.isComponent &&
    entry?.join() === [Kind.UInt32, Kind.Name, Kind.Class].join()
  );
}

class ManifestReader {
  readonly #table: Wire.Manifest;
  readonly #limits: Limits;
  readonly #types: Type[] = [];
  readonly #classes: Class[] = [];
  #bytes = 0;

  constructor(bytes: Uint8Array, limits: Limits) {
    this.#table = Wire.Manifest.getRootAsManifest(new CheckedBuffer(bytes));
    this.#limits = limits;
  }

  read(): Manifest {
    const table = this.#table;
    if (table.version() !== Wire.PROTOCOL_VERSION) {
      throw new ProtocolError(
        `a manifest of protocol ${table.version()}, and this client speaks ${Wire.PROTOCOL_VERSION}`,
      );
    }
    const tickRate = table.tickRate();
    if (!(tickRate >= 1 && tickRate <= 1000)) throw bad(`the tick rate is ${tickRate}`);
    for (const type of this.#list(table.typesLength(), (index) => table.types(index))) {
      this.#types.push(this.#readType(type));
    }
    for (const type of this.#list(table.classesLength(), (index) => table.classes(index))) {
      this.#classes.push(this.#readClass(type));
    }
    const game = this.#name(table.game());
    return { game, tickRate, history: table.history(), maxCallBytes: table.maxCallBytes(), classes: this.#classes };
  }

  #readType(table: Wire.Type): Type {
    const kind = table.kind();
    const name = this.#name(table.name() ?? "");
    const step = kind === Kind.Float || kind === Kind.Double ? table.step() : 0;
    if (!(step >= 0 && step < Infinity)) throw bad(`a step is ${step}`);

    const members = kind === Kind.Struct ? this.#readMembers(table, name) : [];
    const isContainer = kind === Kind.Array || kind === Kind.Set || kind === Kind.Map;
    const element = isContainer ? this.#type(table.element()) : undefined;
    if (element?.codecs.length === 0) throw bad("a container's elements have no fields");
    if (kind === Kind.Map && element?.members.length !== 2) throw bad("a map's element is no key and value");

    const inner = element ? [element] : members.map(({ type }) => type);
    const nesting = Math.max(0, ...inner.map((type) => type.nesting + 1));
    // A class's state and a function's parameters are structs too, and don't count as a level.
    if (nesting > this.#limits.maxNesting + Number(kind === Kind.Struct)) {
      throw overLimit(`a type nested ${nesting} deep`, this.#limits, "maxNesting");
    }

    const entries = INTEGER_RANGES.has(kind)
      ? this.#list(table.enumeratorsLength(), (at) => table.enumerators(at))
      : [];
    const word = (value: bigint) => (kind === Kind.UInt64 ? BigInt.asUintN(64, value) : value);
    const enumerators = new Map(entries.map((entry) => [this.#name(entry.name()), word(entry.value())]));
    const enumeratorNames = new Map([...enumerators].reverse().map(([label, value]) => [value, label]));

    const type = { kind, name, step, isComponent: table.isComponent(), element, members };
    const codecs = this.#makeCodecs(type);
    this.#spend(codecs.length * Fields.FIELD_BYTES);
    const hasReferences = kind === Kind.Object_ || inner.some((other) => other.hasReferences);
    return { ...type, enumerators, enumeratorNames, codecs, nesting, hasReferences };
  }

  #readMembers(table: Wire.Type, structName: string): Member[] {
    let fields = 0;
    return this.#list(table.membersLength(), (index) => table.members(index)).map((member) => {
      const type = this.#type(member.type());
      const firstField = fields;
      fields += type.codecs.length;
      if (fields === firstField) throw bad(`a member of "${structName}" has no fields`);
      if (fields > MAX_FIELDS) throw bad(`"${structName}" has more than ${MAX_FIELDS} fields`);
      const isConditional = member.condition() !== Wire.Condition.Always || member.hasRule();
      return { name: this.#name(member.name()), type, firstField, isConditional };
    });
  }

  #makeCodecs(type: Pick<Type, "kind" | "step" | "isComponent" | "element" | "members">): Fields.Codec[] {
    if (type.element) return [Fields.containerCodec(type.element.codecs, this.#limits)];
    if (type.step > 0) return [stepsCodec];
    switch (type.kind) {
      case Kind.Bool:
        return [Fields.boolCodec];
      case Kind.Int64:
      case Kind.UInt64:
        return [Fields.wideCodec];
      case Kind.Float:
        return [Fields.floatCodec];
      case Kind.Double:
        return [Fields.doubleCodec];
      case Kind.String:
      case Kind.Name:
        return [Fields.textCodec(this.#limits)];
      case Kind.Struct:
        return type.members.flatMap((member) => member.type.codecs);
      case Kind.Object_:
        return type.isComponent ? [Fields.actorCodec, componentIdCodec] : [Fields.actorCodec];
      case Kind.Class:
        return [Fields.integerCodec(0, this.#table.classesLength())];
      default: {
        const range = INTEGER_RANGES.get(type.kind);
        if (!range) throw bad(`a type is of the unknown kind ${type.kind}`);
        return [Fields.integerCodec(Number(range[0]), Number(range[1]))];
      }
    }
  }

  #readClass(table: Wire.Class): Class {
    const name = this.#name(table.name());
    const role = table.role();
    const parent = this.#classes[table.parent() - 1];
    if (table.parent() !== 0 && !parent) throw bad(`${name} comes before its parent`);

    const state = this.#struct(table.state());
    const isActor = role === Wire.Role.Actor;
    if (isActor && !beginsAsAnActor(state)) throw bad(`the state of ${name} does not begin as an actor's`);
    const listed = isActor
      ? state.members.slice(5).filter((member) => member.name !== TELEPORTS && member.name !== TICKS_SKIPPED)
      : state.members;
    this.#spend(state.codecs.length * Fields.FIELD_BYTES);
    const propertyOf = state.members.flatMap((member) => member.type.codecs.map(() => member));

    const rpcs = this.#list(table.functionsLength(), (index) => table.functions(index)).map((rpc, index) => ({
      name: this.#name(rpc.name()),
      index,
      direction: rpc.direction(),
      isReliable: rpc.reliable(),
      parameters: this.#struct(rpc.parameters()),
    }));
    return { name, index: this.#classes.length, parent, role, state, listed, propertyOf, rpcs };
  }

  #type(index: number): Type {
    const type = this.#types[index];
    if (!type) throw bad(`type ${index} is mentioned before it is defined`);
    return type;
  }

  #struct(index: number): Type {
    const type = this.#type(index);
    if (type.kind !== Kind.Struct) throw bad(`type ${index} should be a struct`);
    return type;
  }

  #name(text: string | null): string {
    const name = required(text, "a name");
    this.#spend(name.length * 2);
    return name;
  }

  #list<T>(length: number, get: (index: number) => T | null): T[] {
    if (length > MAX_ENTRIES) throw bad(`a list has more than ${MAX_ENTRIES} entries`);
    this.#spend(length * ENTRY_BYTES);
    return listOf(length, get);
  }

  #spend(bytes: number): void {
    this.#bytes += bytes;
    if (this.#bytes > MAX_BYTES) throw new ProtocolError(`a manifest that unpacks to more than ${MAX_BYTES} bytes`);
  }
}

export function readManifest(bytes: Uint8Array, limits: Limits): Manifest {
  return new ManifestReader(bytes, limits).read();
}
