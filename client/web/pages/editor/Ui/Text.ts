const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });

export function formatCount(count: number): string {
  return WHOLE.format(count);
}

export function countOf(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** To three figures, in the largest of the units that it fills, each of which is a thousand of the last. */
function formatScaled(amount: number, units: string[]): string {
  const power = Math.min(Math.max(Math.floor(Math.log10(Math.max(amount, 1)) / 3), 0), units.length - 1);
  const scaled = amount / 1000 ** power;
  return `${scaled.toFixed(power === 0 || scaled >= 100 ? 0 : scaled >= 10 ? 1 : 2)} ${units[power] ?? ""}`;
}

export function formatBytes(bytes: number): string {
  return formatScaled(bytes, ["B", "kB", "MB", "GB", "TB"]);
}

export function formatMicroseconds(microseconds: number): string {
  return formatScaled(microseconds, ["µs", "ms", "s"]);
}

export function formatDistance(centimetres: number): string {
  const [size, unit] = centimetres >= 100_000 ? [100_000, "km"] : centimetres >= 100 ? [100, "m"] : [1, "cm"];
  return `${Number((centimetres / size).toPrecision(3))} ${unit}`;
}

/** As Unreal shows a name: `bAlwaysRelevant` is "Always Relevant". */
export function displayName({ name, meta }: { name: string; meta?: Record<string, string> }): string {
  return (
    meta?.DisplayName ??
    name
      .replace(/^b(?=[A-Z])/, "")
      .replaceAll("_", " ")
      .replace(/(?<=[a-z])(?=[A-Z\d])|(?<=[A-Z\d])(?=[A-Z][a-z])/g, " ")
  );
}

export function hasWords(text: string, search: string): boolean {
  const lower = text.toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => lower.includes(word));
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
