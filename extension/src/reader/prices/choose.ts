import type { Offer } from "../../offer";
import { best, commonAncestor } from "../dom";
import type { Mention } from "./mentions";
import { isNamedPrice, type Role } from "./roles";

export type Pricing = Pick<Offer, "price" | "list_price" | "shipping" | "currency">;

const ROLE_WEIGHT: Partial<Record<Role, number>> = { sale: 1, plain: 0, regular: -0.8, second: -2, unit: -4 };
const DEEPEST_DISCOUNT = 20;

/** How much an amount looks like the one to pay, wherever it stands. */
export function priceLikeness({ amount, role, element, strayWords }: Mention): number {
  const weight = amount ? (ROLE_WEIGHT[role] ?? -Infinity) : -Infinity;
  return weight + (isNamedPrice(element) ? 1.5 : 0) - 0.4 * strayWords;
}

/** Whether one amount follows another with no word between, but a unit or a percentage: so no range. */
function touches(first: Mention, second: Mention): boolean {
  const gap = second.run - first.run;
  return (
    second.order === first.order + 1 && (/^\/|%/.test(second.before) ? gap <= 2 : gap <= 1 && !second.before)
  );
}

/** Two prices side by side: the shop strikes the higher in a way we cannot see. Either may have a copy. */
function arePair(one: Mention, other: Mention, mentions: Mention[]): boolean {
  const ratio = one.amount / other.amount;
  const copies = mentions.filter(({ amount, run }) => amount === one.amount && Math.abs(run - one.run) <= 1);
  return (
    one.currency === other.currency &&
    ratio > 0.2 &&
    ratio < 5 &&
    copies.some((copy) => touches(copy, other) || touches(other, copy))
  );
}

/** The lower amount, if the one given is the old price of a pair. */
export function afterDiscount(price: Mention, mentions: Mention[]): Mention {
  const undercuts = (other: Mention): boolean =>
    other.amount < price.amount &&
    other.currency === price.currency &&
    (ROLE_WEIGHT[other.role] ?? -1) > -1 &&
    (price.role === "regular"
      ? !other.strayWords && Math.abs(other.run - price.run) <= 3
      : price.role === "plain" && arePair(price, other, mentions));
  return mentions.find((other) => other.amount && undercuts(other)) ?? price;
}

/** The amount that the shopper would pay, among those of one card. */
export function currentPrice(mentions: Mention[]): Mention | undefined {
  const likeliest = best(
    mentions,
    (mention) => priceLikeness(mention) - 0.15 * mention.order - 0.03 * mention.run,
  );
  return likeliest && afterDiscount(likeliest, mentions);
}

/** Whether an old price stands closer to another offer's price, as a second seller's does. */
function belongsElsewhere(old: Mention, price: Mention, mentions: Mention[]): boolean {
  const shared = commonAncestor(old.element, price.element);
  return mentions.some(({ role, amount, element }) => {
    const isRival = (role === "plain" || role === "sale") && amount !== price.amount && amount < old.amount;
    return isRival && !commonAncestor(old.element, element).contains(shared);
  });
}

export function pricing(price: Mention | undefined, mentions: Mention[]): Pricing {
  if (!price) return {};
  const alike = mentions.filter(({ currency }) => currency === price.currency);
  const higher = alike.filter(
    (old) =>
      old.amount > price.amount &&
      old.amount < DEEPEST_DISCOUNT * price.amount &&
      !belongsElsewhere(old, price, alike),
  );
  const old =
    higher.find(({ role }) => role === "struck") ??
    higher.find(({ role }) => role === "regular") ??
    higher.find((other) => other.role === "plain" && arePair(price, other, mentions));
  return {
    price: price.amount,
    currency: price.currency,
    list_price: old?.amount,
    shipping: alike.find(({ role }) => role === "shipping")?.amount,
  };
}
