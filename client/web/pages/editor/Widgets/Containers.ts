import type { Value, ValueType } from "../Api/Types.js";
import { button, iconButton } from "../Ui/Buttons.js";
import { el, setText } from "../Ui/Dom.js";
import { countOf } from "../Ui/Text.js";
import { Draft } from "./Draft.js";
import { asList, asMembers, summarise, zeroOf } from "./Values.js";
import { type Host, partOf, type Slot, type View, type Widget } from "./Widget.js";

const ROWS_AT_A_TIME = 50;

type ContainerType = Extract<ValueType, { kind: "array" | "set" | "map" }>;

/** An array, a set or a map. The server replaces one whole, so each patch lists the elements that stay. */
export class ContainerWidget implements Widget {
  readonly element: HTMLElement;
  private readonly summary = el("span", "summary");
  private readonly list = el("div", "rows");
  private readonly adder = el("div", "rows");
  private readonly more = button("Show more", () => this.showMore());
  private readonly rows: { label: string; view: View }[] = [];
  private readonly canResize: boolean;
  private elements: Value[] = [];
  private limit = ROWS_AT_A_TIME;

  constructor(
    private readonly slot: Slot,
    private readonly host: Host,
    private readonly type: ContainerType,
  ) {
    this.canResize = slot.editable && slot.meta?.EditFixedSize === undefined;
    this.element = el("div", "value", this.summary);
    this.more.className = "more";
    if (this.canResize) this.element.append(iconButton("plus", `Add to ${slot.path}`, () => this.add()));
  }

  show(value: Value): void {
    this.elements = asList(value);
    setText(this.summary, countOf(this.elements.length, this.type.kind === "map" ? "pair" : "element"));
  }

  unfold(): View {
    return { element: el("div", "rows", this.list, this.more, this.adder), show: () => this.showRows() };
  }

  /** A patch of a struct or a pair starts from the old one, which spares the members that the editor cannot see. */
  private get hasMembers(): boolean {
    return this.type.kind === "map" || this.type.element.kind === "struct";
  }

  /** By index, so that one which the server would refuse, such as NaN, does not keep the others from being edited. */
  private get kept(): Value[] {
    return this.elements.map((_, index) => ({ $from: index }));
  }

  private change(patch: () => Value): Promise<boolean> {
    return this.host.feedback.attempt(() => this.slot.commit(patch));
  }

  private add(): void {
    const { slot, type } = this;
    this.host.unfold();
    // The server gives a struct's members the defaults that C++ has for them.
    const held = type.kind === "map" ? type.value : type.element;
    const fresh = held.kind === "struct" ? {} : zeroOf({ ...slot, type: held }, slot.scope);
    if (type.kind === "array") {
      void this.change(() => [...this.kept, fresh]);
      return;
    }
    // Keys have to differ, so a new one is typed before it is added.
    const isMap = type.kind === "map";
    const key = partOf(
      slot,
      isMap ? "New key" : "New element",
      { type: isMap ? type.key : type.element },
      (patch) => patch,
    );
    const close = () => this.adder.replaceChildren();
    const confirm = button("Add", async () => {
      if (await this.change(() => [...this.kept, isMap ? { Key: draft.read(), Value: fresh } : draft.read()])) close();
    });
    const draft = new Draft(key, (each) => this.host.makeRow(each, confirm, iconButton("close", "Cancel", close)));
    this.adder.replaceChildren(draft.element);
    draft.element.querySelector<HTMLElement>("input, textarea, select")?.focus();
  }

  private showMore(): void {
    this.limit += ROWS_AT_A_TIME;
    this.showRows();
  }

  private showRows(): void {
    const { type } = this;
    const shown = this.elements.slice(0, this.limit);
    const labels = shown.map((_, index) => this.labelAt(index));
    const unused = this.rows.splice(0);
    for (const label of labels) {
      const found = unused.findIndex((row) => row.label === label);
      this.rows.push((found >= 0 ? unused.splice(found, 1)[0] : undefined) ?? { label, view: this.makeRow(label) });
    }
    for (const { view } of unused) view.element.remove();
    for (const [index, { view }] of this.rows.entries()) {
      const occupant = this.list.children.item(index);
      if (occupant !== view.element) this.list.insertBefore(view.element, occupant);
      view.show((type.kind === "map" ? asMembers(shown[index]).Value : shown[index]) ?? null);
    }
    this.more.hidden = shown.length === this.elements.length;
  }

  private labelAt(index: number): string {
    const { type } = this;
    return type.kind === "map"
      ? summarise(type.key, asMembers(this.elements[index]).Key, this.slot.scope)
      : String(index);
  }

  /** A map's row follows its key, wherever the game moves that pair to. */
  private makeRow(label: string): View {
    const { slot, type } = this;
    const findIndex = () => {
      const index = this.rows.findIndex((row) => row.view === view);
      if (index < 0) throw new Error("That element has gone.");
      return index;
    };
    const replace = (patch: Value) => {
      const $from = findIndex();
      const members = type.kind === "map" ? { Value: patch } : asMembers(patch);
      return this.kept.with($from, this.hasMembers ? { $from, ...members } : patch);
    };
    const part = partOf(slot, label, { type: type.kind === "map" ? type.value : type.element }, replace);
    const remove = () => this.change(() => this.kept.toSpliced(findIndex(), 1));
    const view: View = this.host.makeRow(
      part,
      ...(this.canResize ? [iconButton("close", `Remove ${part.path}`, remove)] : []),
    );
    return view;
  }
}
