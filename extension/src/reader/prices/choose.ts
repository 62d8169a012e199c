import type { Offer } from "../../offer";
import { best } from "../dom";
import type { Mention } from "./mentions";
import type { Role } from "./roles";

export type Pricing = Pick<Offer, "price" | "list_price" | "shipping" | "currency">;

const PREFERRED: Role[] = ["sale", "plain", "regular", "second"];
const RANGE_WORD = /^([-–—~〜]|to|bis|à|a|tot|до)$/i;
const DEEPEST_DISCOUNT = 20;

/** Two unlabelled prices side by side, and no range: the shop strikes the higher in a way we cannot see. */
function arePair(first: Mention, second: Mention): boolean {
  const [low, high] = [Math.min(first.amount, second.amount), Math.max(first.amount, second.amount)];
  return (
    Math.abs(first.index - second.index) <= 1 &&
    first.currency === second.currency &&
    low < high &&
    high < 5 * low &&
    ![first, second].some(({ before }) => RANGE_WORD.test(before))
  );
}

/** The amount that the shopper would pay, among those of one card. */
export function currentPrice(mentions: Mention[]): Mention | undefined {
  const role = PREFERRED.find((wanted) =>
    mentions.some((mention) => mention.role === wanted && mention.amount),
  );
  const candidates = mentions.filter((mention) => mention.role === role && mention.amount);
  const [first] = candidates;
  return (
    first && best([first, ...candidates.filter((other) => arePair(first, other))], ({ amount }) => -amount)
  );
}

export function pricing(price: Mention | undefined, mentions: Mention[]): Pricing {
  if (!price) return {};
  const alike = mentions.filter(({ currency }) => currency === price.currency);
  const higher = alike.filter(
    ({ amount }) => amount > price.amount && amount < DEEPEST_DISCOUNT * price.amount,
  );
  const old =
    higher.find(({ role }) => role === "old") ??
    higher.find(({ role }) => role === "regular") ??
    higher.find((other) => other.role === "plain" && arePair(price, other));
  return {
    price: price.amount,
    currency: price.currency,
    list_price: old?.amount,
    shipping: alike.find(({ role }) => role === "shipping")?.amount,
  };
}
