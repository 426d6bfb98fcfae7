import { el, setText } from "../Ui/Dom.js";
import { formatCount } from "../Ui/Text.js";

const MAX_ROWS = 100;

export interface Line {
  key: string;
  cells: string[];
  /** Orders the lines, and is the length of the bar behind each. */
  weight: number;
  colour: string;
}

/** The heaviest lines, each on a bar. The first columns hold text, and the rest figures. */
export class Table {
  readonly element: HTMLElement;
  private readonly body = el("tbody");
  private readonly end = el("p", "hint");

  constructor(
    label: string,
    private readonly columns: { text: string[]; figures: string[] },
    private readonly ifEmpty: string,
    onChoose?: (key: string) => void,
  ) {
    const head = el("thead", {}, this.makeRow("th", [...columns.text, ...columns.figures]));
    this.element = el("div", "table", el("table", { ariaLabel: label }, head, this.body), this.end);
    this.body.classList.toggle("choosable", !!onChoose);
    this.body.onmousedown = ({ target }) => {
      const key = target instanceof Element && target.closest("tr")?.dataset.key;
      if (key) onChoose?.(key);
    };
  }

  show(lines: Line[], chosen?: string): void {
    const shown = lines.toSorted((a, b) => b.weight - a.weight).slice(0, MAX_ROWS);
    const heaviest = Math.max(shown[0]?.weight ?? 0, Number.MIN_VALUE);
    while (this.body.rows.length > shown.length) this.body.deleteRow(-1);
    for (const [index, { key, cells, weight, colour }] of shown.entries()) {
      const row = this.body.rows[index] ?? this.body.appendChild(this.makeRow("td", cells));
      for (const [column, cell] of [...row.cells].entries()) setText(cell, cells[column] ?? "");
      row.dataset.key = key;
      row.classList.toggle("chosen", key === chosen);
      row.style.setProperty("--share", `${(100 * weight) / heaviest}%`);
      row.style.setProperty("--colour", colour);
    }
    const rest = lines.length - shown.length;
    setText(this.end, lines.length === 0 ? this.ifEmpty : rest > 0 ? `and ${formatCount(rest)} more` : "");
  }

  private makeRow(tag: "th" | "td", cells: string[]): HTMLTableRowElement {
    return el("tr", {}, ...cells.map((text, index) => el(tag, index < this.columns.text.length ? "" : "figure", text)));
  }
}

export function card(className: string, title: string, note: Node | string, ...body: Node[]): HTMLElement {
  const header = el("header", {}, el("h2", {}, title), el("span", "note", note));
  return el("section", { className: `card ${className}`, ariaLabel: title }, header, ...body);
}
