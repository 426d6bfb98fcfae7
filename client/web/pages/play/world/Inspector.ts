import type { Mirror, Value } from "troupe-client";
import { button, element, setText } from "../Dom.js";

/** Past these, the panel says how much it has left out. */
const MAX_ELEMENTS = 20;
const MAX_CHARACTERS = 400;

const isList = (value: Value): value is readonly Value[] => Array.isArray(value);

function describe(value: Value | undefined): string {
  if (value === undefined || value === null) return "null";
  if (typeof value === "number") return String(Number(value.toFixed(3)));
  if (typeof value === "string") {
    const rest = value.length - MAX_CHARACTERS;
    return rest > 0 ? `"${value.slice(0, MAX_CHARACTERS)}" and ${rest} more` : `"${value}"`;
  }
  if (typeof value !== "object") return String(value);

  const count = isList(value) ? value.length : Object.keys(value).length;
  const parts = isList(value)
    ? value.slice(0, MAX_ELEMENTS).map(describe)
    : Object.entries(value)
        .slice(0, MAX_ELEMENTS)
        .map(([name, member]) => `${name}: ${describe(member)}`);
  if (count > parts.length) parts.push(`and ${count - parts.length} more`);
  return isList(value) ? `[${parts.join(", ")}]` : `{${parts.join(", ")}}`;
}

/** A name and its value, or a heading. */
type Line = readonly [name: string, value?: string];

function listLines(mirror: Mirror): Line[] {
  const { id, location, rotation, scale, owner, properties, components } = mirror;
  const list = (values: Readonly<Record<string, Value | undefined>>) =>
    Object.entries(values).map(([name, value]): Line => [name, describe(value)]);
  return [
    ...list({ Id: id, Location: { ...location }, Rotation: { ...rotation }, Scale: { ...scale }, Owner: owner }),
    ["Properties"],
    ...list(properties),
    ...[...components.values()].flatMap((part): Line[] => [
      [`${part.name} · ${part.className}`],
      ...list(part.properties),
    ]),
  ];
}

/** All that the client knows of one actor, as it changes. */
export class Inspector {
  readonly #title = element("h2");
  readonly #lines = element("dl");
  readonly root = element("aside", "inspector panel");

  constructor(onClose: () => void) {
    this.root.append(element("header", "", this.#title, button("Close", onClose)), this.#lines);
    this.root.ariaLabel = "Actor";
    this.root.hidden = true;
  }

  /** Rows are reused, so that the reader's selection and scrolling last. */
  show(mirror: Mirror | undefined, isGone: boolean): void {
    this.root.hidden = !mirror;
    if (!mirror) return;
    setText(this.#title, mirror.className + (isGone ? " (gone)" : ""));

    const lines = listLines(mirror);
    const rows = this.#lines.children;
    while (rows.length > lines.length) this.#lines.lastElementChild?.remove();
    lines.forEach(([name, value], index) => {
      const row = rows[index] ?? this.#lines.appendChild(element("div", "", element("dt"), element("dd")));
      row.classList.toggle("heading", value === undefined);
      row.childNodes.forEach((cell, column) => setText(cell, column === 0 ? name : (value ?? "")));
    });
  }
}
