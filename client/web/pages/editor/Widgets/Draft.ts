import type { Value } from "../Api/Types.js";
import { applyPatch, zeroOf } from "./Values.js";
import type { Slot, View } from "./Widget.js";

/** A value that is made up here before it is sent: an argument, or a new key. */
export class Draft {
  readonly element: HTMLElement;
  private value: Value;

  constructor(
    private readonly slot: Omit<Slot, "commit">,
    makeRow: (slot: Slot) => View,
  ) {
    const row = makeRow({
      ...slot,
      commit: (patch) => {
        this.value = applyPatch(slot.type, this.value, patch(), slot.scope);
        row.show(this.value);
        return Promise.resolve();
      },
    });
    this.element = row.element;
    this.value = zeroOf(slot, slot.scope);
    row.show(this.value);
  }

  /** Throws while a field holds text that could not be read, so that its earlier value is not sent in its place. */
  read(): Value {
    if (this.element.querySelector("[aria-invalid]")) throw new Error(`${this.slot.label} is not valid`);
    return this.value;
  }
}
