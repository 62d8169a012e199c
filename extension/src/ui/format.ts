/** Numbers, dates and links as the shopper's own locale writes them. */

export interface Money {
  amount: number;
  currency: string;
}

/** Whole amounts drop their cents. */
export function price(amount: number, currency?: string | null, locale?: string): string {
  const style = currency ? ({ style: "currency", currency } as const) : { minimumFractionDigits: 2 };
  return new Intl.NumberFormat(locale, { ...style, trailingZeroDisplay: "stripIfInteger" }).format(amount);
}

export function money({ amount, currency }: Money): string {
  return price(amount, currency);
}

export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${amount.toLocaleString()} ${amount === 1 ? noun : plural}`;
}

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

/** A time as it fits an English sentence: "seen just now", "seen 3 days ago", "seen on 2 Jan 2027". */
export function when(time: string, now = Date.now()): string {
  const age = now - Date.parse(time);
  if (age < MINUTE) return "just now";
  if (age < HOUR) return `${count(Math.floor(age / MINUTE), "minute")} ago`;
  if (age < DAY) return `${count(Math.floor(age / HOUR), "hour")} ago`;
  if (age < 14 * DAY) return `${count(Math.floor(age / DAY), "day")} ago`;
  return `on ${new Date(time).toLocaleDateString(undefined, { dateStyle: "medium" })}`;
}

export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Fences a shop's words inside a sentence of ours, so that right-to-left text cannot reorder it. */
export function isolated(text: string, length = 60): string {
  const letters = [...text.replace(/[\u202a-\u202e\u2066-\u2069]/g, "")];
  return `\u2068${letters.slice(0, length).join("")}${letters.length > length ? "…" : ""}\u2069`;
}

/** The link if it leads to a web page. Links come from shops and imported files, and may be scripts. */
export function webLink(link: string | null | undefined): string | undefined {
  const url = URL.parse(link ?? "");
  return url?.protocol === "https:" || url?.protocol === "http:" ? url.href : undefined;
}
