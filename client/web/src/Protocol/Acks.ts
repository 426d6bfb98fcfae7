/** The sequences that one side has acknowledged: the highest, and a bit for each of the 32 before it. */
export class Acks {
  latest: number;
  earlier: number;

  constructor(latest = 0, earlier = 0) {
    this.latest = latest;
    this.earlier = earlier;
  }

  has(sequence: number): boolean {
    const age = this.latest - sequence;
    return age === 0 || (age > 0 && age <= 32 && ((this.earlier >>> (age - 1)) & 1) === 1);
  }

  /** Is it too old ever to be acknowledged? */
  hasPassed(sequence: number): boolean {
    return this.latest - sequence > 32;
  }

  /** The sequence must not have passed. */
  add(sequence: number): void {
    const gain = sequence - this.latest;
    if (gain < 0) {
      this.earlier = (this.earlier | (1 << (-gain - 1))) >>> 0;
    } else if (gain > 0) {
      const known = (this.earlier << 1) | Number(this.latest > 0);
      this.earlier = gain > 32 ? 0 : (known << (gain - 1)) >>> 0;
      this.latest = sequence;
    }
  }
}
