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

/** Two prices with no word between them, so no range: the shop strikes the higher in a way we cannot see. */
function arePair(one: Mention, other: Mention): boolean {
  const [first, second] = one.order < other.order ? [one, other] : [other, one];
  const ratio = first.amount / second.amount;
  const touch = second.order === first.order + 1 && second.run - first.run <= 1 && !second.before;
  return touch && first.currency === second.currency && ratio !== 1 && ratio > 0.2 && ratio < 5;
}

/** The lower amount, if the one given is the old price of a pair. */
export function afterDiscount(price: Mention, mentions: Mention[]): Mention {
  const undercuts = (other: Mention): boolean =>
    other.amount < price.amount &&
    other.currency === price.currency &&
    (ROLE_WEIGHT[other.role] ?? -1) > -1 &&
    (price.role === "regular"
      ? !other.strayWords && Math.abs(other.run - price.run) <= 3
      : price.role === "plain" && arePair(price, other));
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
    higher.find((other) => other.role === "plain" && arePair(price, other));
  return {
    price: price.amount,
    currency: price.currency,
    list_price: old?.amount,
    shipping: alike.find(({ role }) => role === "shipping")?.amount,
  };
}
