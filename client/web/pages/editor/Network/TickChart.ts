import type { Editor } from "../Editor.js";
import { swatch } from "../Ui/Colours.js";
import { el, setText, Surface } from "../Ui/Dom.js";
import { formatCount, formatMicroseconds } from "../Ui/Text.js";
import { card } from "./Table.js";

/** As many as the server keeps. */
const TICKS = 512;
const COLOURS = ["#5b9dff", "#4fd1e0", "#62cf8b", "#e8cf5c", "#ff9f55", "#f0717d", "#b98cf5", "#939db0"];
const MARGIN = { left: 62, right: 8, top: 10, bottom: 22 };

const sum = (numbers: number[]) => numbers.reduce((total, each) => total + each, 0);
const colourAt = (phase: number) => COLOURS[phase % COLOURS.length] ?? "";

/** The latest ticks, each a column of its phases. Pointing at one holds the chart and gives that tick's times. */
export class TickChart {
  readonly element: HTMLElement;
  private readonly surface = new Surface("Tick phases", (context, width, height) => this.paint(context, width, height));
  private readonly legend = el("table", { className: "legend", ariaLabel: "Phases" });
  private readonly note = el("span");
  private phases: [name: string, microseconds: number[]][] = [];
  private totals: number[] = [];
  private lastTick = 0;
  private pointed: number | undefined;

  constructor(private readonly editor: Editor) {
    const { canvas } = this.surface;
    this.element = card("ticks", "Tick", this.note, el("div", "chart", el("div", "viewport", canvas), this.legend));
    editor.poll({
      page: "Network",
      restMs: 250,
      load: editor.api.ticks,
      show: ({ tick, phases }) => {
        if (this.pointed !== undefined) return;
        this.lastTick = tick;
        this.phases = Object.entries(phases);
        this.totals = (this.phases[0]?.[1] ?? []).map((_, index) =>
          sum(this.phases.map(([, times]) => times[index] ?? 0)),
        );
        this.show();
      },
    });
    canvas.onpointermove = ({ offsetX }) => {
      const share = (offsetX - MARGIN.left) / (canvas.clientWidth - MARGIN.left - MARGIN.right);
      const index = Math.floor(share * TICKS) - (TICKS - this.totals.length);
      this.pointed = index in this.totals ? index : undefined;
      this.show();
    };
    canvas.onpointerleave = () => (this.pointed = undefined);
  }

  private get budget(): number {
    return 1e6 / (this.editor.status.value?.tick_rate ?? 30);
  }

  private show(): void {
    const { pointed, totals, budget } = this;
    const mean = (times: number[]) => sum(times) / Math.max(times.length, 1);
    const line = (times: number[], ...name: (Node | string)[]) => {
      const figures = [pointed === undefined ? mean(times) : (times[pointed] ?? 0), Math.max(0, ...times)];
      return el(
        "tr",
        {},
        el("td", {}, ...name),
        ...figures.map((time) => el("td", "figure", formatMicroseconds(time))),
      );
    };
    const first = pointed === undefined ? "Mean" : `#${formatCount(this.lastTick - totals.length + 1 + pointed)}`;
    this.legend.replaceChildren(
      el("tr", {}, el("th", {}, "Phase"), el("th", "figure", first), el("th", "figure", "Worst")),
      ...this.phases.map(([name, times], phase) => line(times, swatch(colourAt(phase)), name.replaceAll("_", " "))),
      line(totals, "whole tick"),
    );
    const load = ((100 * mean(totals)) / budget).toFixed(1);
    setText(this.note, `${load}% of its ${formatMicroseconds(budget)} step, over the last ${totals.length} ticks`);
    this.surface.repaint();
  }

  /** A round figure above nearly all ticks, so that one long tick does not flatten the others. */
  private get ceiling(): number {
    const usual = this.totals.toSorted((a, b) => a - b)[Math.floor(this.totals.length * 0.98)] ?? 0;
    const least = Math.max(1.2 * usual, 20);
    const power = 10 ** Math.floor(Math.log10(least));
    return power * ([1, 2, 4, 6, 8].find((factor) => factor * power >= least) ?? 10);
  }

  private paint(context: CanvasRenderingContext2D, width: number, height: number): void {
    const { ceiling, totals, budget } = this;
    const [right, bottom] = [width - MARGIN.right, height - MARGIN.bottom];
    const leftOf = (index: number) => Math.round(right - ((totals.length - index) * (right - MARGIN.left)) / TICKS);
    const topOf = (time: number) => bottom - Math.min(time / ceiling, 1) * (bottom - MARGIN.top);
    const rule = (time: number, colour: string) => {
      context.fillStyle = colour;
      context.fillRect(MARGIN.left, Math.round(topOf(time)), right - MARGIN.left, 1);
    };

    context.textAlign = "right";
    for (const time of [0, 0.25, 0.5, 0.75, 1].map((share) => share * ceiling)) {
      rule(time, "#2a303d");
      context.fillStyle = "#939db0";
      context.fillText(formatMicroseconds(time), MARGIN.left - 8, topOf(time) + 4);
    }
    context.fillText("now", right, height - 5);
    context.textAlign = "left";
    context.fillText(`${Math.round((TICKS * budget) / 1e6)} s ago`, MARGIN.left, height - 5);

    const stacked = totals.map(() => 0);
    for (const [phase, [, times]] of this.phases.entries()) {
      context.fillStyle = colourAt(phase);
      for (const [index, time] of times.entries()) {
        const base = stacked[index] ?? 0;
        stacked[index] = base + time;
        context.fillRect(
          leftOf(index),
          topOf(base),
          leftOf(index + 1) - leftOf(index),
          topOf(base + time) - topOf(base),
        );
      }
    }

    if (budget <= ceiling) {
      rule(budget, "#ffffff");
      context.fillText("one step", MARGIN.left + 4, topOf(budget) + 13);
    }
    if (this.pointed !== undefined) {
      context.fillStyle = "#ffffff";
      context.fillRect(leftOf(this.pointed), MARGIN.top, 1, bottom - MARGIN.top);
    }
  }
}
