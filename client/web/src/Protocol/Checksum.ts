function mix(hash: bigint, word: bigint): bigint {
  const product = BigInt.asUintN(64, (hash ^ word) * 0x9e3779b97f4a7c15n);
  return product ^ (product >> 32n);
}

export function fold(seed: number, words: readonly bigint[]): bigint {
  return words.reduce(mix, mix(BigInt(seed), 0n));
}

export function hashBytes(bytes: Uint8Array): bigint {
  const padded = new Uint8Array(Math.ceil(bytes.length / 8) * 8);
  padded.set(bytes);
  const view = new DataView(padded.buffer);
  const words = Array.from({ length: padded.length / 8 }, (_, index) => view.getBigUint64(index * 8, true));
  return fold(bytes.length, words);
}

export function sumProperty(tick: number, words: readonly bigint[]): number {
  return Number(fold(tick, words) % 0xffffn) + 1;
}
