import type { Introduction } from "./Protocol/Messages.js";

const MAX_QUICK_HOPS = 3;
const MAX_PASS_BYTES = 128;

/**
 * Which server of a cluster a client tries next: the one that it was last referred to, or its home, which it was given
 * at first. After a failure it tries the other, since either may have gone for good.
 */
export class Whereabouts implements Introduction {
  url: string;
  pass: Uint8Array | undefined;
  isReferred = false;
  readonly #home: string;
  #referred: string;
  #hops = 0;

  constructor(home: string) {
    this.url = this.#home = this.#referred = home;
  }

  /** Is it at home, though its player may still be waiting at the other server? */
  get hasFallenBack(): boolean {
    return this.url !== this.#referred;
  }

  /** False if servers seem to be passing the client around, so that it should pause. */
  follow(url: string, pass: Uint8Array | undefined): boolean {
    this.url = this.#referred = url;
    this.isReferred = true;
    if (pass?.length && pass.length <= MAX_PASS_BYTES) this.pass = pass;
    return ++this.#hops <= MAX_QUICK_HOPS;
  }

  noteFailure(): void {
    this.url = this.url === this.#home ? this.#referred : this.#home;
    this.isReferred = false;
  }

  /** Returns whether a referral had led here. */
  noteWelcome(): boolean {
    const wasReferred = this.isReferred;
    this.pass = undefined;
    this.isReferred = false;
    this.#hops = 0;
    return wasReferred;
  }
}
