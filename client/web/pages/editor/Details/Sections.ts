import type { CallResult, Members, Reflected } from "../Api/Types.js";
import { icon } from "../Ui/Buttons.js";
import { el } from "../Ui/Dom.js";
import { displayName } from "../Ui/Text.js";
import { makeRow } from "../Widgets/Row.js";
import type { Patch, Scope, View } from "../Widgets/Widget.js";
import { functionRow } from "./FunctionRow.js";

/** Every actor or component has these, so they come after the game's own categories, and start folded. */
const STOCK_CATEGORIES = ["Tags", "Actor", "Replication"];

/** By title, so that a category stays as the user left it from one actor to the next. */
const folded = new Set(STOCK_CATEGORIES);

/** The way to one object on the server. */
export interface Target {
  scope: Scope;
  edit: (property: string, patch: Patch) => Promise<void>;
  /** Absent for a class's defaults. */
  call?: (name: string, values: Members) => Promise<CallResult>;
}

/** A group of rows that folds. The panel's filter looks for its words in `data-words`. */
export function section(className: string, title: string, heading: Node[], ...rows: HTMLElement[]): HTMLElement {
  const summary = el("summary", {}, icon("chevron"), el("span", {}, title), ...heading);
  const element = el("details", { className, open: !folded.has(title), ariaLabel: title }, summary, ...rows);
  summary.onclick = () => (element.open ? folded.add(title) : folded.delete(title));
  element.dataset.words = title;
  return element;
}

/** The properties and functions of one object, by category. */
export class Categories {
  readonly elements: HTMLElement[];
  private readonly rows = new Map<string, View>();

  constructor({ properties, functions }: Reflected, { scope, edit, call }: Target) {
    const groups = new Map<string, HTMLElement[]>();
    const add = (about: { name: string; category: string; meta?: Record<string, string> }, row: HTMLElement) => {
      row.dataset.words = `${about.name} ${displayName(about)}`;
      groups.set(about.category, [...(groups.get(about.category) ?? []), row]);
    };

    for (const property of properties) {
      const label = displayName(property);
      const row = makeRow({
        ...property,
        label,
        path: label,
        depth: 0,
        scope,
        commit: (patch) => edit(property.name, patch),
      });
      this.rows.set(property.name, row);
      add(property, row.element);
    }
    if (call) {
      for (const each of functions)
        add(
          each,
          functionRow(each, scope, (values) => call(each.name, values)),
        );
    }

    this.elements = [...groups]
      .sort(([a], [b]) => STOCK_CATEGORIES.indexOf(a) - STOCK_CATEGORIES.indexOf(b))
      .map(([category, rows]) => section("category", category.replaceAll("|", " › "), [], ...rows));
  }

  show({ properties }: Reflected): void {
    for (const { name, value } of properties) this.rows.get(name)?.show(value);
  }
}
