import type { Struct, Value } from "../Mirror.js";
import { sumProperty } from "../Protocol/Checksum.js";
import { at, type Field, FIELD_BYTES, isSameField, weigh } from "../Protocol/Fields.js";
import type { Class, Member } from "../Protocol/Manifest.js";
import { type Scope, toValue } from "../Protocol/Values.js";

const PART_BYTES = 1024;
const OVERWRITTEN_BYTES = 48;

/** What all parts of one epoch share. */
export interface Ledger extends Scope {
  /** Parts that have `changed` properties. */
  readonly changedParts: Part[];
  /** Throws once the mirrors hold too much. Negative to give back. */
  charge(bytes: number): void;
}

interface Overwritten {
  /** Of the update that replaced it. */
  readonly tick: number;
  readonly field: Field;
}

export function keyOf(actor: bigint, component: number): string {
  return component === 0 ? actor.toString() : `${actor.toString()}/${component}`;
}

/** The fields of an actor or of one of its components, with their history. */
export class Part {
  readonly type: Class;
  readonly actor: bigint;
  readonly actorId: string;
  /** 0 and empty for the actor's own part. */
  readonly component: number;
  readonly name: string;
  readonly key: string;
  /** Undefined for one that has not been shown. */
  readonly fields: (Field | undefined)[];
  /** Since the last notification. It may have repeats. */
  readonly changed: Member[] = [];
  /** Until its first update is done, there is no history worth keeping. */
  isNew = true;
  readonly #ledger: Ledger;
  readonly #history: (Overwritten[] | undefined)[] = [];
  #bytes = 0;
  #values: Map<Member, Value> | undefined;
  #properties: Struct | undefined;

  constructor(ledger: Ledger, type: Class, actor: bigint, component = 0, name = "") {
    this.#ledger = ledger;
    this.charge(PART_BYTES + 2 * FIELD_BYTES * type.propertyOf.length + 2 * name.length);
    this.type = type;
    this.actor = actor;
    this.actorId = actor.toString();
    this.component = component;
    this.name = name;
    this.key = keyOf(actor, component);
    this.fields = type.state.codecs.map(({ zero }, index) =>
      at(type.propertyOf, index).isConditional ? undefined : zero,
    );
  }

  get properties(): Struct {
    return (this.#properties ??= Object.fromEntries(
      this.type.listed.filter((member) => this.#isShown(member)).map((member) => [member.name, this.read(member)]),
    ));
  }

  read(property: Member): Value {
    this.#values ??= new Map();
    const value = this.#values.get(property) ?? toValue(property.type, this.fields, property.firstField, this.#ledger);
    this.#values.set(property, value);
    return value;
  }

  /** What a field held at a baseline. Baselines never go back, so this also forgets what is older. */
  baseAt(index: number, baseline: number): Field {
    const history = this.#history[index];
    while (history?.[0] !== undefined && history[0].tick <= baseline) this.#forgetOldest(history);
    return history?.[0]?.field ?? this.#fieldAt(index);
  }

  store(index: number, field: Field, tick: number): void {
    const old = this.fields[index];
    if (isSameField(old, field)) return;
    if (!this.isNew) this.#remember(index, tick);
    this.charge(weigh(field) - weigh(old));
    this.fields[index] = field;
    this.touch(at(this.type.propertyOf, index));
  }

  /** Notes that a property reads differently now. */
  touch(property: Member): void {
    if (this.changed.length === 0) this.#ledger.changedParts.push(this);
    if (this.changed.at(-1) !== property) this.changed.push(property);
    this.#values?.delete(property);
    if (property.firstField >= (this.type.listed[0]?.firstField ?? Infinity)) this.#properties = undefined;
  }

  sum({ type, firstField }: Member, tick: number): number {
    return sumProperty(
      tick,
      type.codecs.map((codec, index) => codec.word(this.#fieldAt(firstField + index))),
    );
  }

  charge(bytes: number): void {
    this.#bytes += bytes;
    this.#ledger.charge(bytes);
  }

  release(): void {
    this.#history.length = 0;
    this.charge(-this.#bytes);
  }

  #isShown({ type, firstField }: Member): boolean {
    return type.codecs.some((_, index) => this.fields[firstField + index] !== undefined);
  }

  #fieldAt(index: number): Field {
    return this.fields[index] ?? at(this.type.state.codecs, index).zero;
  }

  #remember(index: number, tick: number): void {
    const history = (this.#history[index] ??= []);
    const field = this.#fieldAt(index);
    history.push({ tick, field });
    this.charge(OVERWRITTEN_BYTES + weigh(field));
    if (history.length > this.#ledger.manifest.history) this.#forgetOldest(history);
  }

  #forgetOldest(history: Overwritten[]): void {
    this.charge(-OVERWRITTEN_BYTES - weigh(history.shift()?.field));
  }
}
