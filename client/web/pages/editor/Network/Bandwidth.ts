import type { Player } from "../Api/Types.js";
import type { Editor } from "../Editor.js";
import { colourOf } from "../Ui/Colours.js";
import { el, setText } from "../Ui/Dom.js";
import { formatBytes } from "../Ui/Text.js";
import type { Watched } from "../Watched.js";
import { Rates } from "./Rates.js";
import { card, type Line, Table } from "./Table.js";

const REST_MS = 1000;

const formatRate = (bytesPerSecond: number) => `${formatBytes(bytesPerSecond)}/s`;

/** The cards of what each class, and each of its properties, costs on the wire. */
export function trafficCards(editor: Editor): HTMLElement[] {
  const figures = ["Now", "In all"];
  const nothing = "Nothing has been sent yet.";
  const byClass = new Table("Bandwidth by class", { text: ["Class"], figures }, nothing);
  const byProperty = new Table("Bandwidth by property", { text: ["Class", "Property"], figures }, nothing);
  const rates = new Rates();

  const line = (names: [string, ...string[]], rate: number, bytes: number): Line => ({
    key: names.join("."),
    cells: [...names, formatRate(rate), formatBytes(bytes)],
    weight: rate,
    colour: colourOf(names[0]),
  });

  editor.poll({
    page: "Network",
    restMs: REST_MS,
    load: editor.api.traffic,
    show: ({ traffic }) => {
      rates.add(new Map(traffic.map((each) => [`${each.class}.${each.property}`, each.bytes])));
      const classes = new Map<string, { rate: number; bytes: number }>();
      const properties = traffic.map(({ class: name, property, bytes }) => {
        const rate = rates.of(`${name}.${property}`);
        const before = classes.get(name) ?? { rate: 0, bytes: 0 };
        classes.set(name, { rate: before.rate + rate, bytes: before.bytes + bytes });
        return line([name, property], rate, bytes);
      });
      byProperty.show(properties);
      byClass.show([...classes].map(([name, { rate, bytes }]) => line([name], rate, bytes)));
    },
  });
  return [
    card("classes", "By class", "values, without their packets", byClass.element),
    card("properties", "By property", "", byProperty.element),
  ];
}

/** The card of each player's link. Clicking on one makes it the chosen player. */
export function connectionsCard(editor: Editor, chosen: Watched<Player | undefined>): HTMLElement {
  const [sent, received] = [new Rates(), new Rates()];
  const note = el("span");
  let players: Player[] = [];
  const columns = { text: ["Player", "Address"], figures: ["Sent", "Received", "Round trip", "Loss"] };
  const table = new Table("Bandwidth by connection", columns, "Nobody is connected.", (id) => {
    chosen.value = players.find((player) => player.id === id);
  });

  const line = (player: Player): Line => ({
    key: player.id,
    cells: [
      player.name,
      player.connected ? player.address : "link down",
      formatRate(sent.of(player.id)),
      formatRate(received.of(player.id)),
      player.round_trip_ms === null ? "–" : `${Math.round(player.round_trip_ms)} ms`,
      `${((100 * player.packets_lost) / Math.max(player.packets_lost + player.packets_delivered, 1)).toFixed(1)}%`,
    ],
    weight: sent.of(player.id),
    colour: "var(--accent)",
  });

  function show(): void {
    const total = (rates: Rates) => formatRate(players.reduce((sum, { id }) => sum + rates.of(id), 0));
    table.show(players.map(line), chosen.value?.id);
    setText(note, `${total(sent)} sent, ${total(received)} received`);
  }

  editor.poll({
    page: "Network",
    restMs: REST_MS,
    load: editor.api.players,
    show: (answer) => {
      players = answer.players;
      sent.add(new Map(players.map((player) => [player.id, player.bytes_sent])));
      received.add(new Map(players.map((player) => [player.id, player.bytes_received])));
      chosen.value ??= players[0];
      show();
    },
  });
  chosen.watch(show);
  return card("connections", "By connection", note, table.element);
}
