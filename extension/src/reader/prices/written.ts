import { NUMBER, parseAmount } from "./amount";
import type { Notation } from "./notation";

/** An amount of money, and where it stands in a text. */
export interface Written {
  amount: number;
  currency: string | undefined;
  start: number;
  end: number;
}

const BARE_NUMBER = new RegExp(`(?<![\\d.,])(${NUMBER})(?![\\d.,]*\\s?%)`);
const RANGE_START = new RegExp(`(?:^|: ?|[Ff]rom )(${NUMBER}) ?(?:[-–~〜]|to|bis|à) ?$`);

/** The amounts in a text that carry a currency sign. */
export function signedAmounts(text: string, money: Notation): Written[] {
  const found: Written[] = [];
  for (const match of text.matchAll(money.price)) {
    const [all, leading, number, code, numberFirst, trailing, cents, lastCode] = match;
    const currency = money.currencyOf(code ?? lastCode ?? "") ?? money.currencyOf(leading ?? trailing ?? "");
    // In "10 - 20 €" the one sign serves both ends, and the lower one is the price.
    const lower = numberFirst && RANGE_START.exec(text.slice(0, match.index));
    const whole = parseAmount((lower ? lower[1] : (number ?? numberFirst)) ?? "", currency);
    if (whole === undefined) continue;
    const amount = cents ? Number(`${Math.trunc(whole)}.${cents.trim()}`) : whole;
    found.push({ amount, currency, start: lower ? lower.index : match.index, end: match.index + all.length });
  }
  return found;
}

/** The first number in a text that the page marks as a price, and whose sign is drawn or missing. */
export function bareAmount(text: string, currency?: string): Written | undefined {
  const match = BARE_NUMBER.exec(text);
  const amount = match ? parseAmount(match[0], currency) : undefined;
  if (!match || amount === undefined) return undefined;
  return { amount, currency, start: match.index, end: match.index + match[0].length };
}
