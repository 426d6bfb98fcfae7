import type { Player } from "../Api/Types.js";
import type { Editor } from "../Editor.js";
import { el } from "../Ui/Dom.js";
import { Watched } from "../Watched.js";
import { connectionsCard, trafficCards } from "./Bandwidth.js";
import { relevancyCard } from "./RelevancyCard.js";
import { TickChart } from "./TickChart.js";

export function networkPage(editor: Editor): HTMLElement {
  const player = new Watched<Player | undefined>(undefined);
  const cards = [...trafficCards(editor), connectionsCard(editor, player), relevancyCard(editor, player)];
  return el("main", "network", new TickChart(editor).element, ...cards);
}
