import type { Details, Field } from "../Api/Types.js";
import type { Editor } from "../Editor.js";
import { actorChoice, type Choice, classChoice, matching, MAX_CHOICES, openPicker } from "../Ui/Picker.js";
import type { Scope } from "../Widgets/Widget.js";

const DEFAULTS_PREFIX = "Default__";
/** How many of the actors that a search finds have their components listed. Each takes a request. */
const MAX_OWNERS = 4;

const floats = (...names: string[]): Field[] =>
  names.map((name) => ({ name, editable: true, type: { kind: "float", name: "double" } }));
/** An actor's transform needs these, whether or not a property mentions them. */
const TRANSFORM_STRUCTS: Details["structs"] = {
  FVector: floats("X", "Y", "Z"),
  FRotator: floats("Pitch", "Yaw", "Roll"),
};

/** Names, finds and opens what the values of one actor or class refer to. */
export class WorldScope implements Scope {
  private readonly learned = new Map<string, string>();

  constructor(
    private readonly editor: Editor,
    public details: Details,
    private readonly actorId: string | undefined,
    private readonly showComponent: (name: string) => void,
  ) {}

  membersOf(struct: string): Field[] {
    return this.details.structs[struct] ?? TRANSFORM_STRUCTS[struct] ?? [];
  }

  nameOf(reference: string): string {
    return this.details.names[reference] ?? this.learned.get(reference) ?? reference;
  }

  /** For references that are not among the properties, such as a function's arguments and results. */
  learn(names: Record<string, string>): void {
    for (const [reference, name] of Object.entries(names)) this.learned.set(reference, name);
  }

  open(kind: "class" | "object", value: string): void {
    const [owner = value, component] = value.split(".");
    if (component && owner === (this.actorId ?? DEFAULTS_PREFIX + this.details.class)) this.showComponent(component);
    const isClass = kind === "class" || owner.startsWith(DEFAULTS_PREFIX);
    this.editor.select({ kind: isClass ? "class" : "actor", key: owner.replace(DEFAULTS_PREFIX, "") });
  }

  pick(kind: "class" | "object", base: string, accept: (value: string) => void): void {
    const classes = this.editor.classes.value.below(base).map(classChoice);
    const defaults = classes.map((each) => ({
      ...each,
      value: DEFAULTS_PREFIX + each.value,
      label: `${each.label} defaults`,
    }));
    openPicker({
      title: kind === "class" ? `Choose a class of ${base}` : `Choose an object of ${base}`,
      find: async (search) => [
        ...matching([{ value: "None", label: "None" }], search),
        ...(kind === "object" && this.actorId ? await this.findInWorld(base, search, this.actorId) : []),
        ...matching(kind === "class" ? classes : defaults, search),
      ],
      accept: ({ value, label }) => {
        this.learn({ [value]: label });
        accept(value);
      },
    });
  }

  /** Components are found by way of their actors: this one's at first, and then those that the search names. */
  private async findInWorld(base: string, search: string, self: string): Promise<Choice[]> {
    const { api } = this.editor;
    const classes = this.editor.classes.value;
    if (classes.isA(base, "AActor")) {
      return (await api.actors({ search, class: base, limit: MAX_CHOICES })).actors.map(actorChoice);
    }
    const { actors } = await api.actors({ search, limit: MAX_CHOICES });
    const ids = search === "" ? [self] : actors.slice(0, MAX_OWNERS).map(({ id }) => id);
    const owners = await Promise.all(ids.map(api.actor));
    const components = owners.flatMap(({ id, name, components }) =>
      components
        .filter((each) => classes.isA(each.class, base))
        .map((each) => ({
          value: `${id}.${each.name}`,
          label: `${name}.${each.name}`,
          note: each.class,
          className: each.class,
        })),
    );
    return [...components, ...actors.filter((actor) => classes.isA(actor.class, base)).map(actorChoice)];
  }
}
