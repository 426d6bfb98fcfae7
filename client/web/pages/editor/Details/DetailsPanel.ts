import type { RequestError } from "../Api/Link.js";
import type { ActorDetails, Details } from "../Api/Types.js";
import { type Editor, summaryOf } from "../Editor.js";
import { iconButton } from "../Ui/Buttons.js";
import { colourOf, swatch } from "../Ui/Colours.js";
import { openDialog } from "../Ui/Dialog.js";
import { el, searchBox } from "../Ui/Dom.js";
import { isActor, Sheet } from "./Sheet.js";

/** What the rows are made from. It changes when a Blueprint is reloaded. */
function shapeOf({ properties, functions }: Details): string {
  return JSON.stringify([properties.map((property) => ({ ...property, value: null })), functions]);
}

/** Follows the selected actor or class. */
export class DetailsPanel {
  readonly element: HTMLElement;
  private readonly header = el("header");
  private readonly notice = el("p", { className: "notice", role: "status" });
  private readonly search = searchBox("Filter properties", (text) => this.sheet?.filter(text));
  private readonly body = el("div", "list");
  private sheet: Sheet | undefined;
  private shape = "";
  private isGone = false;

  constructor(
    private readonly editor: Editor,
    private readonly onLocate: () => void,
  ) {
    const prompt = el("p", "prompt", "Select an actor to see and edit its properties, or a class for its defaults.");
    const parts = [prompt, this.header, this.notice, el("div", "filters", this.search), this.body];
    this.element = el("aside", { className: "details panel", ariaLabel: "Details" }, ...parts);

    const poller = editor.poll({
      page: "World",
      restMs: 200,
      load: () => this.load(),
      show: (details) => this.show(details),
      refused: (error) => this.showRefusal(error),
    });
    editor.selection.watch((subject) => {
      this.sheet = undefined;
      this.isGone = false;
      this.element.classList.toggle("empty", !subject);
      this.notice.hidden = true;
      // The old rows stay until the new ones come, which spares a flash. They must not be edited meanwhile.
      this.body.inert = this.header.inert = true;
      if (!subject) this.clear();
      poller.refresh();
    });
    // The header says whether the class has a file.
    editor.classes.watch(() => {
      if (editor.selection.value?.kind === "class") this.shape = "";
    });
    addEventListener("keydown", ({ key, target }) => {
      const isInWorld = target instanceof Element && target.matches(".map canvas, .sidebar .list");
      const actor = editor.selectedActor.value;
      if (key === "Delete" && isInWorld && actor) this.confirmDestroy(actor);
    });
  }

  private load(): Promise<Details> | undefined {
    const subject = this.editor.selection.value;
    if (!subject || this.isGone) return undefined;
    return subject.kind === "actor" ? this.editor.api.actor(subject.key) : this.editor.api.defaults(subject.key);
  }

  private show(details: Details): void {
    const subject = this.editor.selection.value;
    if (!subject) return;
    if (!this.sheet || this.shape !== shapeOf(details)) {
      this.shape = shapeOf(details);
      this.sheet = new Sheet(this.editor, subject, details);
      this.sheet.filter(this.search.value.trim());
      this.showHeader(details);
      this.body.replaceChildren(this.sheet.element);
      this.body.inert = this.header.inert = false;
    }
    this.notice.hidden = true;
    this.sheet.show(details);
    if (isActor(details)) this.editor.selectedActor.value = summaryOf(details);
  }

  private showRefusal({ status, message }: RequestError): void {
    this.isGone = status === 404;
    this.notice.hidden = false;
    this.notice.textContent = this.isGone && this.editor.selectedId ? "This actor has gone from the world." : message;
    if (!this.sheet) this.clear();
    if (!this.isGone) return;
    this.editor.selectedActor.value = undefined;
    this.element.querySelector(".actions")?.remove();
    this.sheet?.freeze();
  }

  private clear(): void {
    this.header.replaceChildren();
    this.body.replaceChildren();
  }

  private showHeader(details: Details): void {
    const title = el("div", "title", swatch(colourOf(details.class)));
    const facts = el("div", "facts");
    if (isActor(details)) {
      const locate = iconButton("target", "Show on the map (F)", this.onLocate);
      const network = iconButton("signal", "Explain its relevancy", () => (this.editor.page.value = "Network"));
      const destroy = iconButton("trash", "Destroy", () => this.confirmDestroy(details));
      const onclick = () => this.editor.select({ kind: "class", key: details.class });
      title.append(el("h2", {}, details.name), el("div", "actions", locate, network, destroy));
      facts.append(el("button", { className: "link", tip: "Edit the class's defaults", onclick }, details.class));
      facts.append(
        el("span", {}, details.placed ? "placed" : "spawned by the game"),
        el("span", { tip: "Its id" }, details.id),
      );
    } else {
      title.append(el("h2", {}, details.class));
      const isWritten = this.editor.classes.value.find(details.class)?.writes_file;
      facts.append(
        "Class defaults. An edit also reaches the actors that still have the old value, and ",
        isWritten ? `is written to ${details.class.slice(1)}.lua.` : "lasts until the server stops.",
      );
    }
    this.header.replaceChildren(title, facts, el("p", "hint", details.tooltip));
  }

  private confirmDestroy({ id, name }: Pick<ActorDetails, "id" | "name">): void {
    const { editor } = this;
    const run = () =>
      editor.change(async () => {
        await editor.api.destroy(id);
        editor.select(undefined);
      });
    const warning = el("p", {}, el("b", {}, name), " will go from the running world. This cannot be undone.");
    openDialog("Destroy this actor?", [warning], [{ label: "Destroy", isDangerous: true, run }]);
  }
}
