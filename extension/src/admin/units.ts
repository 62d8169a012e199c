/** How each kind of figure is written, and where its axis ends. */

export interface Unit {
  write(value: number): string;
  /** A round top for an axis that must hold `highest`. Half of it is round too. */
  top(highest: number): number;
}

const number = (options: Intl.NumberFormatOptions) => new Intl.NumberFormat(undefined, options).format;
const short = number({ maximumSignificantDigits: 3 });
const compact = number({ notation: "compact", maximumSignificantDigits: 3 });

function roundUp(value: number): number {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1, 2, 4, 6, 8].find((step) => step * power >= value) ?? 10);
}

export const amount: Unit = {
  write: (value) => (value < 100_000 ? value.toLocaleString() : compact(value)),
  top: (highest) => roundUp(Math.max(highest, 2)),
};

export const share: Unit = { write: number({ style: "percent" }), top: () => 1 };

// Times are read off histogram buckets, so more digits would be invented.
const rough = number({ maximumSignificantDigits: 2 });

export const seconds: Unit = {
  write: (value) => (value < 1 ? `${rough(value * 1000)} ms` : `${rough(value)} s`),
  top: (highest) => roundUp(Math.max(highest, 0.01)),
};

export const bytes: Unit = {
  write: (value) => (value < 1e9 ? `${short(value / 1e6)} MB` : `${short(value / 1e9)} GB`),
  top: (highest) => roundUp(Math.max(highest, 2e6)),
};

export function written(unit: Unit, value: number | null | undefined): string {
  return value == null ? "–" : unit.write(value);
}
