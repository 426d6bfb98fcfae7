import type { Field, Value, ValueType } from "../Api/Types.js";
import type { Feedback } from "./Feedback.js";

/** What widgets need to know of the world around their values. */
export interface Scope {
  membersOf(struct: string): Field[];
  nameOf(reference: string): string;
  pick(kind: "class" | "object", base: string, accept: (value: string) => void): void;
  open(kind: "class" | "object", value: string): void;
}

/**
 * What is to change in a value, as the server's edits say it. It is worked out only when its turn comes, so that it
 * builds on the edits before it.
 */
export type Patch = () => Value;

/** A place that holds a value: a property, a member, an element or an argument. */
export interface Slot extends Field {
  label: string;
  /** The labels from the property down to here, which name the input for a screen reader. */
  path: string;
  depth: number;
  scope: Scope;
  /** Resolves once the new value has been shown, and rejects with the reason for a refusal. */
  commit: (patch: Patch) => Promise<void>;
}

export interface View {
  element: HTMLElement;
  show(value: Value): void;
}

/** The part of a row to the right of its label. */
export interface Widget extends View {
  /** Rows that unfold below it. They are made when they are first seen. */
  unfold?: () => View;
}

/** What a row lends its widget. */
export interface Host {
  feedback: Feedback;
  makeRow: (slot: Slot, ...tools: HTMLElement[]) => View;
  unfold: () => void;
}

/** A part of the slot's value. Clamps and being read-only pass down to it. */
export function partOf(
  slot: Slot,
  label: string,
  part: Partial<Field> & { type: ValueType },
  wrap: (patch: Value) => Value,
): Slot {
  const mins = [slot.min, part.min].filter((bound) => bound !== undefined);
  const maxes = [slot.max, part.max].filter((bound) => bound !== undefined);
  return {
    name: "",
    ...part,
    label,
    path: `${slot.path} ${label}`,
    depth: slot.depth + 1,
    scope: slot.scope,
    editable: slot.editable && part.editable !== false,
    min: mins.length > 0 ? Math.max(...mins) : undefined,
    max: maxes.length > 0 ? Math.min(...maxes) : undefined,
    commit: (patch) => slot.commit(() => wrap(patch())),
  };
}
