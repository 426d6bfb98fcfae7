import { iconButton } from "../Ui/Buttons.js";
import { el } from "../Ui/Dom.js";
import { messageOf } from "../Ui/Text.js";

/** The line under a row that says why its last edit was refused. */
export class Feedback {
  private readonly reason = el("span", { role: "alert" });
  private readonly dismissal = iconButton("close", "Dismiss", () => this.dismiss());
  readonly element = el("div", { className: "refusal", hidden: true }, this.reason, this.dismissal);
  private revert: (() => void) | undefined;

  /** Gives whether it worked. If not, `revert` is called when the user has done with the reason. */
  async attempt(action: () => Promise<void>, revert?: () => void): Promise<boolean> {
    let reason: string | undefined;
    try {
      await action();
    } catch (error) {
      reason = messageOf(error);
    }
    if (revert !== this.revert) this.dismiss();
    this.revert = reason === undefined ? undefined : revert;
    this.reason.textContent = reason ?? "";
    this.element.hidden = reason === undefined;
    return reason === undefined;
  }

  dismiss(): void {
    this.revert?.();
    this.revert = undefined;
    this.element.hidden = true;
  }
}
