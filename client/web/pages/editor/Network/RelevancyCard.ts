import type { Player, Relevancy } from "../Api/Types.js";
import { type Editor, summaryOf } from "../Editor.js";
import { el, setText } from "../Ui/Dom.js";
import { actorChoice, matching, MAX_CHOICES, openPicker } from "../Ui/Picker.js";
import { formatDistance } from "../Ui/Text.js";
import type { Watched } from "../Watched.js";
import { card } from "./Table.js";

const DECIDED_BY_DISTANCE = ["near", "hysteresis", "too_far"];

/** A line from the player outwards: where an actor comes into view, where it leaves, and where this one is. */
class Range {
  private readonly caption = el("div", "hint");
  readonly element = el("div", "range", el("div", "track", el("span", "marker")), this.caption);

  show({ reason, distance, cull_distance: cull, leave_distance: leave }: Relevancy): void {
    this.element.hidden = true;
    if (!DECIDED_BY_DISTANCE.includes(reason) || distance === null || cull === null || leave === null) return;
    this.element.hidden = false;
    const length = 1.15 * Math.max(distance, leave, 1);
    for (const [name, value] of Object.entries({ distance, cull, leave })) {
      this.element.style.setProperty(`--${name}`, `${(100 * value) / length}%`);
    }
    const limits = `enters at ${formatDistance(cull)} · leaves at ${formatDistance(leave)}`;
    setText(this.caption, `${formatDistance(distance)} away · ${limits}`);
  }
}

/** Says why the chosen player has the selected actor, or has not. */
export function relevancyCard(editor: Editor, player: Watched<Player | undefined>): HTMLElement {
  const { api } = editor;
  const actorButton = el("button", { className: "chooser", ariaLabel: "Actor", onclick: pickActor });
  const playerButton = el("button", { className: "chooser", ariaLabel: "Player", onclick: pickPlayer });
  const verdict = el("strong", { className: "verdict", role: "status" });
  const explanation = el("p");
  const range = new Range();
  let isRefused = false;

  function pickActor(): void {
    openPicker({
      title: "Choose an actor",
      find: async (search) => (await api.actors({ search, limit: MAX_CHOICES + 1 })).actors.map(actorChoice),
      accept: async ({ value }) => editor.selectActor(summaryOf(await api.actor(value))),
    });
  }

  function pickPlayer(): void {
    let players: Promise<{ players: Player[] }> | undefined;
    const load = async () => (await (players ??= api.players())).players;
    openPicker({
      title: "Choose a player",
      find: async (search) =>
        matching(
          (await load()).map(({ id, name, address }) => ({ value: id, label: name, note: address })),
          search,
        ),
      accept: async ({ value }) => (player.value = (await load()).find(({ id }) => id === value)),
    });
  }

  function showMessage(message: string): void {
    verdict.hidden = range.element.hidden = true;
    setText(explanation, message);
  }

  const poller = editor.poll({
    page: "Network",
    restMs: 250,
    load: () =>
      editor.selectedId && player.value && !isRefused ? api.relevancy(editor.selectedId, player.value.id) : undefined,
    show: (relevancy) => {
      verdict.hidden = false;
      verdict.classList.toggle("yes", relevancy.relevant);
      setText(verdict, `${relevancy.relevant ? "Relevant" : "Not relevant"}${relevancy.dormant ? ", dormant" : ""}`);
      setText(explanation, relevancy.explanation);
      range.show(relevancy);
    },
    refused: ({ status, message }) => {
      isRefused = status === 404;
      showMessage(message);
    },
  });

  function restart(): void {
    isRefused = false;
    setText(playerButton, player.value?.name ?? "a player…");
    showMessage(
      editor.selectedId && player.value ? "" : "Choose both to learn why the player gets the actor, or does not.",
    );
    poller.refresh();
  }
  editor.selection.watch(restart);
  player.watch(restart);
  editor.selectedActor.watch((actor) => setText(actorButton, actor?.name ?? "an actor…"));

  const question = el("div", "question", "Is", actorButton, "relevant to", playerButton);
  return card("relevancy", "Relevancy", "", el("div", "answer", question, verdict, explanation, range.element));
}
