/** The choice among an errand's bundles, and the total of the one chosen. */

import { ask } from "../client";
import type { Failure } from "../failure";
import { useFeedback } from "../ui/feedback";
import { count, money, price, sentence, webLink } from "../ui/format";
import { Icon } from "../ui/icon";
import type { Bundle, Composition, Errand, OverBudget, Reason } from "./answers";
import { choice, plainOffer, saving } from "./errand-events";
import { Reasons } from "./reasons";

function total({ total, approximate }: Bundle, currency: string | null | undefined): string {
  return total === null ? "No total" : `${approximate ? "≈ " : ""}${price(total, currency)}`;
}

function caveat({ total, offers, unknown_shipping: unknown }: Bundle): string {
  if (total === null) {
    const arePriced = offers.every(({ price, auction }) => price != null && !auction);
    return arePriced ? "Set exchange rates in your profile" : "Not every offer has a firm price";
  }
  if (unknown === 0) return "Shipping included";
  return unknown === offers.length
    ? "Before shipping, which is unknown"
    : `Shipping unknown for ${unknown} of them`;
}

const TRADES = ["total_cost", "mean_rating", "shop_count"];

/** How a bundle differs from the best match, with the money in the shopper's locale. */
function trades({ reasons, label }: Bundle, currency: string | null): Reason[] {
  const differences = reasons
    .filter(({ code }) => TRADES.includes(code))
    .map((reason) => {
      if (reason.code !== "total_cost") return reason;
      const amount = price(Math.abs(reason.weight), currency);
      return { ...reason, text: `${amount} ${reason.weight > 0 ? "less" : "more"} than the best match` };
    });
  const namesGain = differences.some(({ weight }) => weight > 0);
  return namesGain ? differences : [{ code: "label", text: label, weight: 0 }, ...differences];
}

export function BundleChoice(props: {
  composition: Composition;
  bundle: Bundle;
  choose(bundle: Bundle): void;
}) {
  const { bundles, currency } = props.composition;
  return (
    <>
      {bundles.length > 1 && (
        <div class="bundles options" role="radiogroup" aria-label="Bundles">
          {bundles.map((bundle, index) => (
            <label key={index}>
              <input
                type="radio"
                name="bundle"
                checked={bundle === props.bundle}
                onChange={() => props.choose(bundle)}
              />
              <strong>{total(bundle, currency)}</strong> <span class="clamp">{sentence(bundle.label)}</span>
            </label>
          ))}
        </div>
      )}
      {props.bundle !== bundles[0] && <Reasons reasons={trades(props.bundle, currency)} most={3} />}
    </>
  );
}

export function BundleTotal(props: { errand: Errand; bundle: Bundle; currency: string | null | undefined }) {
  const { errand, bundle } = props;
  const { attempt } = useFeedback();
  const linked = bundle.offers.filter((offer) => webLink(offer.url));
  const openAll = async () => {
    const clicks = linked.map((offer) => choice(errand.goal, offer.task, plainOffer(offer), "click"));
    await ask(
      "open",
      linked.map((offer) => offer.url ?? ""),
      { background: true },
    );
    await ask("record", ...clicks);
  };
  return (
    <section class="total row" aria-label="Total">
      <div class="grow">
        <span class="price">{total(bundle, props.currency)}</span>{" "}
        <span class="muted small">
          {count(bundle.offers.length, "offer")}
          {bundle.shops > 0 && `, ${count(bundle.shops, "shop")}`}
        </span>
        <p class="muted small">{caveat(bundle)}</p>
      </div>
      <button type="button" class="primary" disabled={linked.length === 0} onClick={() => attempt(openAll())}>
        <Icon name="open" />
        Open all
      </button>
    </section>
  );
}

export function CompositionTrouble({ errand, failure }: { errand: Errand; failure: Failure }) {
  const { decide } = useFeedback();
  const { cheapest } = (failure.problem ?? {}) as OverBudget;
  if (!cheapest || !errand.budget) {
    return (
      <p class="notice error" role="alert">
        {failure.message}
      </p>
    );
  }
  const { amount, left, currency } = errand.budget;
  const budget = { amount: Math.ceil(amount - left + cheapest.amount), currency };
  return (
    <div class="notice warning stack tight" role="alert">
      <p>No bundle fits your budget. The cheapest costs {money(cheapest)}.</p>
      <button type="button" onClick={() => decide([saving(errand, { budget }).change])}>
        Raise the budget to {money(budget)}
      </button>
    </div>
  );
}
