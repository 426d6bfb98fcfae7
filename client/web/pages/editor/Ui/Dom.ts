type Tags = HTMLElementTagNameMap;
type Settings<Tag extends keyof Tags> = Partial<Tags[Tag]> & { tip?: string };

/** Makes an element from its classes or its properties. Strings among the children become text, never markup. */
export function el<Tag extends keyof Tags>(
  tag: Tag,
  settings: string | Settings<Tag> = {},
  ...children: (Node | string)[]
): Tags[Tag] {
  const element = document.createElement(tag);
  if (typeof settings === "string") {
    element.className = settings;
  } else {
    const { tip, ...properties } = settings;
    Object.assign(element, properties);
    if (tip) element.dataset.tip = tip;
  }
  element.append(...children);
  return element;
}

/** Leaves the same text alone, so that the user can select what a poll keeps writing. */
export function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export function setOptions(select: HTMLSelectElement, options: [value: string, label: string][]): void {
  select.length = options.length;
  for (const [index, option] of [...select.options].entries()) {
    [option.value, option.text] = options[index] ?? ["", ""];
  }
}

export function searchBox(label: string, onSearch: (text: string) => void): HTMLInputElement {
  const input = el("input", {
    type: "search",
    placeholder: label,
    ariaLabel: label,
    spellcheck: false,
    maxLength: 200,
  });
  input.oninput = () => onSearch(input.value.trim());
  return input;
}

/** A canvas that has as many pixels as it covers, and is painted at most once a frame, in CSS pixels. */
export class Surface {
  readonly canvas: HTMLCanvasElement;
  private isDue = false;

  constructor(
    label: string,
    private readonly paint: (context: CanvasRenderingContext2D, width: number, height: number) => void,
  ) {
    this.canvas = el("canvas", { role: "img", ariaLabel: label });
    new ResizeObserver(() => this.repaint()).observe(this.canvas);
  }

  repaint(): void {
    if (this.isDue) return;
    this.isDue = true;
    requestAnimationFrame(() => {
      this.isDue = false;
      const { clientWidth: width, clientHeight: height } = this.canvas;
      const context = this.canvas.getContext("2d");
      if (!context || width === 0 || height === 0) return;
      const pixels = { width: Math.round(width * devicePixelRatio), height: Math.round(height * devicePixelRatio) };
      if (this.canvas.width !== pixels.width || this.canvas.height !== pixels.height)
        Object.assign(this.canvas, pixels);
      context.reset();
      context.scale(devicePixelRatio, devicePixelRatio);
      context.font = "11px system-ui, sans-serif";
      this.paint(context, width, height);
    });
  }
}
