import type { Feedback } from "./Feedback.js";

/**
 * A text field that follows a changing value, and never takes away what the user has typed. Enter or leaving it sends
 * the text, and Escape gives it up. Refused text stays, to be corrected.
 */
export class LiveInput {
  private latest = "";
  private state: "following" | "typed" | "sent" = "following";
  private sends = 0;

  constructor(
    private readonly input: HTMLInputElement | HTMLTextAreaElement,
    private readonly feedback: Feedback,
    private readonly commit: (text: string) => Promise<void>,
  ) {
    input.spellcheck = false;
    input.oninput = () => (this.state = "typed");
    input.onblur = () => {
      // Going to another window is no sign that the user has finished typing.
      if (document.activeElement !== input) void this.send();
      this.show(this.latest);
    };
    input.onkeydown = (event) => {
      if (event.isComposing) return;
      if (event.key === "Enter" && !event.shiftKey) {
        event.preventDefault();
        if (input.ariaInvalid) this.state = "typed";
        input.select();
        void this.send();
      } else if (event.key === "Escape") {
        this.feedback.dismiss();
        this.state = "sent";
        input.select();
        this.revert();
      }
    };
  }

  show(text: string): void {
    const { input } = this;
    this.latest = text;
    if (this.state !== "following" || input.value === text) return;
    const hasFocus = document.activeElement === input;
    const hasCaret = hasFocus && (input.selectionStart !== 0 || input.selectionEnd !== input.value.length);
    if (hasCaret && !input.readOnly) return;
    input.value = text;
    if (hasFocus) input.select();
  }

  /** As if the user had typed this, and Enter. */
  enter(text: string): void {
    this.input.value = text;
    this.state = "typed";
    if (document.activeElement === this.input) this.input.select();
    void this.send();
  }

  private readonly revert = (): void => {
    this.input.ariaInvalid = null;
    if (this.state === "sent") this.state = "following";
    this.show(this.latest);
  };

  private async send(): Promise<void> {
    if (this.state !== "typed") return;
    this.state = "sent";
    const send = ++this.sends;
    const isTaken = await this.feedback.attempt(() => this.commit(this.input.value), this.revert);
    if (send !== this.sends) return;
    if (isTaken) this.revert();
    else this.input.ariaInvalid = "true";
  }
}
