import { Api } from "./Api/Api.js";
import { Link } from "./Api/Link.js";
import { type Poll, Poller } from "./Api/Poller.js";
import type { ActorDetails, ActorSummary, Filter, Status } from "./Api/Types.js";
import { ClassTree } from "./ClassTree.js";
import { complain } from "./Ui/Toasts.js";
import { Watched } from "./Watched.js";

/** What the details panel is about: an actor by its id, or a class's defaults by its name. */
export interface Subject {
  kind: "actor" | "class";
  key: string;
}

export function summaryOf({ id, name, class: className, location, rotation }: ActorDetails): ActorSummary {
  return { id, name, class: className, x: location.X, y: location.Y, yaw: rotation.Yaw };
}

/** What the panels share. They know this, and not each other. */
export class Editor {
  readonly link = new Link();
  readonly api = new Api(this.link);
  readonly page = new Watched<"World" | "Network">("World");
  readonly status = new Watched<Status | undefined>(undefined);
  readonly classes = new Watched(new ClassTree([]));
  readonly filter = new Watched<Filter>({ search: "", class: "" });
  readonly selection = new Watched<Subject | undefined>(undefined);
  /** The selected actor as it was last seen, while it exists. */
  readonly selectedActor = new Watched<ActorSummary | undefined>(undefined);

  private readonly pollers: { refresh(): void }[] = [];
  private changes: Promise<unknown> = Promise.resolve();

  constructor() {
    this.poll({ restMs: 250, load: this.api.status, show: (status) => (this.status.value = status) });

    let knownClasses = "";
    this.poll({
      restMs: 1000,
      load: this.api.classes,
      show: ({ classes }) => {
        const text = JSON.stringify(classes);
        if (text !== knownClasses) this.classes.value = new ClassTree(classes);
        knownClasses = text;
      },
    });

    this.page.watch(() => this.refresh());
    this.link.state.watch((state) => {
      if (state === "connecting") this.refresh();
    });
    document.addEventListener("visibilitychange", () => this.refresh());
  }

  get selectedId(): string | undefined {
    return this.selection.value?.kind === "actor" ? this.selection.value.key : undefined;
  }

  select(subject: Subject | undefined, seen?: ActorSummary): void {
    const current = this.selection.value;
    if (subject?.kind === current?.kind && subject?.key === current?.key) return;
    this.selectedActor.value = seen;
    this.selection.value = subject;
  }

  selectActor(actor: ActorSummary): void {
    this.select({ kind: "actor", key: actor.id }, actor);
  }

  /** Polls while there is a token and somebody can see the answers, so a tab in the background costs the server nothing. */
  poll<T>(poll: Omit<Poll<T>, "refused"> & Partial<Poll<T>> & { page?: "World" | "Network" }): Poller<T> {
    const isWanted = () => this.link.isOpen && !document.hidden && (!poll.page || poll.page === this.page.value);
    const poller = new Poller({ refused: complain, ...poll, load: () => (isWanted() ? poll.load() : undefined) });
    this.pollers.push(poller);
    poller.hurry();
    return poller;
  }

  /** Changes run one at a time, in the user's order. After each, no answer from before it is shown. */
  change<T>(request: () => Promise<T>): Promise<T> {
    const outcome = this.changes.then(request).finally(() => this.refresh());
    this.changes = outcome.catch(() => undefined);
    return outcome;
  }

  private refresh(): void {
    for (const poller of this.pollers) poller.refresh();
  }
}
