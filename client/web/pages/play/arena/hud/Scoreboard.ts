import { element, setText } from "../../Dom.js";
import { colorOf, OWN_COLOR } from "../art/Creatures.js";
import type { ArenaClient } from "../Rules.js";

const SHORT_ROWS = 6;
const LONG_ROWS = 20;

/** The leaders, and always the player itself. */
export class Scoreboard {
  readonly #players = element("th");
  readonly #rows = element("tbody");
  readonly root = element("table", "scores panel");
  #isLong = false;

  constructor() {
    const [rank, ...figures] = ["#", "Kills", "Deaths", "Score"].map((title) => element("th", "", title));
    this.root.append(element("thead", "", element("tr", "", rank ?? "", this.#players, ...figures)), this.#rows);
    this.root.ariaLabel = "Scoreboard";
  }

  toggle(): void {
    this.#isLong = !this.#isLong;
  }

  update(client: ArenaClient): void {
    const ownId = client.controller?.as("AController")?.properties.PlayerState;
    const ranking = client
      .all("AArenaPlayerState")
      .map(({ id, properties }) => ({ isOwn: id === ownId, player: properties }))
      .sort(({ player: a }, { player: b }) => b.ScorePrivate - a.ScorePrivate || a.PlayerIdPrivate - b.PlayerIdPrivate)
      .map((entry, index) => ({ ...entry, rank: index + 1 }));
    const most = this.#isLong ? LONG_ROWS : SHORT_ROWS;
    const own = ranking.slice(most).filter(({ isOwn }) => isOwn);
    const shown = [...ranking.slice(0, most - own.length), ...own];

    setText(this.#players, ranking.length === 1 ? "1 player" : `${ranking.length} players`);
    while (this.#rows.rows.length > shown.length) this.#rows.deleteRow(-1);
    shown.forEach(({ isOwn, player, rank }, index) => {
      const row = this.#rows.rows[index] ?? this.#rows.insertRow();
      row.classList.toggle("own", isOwn);
      row.style.setProperty("--color", isOwn ? OWN_COLOR : colorOf(player.PlayerIdPrivate));
      [rank, player.PlayerNamePrivate, player.Kills, player.Deaths, player.ScorePrivate].forEach((value, column) => {
        setText(row.cells[column] ?? row.insertCell(), String(value));
      });
    });
  }
}
