import type { ActorPage, ActorSummary } from "../Api/Types.js";
import type { Editor } from "../Editor.js";
import { colourOf } from "../Ui/Colours.js";
import { el, searchBox, setOptions, setText } from "../Ui/Dom.js";
import { countOf, formatCount } from "../Ui/Text.js";

const ROW_HEIGHT = 24;
/** Rows that are fetched beyond each end of the view, so that ordinary scrolling finds them waiting. */
const SPARE_ROWS = 100;

class Row {
  private readonly swatch = el("span", "swatch");
  private readonly name = el("span", "name");
  private readonly note = el("span", "note");
  readonly element = el("div", { className: "item", role: "option" }, this.swatch, this.name, this.note);

  show(index: number, actor: ActorSummary | undefined, isSelected: boolean): void {
    this.element.style.top = `${index * ROW_HEIGHT}px`;
    this.element.ariaSelected = String(isSelected);
    this.swatch.style.background = actor ? colourOf(actor.class) : "var(--line)";
    setText(this.name, actor?.name ?? "");
    setText(this.note, actor?.class ?? "");
  }
}

/** The list of actors. The server searches it, and only the rows in view exist here, however many there are. */
export class Outliner {
  readonly element: HTMLElement;
  private readonly extent = el("div", "extent");
  private readonly list = el(
    "div",
    { className: "list", role: "listbox", ariaLabel: "Actors", tabIndex: 0 },
    this.extent,
  );
  private readonly classes = el("select", { ariaLabel: "Class" });
  private readonly count = el("footer");
  private readonly rows: Row[] = [];
  private loaded = { offset: 0, total: 0, actors: [] as ActorSummary[] };

  constructor(
    private readonly editor: Editor,
    onOpen: () => void,
  ) {
    const { filter } = editor;
    const search = searchBox("Search actors", (text) => (filter.value = { ...filter.value, search: text }));
    this.classes.onchange = () => (filter.value = { ...filter.value, class: this.classes.value });
    this.element = el("section", "panel", el("div", "filters", search, this.classes), this.list, this.count);

    const poller = editor.poll({
      page: "World",
      restMs: 500,
      load: () => this.load(),
      show: (page) => this.show(page),
    });
    filter.watch(() => {
      this.list.scrollTop = 0;
      poller.refresh();
    });
    editor.selection.watch(() => this.reveal(this.selectedIndex));

    const onViewChange = () => {
      this.render();
      const { first, end } = this.view;
      if (first < end && !(this.actorAt(first) && this.actorAt(end - 1))) poller.hurry();
    };
    this.list.onscroll = onViewChange;
    new ResizeObserver(onViewChange).observe(this.list);

    this.extent.onmousedown = ({ clientY }) =>
      this.selectAt(Math.floor((clientY - this.extent.getBoundingClientRect().top) / ROW_HEIGHT));
    this.extent.ondblclick = onOpen;
    this.list.onkeydown = (event) => {
      if (event.key === "Enter") onOpen();
      if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
      event.preventDefault();
      const index = this.selectedIndex;
      this.selectAt(index === undefined ? this.view.first : index + (event.key === "ArrowDown" ? 1 : -1));
    };
  }

  private get view(): { first: number; end: number } {
    const { scrollTop, clientHeight } = this.list;
    const end = Math.min(Math.ceil((scrollTop + clientHeight) / ROW_HEIGHT), this.loaded.total);
    return { first: Math.min(Math.floor(scrollTop / ROW_HEIGHT), end), end };
  }

  private get selectedIndex(): number | undefined {
    const index = this.loaded.actors.findIndex(({ id }) => id === this.editor.selectedId);
    return index < 0 ? undefined : this.loaded.offset + index;
  }

  private actorAt(index: number): ActorSummary | undefined {
    return this.loaded.actors[index - this.loaded.offset];
  }

  private selectAt(index: number): void {
    const actor = this.actorAt(index);
    if (actor) this.editor.selectActor(actor);
  }

  private reveal(index: number | undefined): void {
    if (index !== undefined) {
      const { scrollTop, clientHeight } = this.list;
      this.list.scrollTop = Math.min(index * ROW_HEIGHT, Math.max(scrollTop, (index + 1) * ROW_HEIGHT - clientHeight));
    }
    this.render();
  }

  private async load(): Promise<ActorPage & { offset: number }> {
    const offset = Math.max(0, this.view.first - SPARE_ROWS);
    const limit = Math.ceil(this.list.clientHeight / ROW_HEIGHT) + 2 * SPARE_ROWS;
    return { offset, ...(await this.editor.api.actors({ ...this.editor.filter.value, offset, limit })) };
  }

  private show(page: ActorPage & { offset: number }): void {
    const filter = this.editor.filter.value;
    this.loaded = page;
    this.extent.style.height = `${page.total * ROW_HEIGHT}px`;
    setText(this.count, countOf(page.total, filter.search || filter.class ? "matching actor" : "actor"));
    this.render();

    // An open menu must not change under the pointer.
    if (this.classes === document.activeElement) return;
    const options = new Map([["", "All classes"]]);
    for (const { name, count } of page.classes) options.set(name, `${name} (${formatCount(count)})`);
    if (!options.has(filter.class)) options.set(filter.class, filter.class);
    setOptions(this.classes, [...options]);
    this.classes.value = filter.class;
  }

  private render(): void {
    const { first, end } = this.view;
    const selected = this.selectedIndex;
    for (const row of this.rows.splice(end - first)) row.element.remove();
    for (let index = first; index < end; index++) {
      const row = (this.rows[index - first] ??= new Row());
      if (!row.element.parentNode) this.extent.append(row.element);
      row.show(index, this.actorAt(index), index === selected);
    }
  }
}
