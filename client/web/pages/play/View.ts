/** A way to show a client's mirrors, for as long as they are of one level and one link. */
export interface View {
  readonly root: HTMLElement;
  /** Draws a frame, so many seconds after the last. */
  draw(seconds: number): void;
}
