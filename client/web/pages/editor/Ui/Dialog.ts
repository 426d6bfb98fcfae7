import { button } from "./Buttons.js";
import { el } from "./Dom.js";
import { messageOf } from "./Text.js";

export interface Action {
  label: string;
  isDangerous?: boolean;
  /** If it throws, the dialog stays as it is and shows why. */
  run: () => unknown;
}

/** Opens a modal form. Enter runs the first of the actions. */
export function openDialog(title: string, body: Node[], actions: Action[]): HTMLFormElement {
  const reason = el("p", { className: "refusal", role: "alert", hidden: true });
  const buttons = actions.map(({ label, isDangerous }, index) =>
    el("button", isDangerous ? "danger" : index === 0 ? "primary" : "", label),
  );
  const cancel = button(actions.length > 0 ? "Cancel" : "Close", () => dialog.close());
  const form = el("form", {}, el("h2", {}, title), ...body, reason, el("footer", {}, ...buttons, cancel));
  const dialog = el("dialog", { ariaLabel: title, onclose: () => dialog.remove() }, form);

  form.onsubmit = async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    try {
      await (actions.find((_, index) => buttons[index] === event.submitter) ?? actions[0])?.run();
      dialog.close();
    } catch (error) {
      reason.textContent = messageOf(error);
      reason.hidden = false;
    }
    form.ariaBusy = null;
  };
  document.body.appendChild(dialog).showModal();
  return form;
}

export function labelled(label: string, input: HTMLInputElement): HTMLElement {
  return input.type === "checkbox" ? el("label", "tick", input, label) : el("label", "entry", label, input);
}
