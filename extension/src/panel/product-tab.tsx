/** On a product page: how it compares with what else the shopper saw. */

import type { Page } from "../messages";
import type { Offer } from "../offer";
import { useFeedback } from "../ui/feedback";
import { isolated, price, sentence, when } from "../ui/format";
import { Icon } from "../ui/icon";
import { Facts, Picture, Title } from "../ui/offer";
import { Answered, Empty } from "../ui/states";
import { useAnswer } from "../ui/use-answer";
import { useOnce } from "../ui/use-once";
import type { Comparison, Standing } from "./answers";
import { purchase } from "./errand-events";
import { BasisNote, Reasons } from "./reasons";
import { usePictures } from "./use-pictures";

export function ProductTab({ page }: { page: Page }) {
  const [offer] = page.offers;
  const body = { task: page.task, offer };
  const answer = useAnswer<Comparison>({ method: "POST", path: "/v1/compare", body, here: true });
  usePictures(page, answer);
  if (!offer) return null;
  return (
    <div class="scroll stack">
      <Answered answer={answer}>
        {(found) => (
          <>
            <section class="offer" aria-label="This product">
              <Picture offer={offer} />
              <div class="grow">
                <Title offer={{ ...offer, url: undefined }} />
                <Facts offer={offer} />
                <Reasons reasons={found.reasons} />
              </div>
            </section>
            {found.overall && (
              <dl class="standings" aria-label="Among the offers you saw">
                <Place label="For you" standing={found.overall} />
                <Place label="By price" standing={found.price} />
                <Place label="By rating" standing={found.rating} />
              </dl>
            )}
            <LowestPrice offer={offer} lowest={found.lowest} />
            {found.errand && <Buy offer={offer} errand={found.errand} />}
            <Alternatives offer={offer} found={found} />
            {found.overall && <BasisNote basis={found} />}
          </>
        )}
      </Answered>
    </div>
  );
}

const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
const SUFFIXES: Record<string, string> = { one: "st", two: "nd", few: "rd" };

function Place({ label, standing }: { label: string; standing: Standing | null }) {
  if (!standing) return null;
  const { place, of } = standing;
  return (
    <div class={place === 1 ? "first" : undefined}>
      <dt>{label}</dt>
      <dd>
        <strong>{`${place}${SUFFIXES[ORDINALS.select(place)] ?? "th"}`}</strong> of {of}
      </dd>
    </div>
  );
}

function LowestPrice({ offer, lowest }: { offer: Offer; lowest: Comparison["lowest"] }) {
  if (!lowest && (offer.price == null || offer.auction)) return null;
  const excess = lowest ? (offer.price ?? Number.POSITIVE_INFINITY) - lowest.price : 0;
  return (
    <p class={excess > 0 ? "notice warning row" : "notice row"}>
      <Icon name="tag" />
      <span>
        {lowest && excess > 0 ? (
          <>
            The lowest price you saw was <strong>{price(lowest.price, lowest.currency)}</strong>,{" "}
            {when(lowest.time)}.
          </>
        ) : lowest && excess < 0 ? (
          `The lowest price you have seen. It was ${price(lowest.price, lowest.currency)} ${when(lowest.time)}.`
        ) : (
          "You have not seen it for less."
        )}
      </span>
    </p>
  );
}

function Buy({ offer, errand }: { offer: Offer; errand: NonNullable<Comparison["errand"]> }) {
  const { decide } = useFeedback();
  const buy = useOnce(errand, () => decide(...purchase(errand, errand.task, offer)));
  return (
    <button type="button" disabled={errand.bought} onClick={buy}>
      <Icon name={errand.bought ? "check" : "bag"} />
      {errand.bought ? "You bought this" : "I bought this"}
    </button>
  );
}

function Alternatives({ offer: own, found }: { offer: Offer; found: Comparison }) {
  if (!found.overall) {
    return (
      <Empty icon="search" title="Nothing to compare it with yet">
        <p>Search for things like it, here or on another shop, and they will appear here.</p>
      </Empty>
    );
  }
  return (
    <section class="stack tight">
      <h2 class="clamp">Others you saw for {isolated(found.task)}</h2>
      <ul class="plain stack tight" aria-label="Alternatives">
        {found.alternatives.map(({ offer, label, price_difference: difference }) => (
          <li key={offer.id} class="offer boxed alternative">
            <Picture offer={offer} />
            <div class="grow">
              <Title offer={offer} />
              <Facts offer={offer}>
                {difference ? (
                  <span class={difference < 0 ? "saving" : undefined}>
                    {price(Math.abs(difference), own.currency)} {difference < 0 ? "less" : "more"}
                  </span>
                ) : null}
              </Facts>
              <p class="row muted small">
                <span class="badge">{sentence(label)}</span>
                <bdi class="clamp">{offer.shop}</bdi>
              </p>
            </div>
          </li>
        ))}
      </ul>
    </section>
  );
}
