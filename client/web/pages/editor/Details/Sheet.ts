import type { ActorDetails, Details, Field, Members, Reflected } from "../Api/Types.js";
import type { Editor, Subject } from "../Editor.js";
import { el } from "../Ui/Dom.js";
import { hasWords } from "../Ui/Text.js";
import { complain } from "../Ui/Toasts.js";
import { makeRow } from "../Widgets/Row.js";
import type { View } from "../Widgets/Widget.js";
import { Categories, section, type Target } from "./Sections.js";
import { WorldScope } from "./WorldScope.js";

const PLACEMENT = [
  { name: "location", editable: true, type: { kind: "struct", name: "FVector" }, tooltip: "In centimetres." },
  { name: "rotation", editable: true, type: { kind: "struct", name: "FRotator" }, tooltip: "In degrees." },
  { name: "scale", editable: true, type: { kind: "struct", name: "FVector" } },
  { name: "owner", editable: false, type: { kind: "object", name: "AActor*", class: "AActor" } },
] as const satisfies Field[];

export function isActor(details: Details): details is ActorDetails {
  return "location" in details;
}

/** All the rows of one actor or class. They are made once and then only given values, which keeps focus and typing. */
export class Sheet {
  readonly element = el("fieldset", "sheet");
  private readonly scope: WorldScope;
  private readonly placement = new Map<(typeof PLACEMENT)[number]["name"], View>();
  private readonly own: Categories;
  private readonly components = new Map<string, { element: HTMLElement; categories: Categories }>();
  private search = "";

  constructor(
    private readonly editor: Editor,
    private readonly subject: Subject,
    details: Details,
  ) {
    const actorId = subject.kind === "actor" ? subject.key : undefined;
    this.scope = new WorldScope(editor, details, actorId, (name) => this.showComponent(name));
    if (isActor(details)) this.element.append(section("category", "Transform", [], ...this.makePlacement()));
    this.own = new Categories(details, this.targetOf());
    this.element.append(...this.own.elements);
  }

  show(details: Details): void {
    this.scope.details = details;
    if (isActor(details)) {
      for (const [name, row] of this.placement) row.show(details[name]);
      this.placement.get("owner")?.element.classList.toggle("absent", details.owner === "None");
    }
    this.own.show(details);

    const present = new Map(details.components.map((each) => [`${each.class} ${each.name}`, each]));
    for (const [key, { element }] of this.components) {
      if (present.has(key)) continue;
      element.remove();
      this.components.delete(key);
    }
    for (const [key, component] of present) {
      (this.components.get(key) ?? this.addComponent(key, component)).categories.show(component);
    }
  }

  /** The last values stay to be read. */
  freeze(): void {
    this.element.disabled = true;
  }

  /** Leaves the rows in whose name, category and component all the words are found, and unfolds the way to them. */
  filter(search: string): void {
    this.search = search;
    const visit = (parent: Element, above: string): boolean =>
      [...parent.querySelectorAll<HTMLElement>(":scope > [data-words]")]
        .map((child) => {
          const words = `${above} ${child.dataset.words ?? ""}`;
          child.hidden = !visit(child, words) && !hasWords(words, search);
          if (child instanceof HTMLDetailsElement && search !== "") child.open = true;
          return !child.hidden;
        })
        .includes(true);
    visit(this.element, "");
  }

  private makePlacement(): HTMLElement[] {
    return PLACEMENT.map((field) => {
      const label = field.name.charAt(0).toUpperCase() + field.name.slice(1);
      const slot = { ...field, name: "", label, path: label, depth: 0, scope: this.scope };
      const row = makeRow({ ...slot, commit: (patch) => this.edit(() => ({ [field.name]: patch() })) });
      row.element.dataset.words = label;
      this.placement.set(field.name, row);
      return row.element;
    });
  }

  private addComponent(key: string, component: Reflected & { name: string }): { categories: Categories } {
    const categories = new Categories(component, this.targetOf(component.name));
    const note = el("span", { className: "note", tip: component.tooltip }, component.class);
    const element = section("component", component.name, [note], ...categories.elements);
    this.components.set(key, { element, categories });
    this.element.append(element);
    this.filter(this.search);
    return { categories };
  }

  private showComponent(name: string): void {
    const sections = [...this.components.values()].map(({ element }) => element);
    sections.find((element) => element.ariaLabel === name)?.scrollIntoView({ behavior: "smooth" });
  }

  private targetOf(component?: string): Target {
    const { editor, subject, scope } = this;
    const wrap = (values: Members): Members =>
      component ? { components: { [component]: values } } : { properties: values };
    const call: Target["call"] = async (name, values) => {
      const request = { function: name, arguments: values, ...(component && { component }) };
      const answer = await editor.change(() => editor.api.call(subject.key, request));
      scope.learn(answer.names);
      return answer;
    };
    return {
      scope,
      edit: (property, patch) => this.edit(() => wrap({ [property]: patch() })),
      call: subject.kind === "actor" ? call : undefined,
    };
  }

  private edit(body: () => Members): Promise<void> {
    const { editActor, editDefaults } = this.editor.api;
    const send = this.subject.kind === "actor" ? editActor : editDefaults;
    return this.editor.change(async () => {
      try {
        this.show(await send(this.subject.key, body()));
      } catch (error) {
        // Clicking on another actor sends what was typed, and takes away the row that would show a refusal.
        if (!this.element.isConnected) complain(error);
        throw error;
      }
    });
  }
}
