import type { Value } from "../Mirror.js";
import type { ArgumentScope } from "../Protocol/Arguments.js";
import type { Manifest, Member } from "../Protocol/Manifest.js";
import { overLimit } from "../Protocol/ProtocolError.js";
import { forEachReference } from "../Protocol/Values.js";
import type { Limits } from "../Settings.js";
import { keyOf, type Ledger, type Part } from "./Part.js";

const REFERENCE_BYTES = 256;

/** A property that refers to other parts, whether the client has them or not. */
interface Holder {
  readonly part: Part;
  readonly property: Member;
  readonly targets: ReadonlySet<string>;
}

/** The parts of one epoch: which there are, which refer to which, and how much memory they hold. */
export class Registry implements Ledger, ArgumentScope {
  readonly manifest: Manifest;
  readonly limits: Limits;
  readonly changedParts: Part[] = [];
  readonly #parts = new Map<string, Part>();
  readonly #holdersIn = new Map<Part, Map<Member, Holder>>();
  readonly #holdersOf = new Map<string, Set<Holder>>();
  readonly #componentIds = new Map<string, number>();
  #bytes = 0;

  constructor(manifest: Manifest, limits: Limits) {
    this.manifest = manifest;
    this.limits = limits;
  }

  charge(bytes: number): void {
    this.#bytes += bytes;
    if (this.#bytes > this.limits.maxMirrorBytes) {
      throw overLimit(`mirrors of ${this.#bytes} bytes`, this.limits, "maxMirrorBytes");
    }
  }

  find(actor: bigint, component: number): Part | undefined {
    return this.#parts.get(keyOf(actor, component));
  }

  has(part: Part): boolean {
    return this.#parts.get(part.key) === part;
  }

  findComponentId(actor: string, name: string): number | undefined {
    return this.#componentIds.get(`${actor}/${name}`);
  }

  resolve(actor: bigint, component: number): Value {
    const part = this.find(actor, component);
    if (!part) return null;
    return component === 0 ? part.actorId : { actor: part.actorId, component: part.name };
  }

  add(part: Part): void {
    this.#parts.set(part.key, part);
    if (part.component !== 0) this.#componentIds.set(`${part.actorId}/${part.name}`, part.component);
    this.#touchHoldersOf(part);
  }

  remove(part: Part): void {
    for (const holder of this.#holdersIn.get(part)?.values() ?? []) this.#untrack(holder);
    this.#holdersIn.delete(part);
    this.#parts.delete(part.key);
    this.#componentIds.delete(`${part.actorId}/${part.name}`);
    this.#touchHoldersOf(part);
    part.release();
  }

  /** Takes note of what a property refers to now. */
  track(part: Part, property: Member): void {
    const holders = this.#holdersIn.get(part) ?? new Map<Member, Holder>();
    const old = holders.get(property);
    if (old) this.#untrack(old);

    const targets = new Set<string>();
    forEachReference(property.type, part.fields, property.firstField, (actor, id) => targets.add(keyOf(actor, id)));
    part.charge(targets.size * REFERENCE_BYTES);
    const holder = { part, property, targets };
    this.#holdersIn.set(part, holders.set(property, holder));
    for (const key of targets) this.#holdersOf.set(key, (this.#holdersOf.get(key) ?? new Set<Holder>()).add(holder));
  }

  #untrack(holder: Holder): void {
    holder.part.charge(-holder.targets.size * REFERENCE_BYTES);
    for (const key of holder.targets) {
      const holders = this.#holdersOf.get(key);
      holders?.delete(holder);
      if (holders?.size === 0) this.#holdersOf.delete(key);
    }
  }

  #touchHoldersOf(target: Part): void {
    for (const { part, property } of this.#holdersOf.get(target.key) ?? []) part.touch(property);
  }
}
