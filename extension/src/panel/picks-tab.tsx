/** On a listing: the best offers of the page, and those already opened. */

import { useState } from "preact/hooks";
import { ask } from "../client";
import type { Page } from "../messages";
import { ConfirmButton } from "../ui/confirm";
import { useFeedback } from "../ui/feedback";
import { count, isolated } from "../ui/format";
import { Icon } from "../ui/icon";
import { Facts, Link, Picture, Price, Title } from "../ui/offer";
import { Answered, Empty } from "../ui/states";
import { useAnswer } from "../ui/use-answer";
import { useOnce } from "../ui/use-once";
import type { Pick, Picks, Sighting } from "./answers";
import { BasisNote, Reasons } from "./reasons";
import { usePictures } from "./use-pictures";

const MAX_REMOVED_LISTS = 500;

export function PicksTab({ page }: { page: Page }) {
  const [forgotten, setForgotten] = useState(false);
  const { attempt } = useFeedback();
  const body = { task: page.task, offers: page.offers };
  const answer = useAnswer<Picks>(forgotten ? null : { method: "POST", path: "/v1/picks", body, here: true });
  usePictures(page, answer);

  const forget = async () => {
    const found = await ask("call", { method: "POST", path: "/v1/lists", body: { task: page.task } });
    const lists = [...new Set([page.list, ...(found as { lists: string[] }).lists])];
    while (lists.length > 0)
      await ask("record", { type: "removal", lists: lists.splice(0, MAX_REMOVED_LISTS) });
    setForgotten(true);
  };

  if (forgotten) {
    return (
      <div role="status">
        <Empty icon="check" title="Search forgotten">
          <p>What you saw and picked for {isolated(page.task)} no longer counts.</p>
        </Empty>
      </div>
    );
  }
  return (
    <Answered answer={answer}>
      {(found) => (
        <>
          <div class="scroll stack">
            <div class="row">
              <h2 class="grow clamp" elementtiming="picks">
                {page.task === page.shop ? (
                  "Best on this page"
                ) : (
                  <>
                    Best for <bdi>{page.task}</bdi>
                  </>
                )}
              </h2>
              <span class="muted small">of {count(page.offers.length, "offer")}</span>
            </div>
            {found.picks.length > 0 ? (
              <ol class="plain stack picks" aria-label="Picks">
                {found.picks.map((pick) => (
                  <PickCard key={pick.offer.id} pick={pick} />
                ))}
              </ol>
            ) : (
              <Empty icon="search" title="Nothing new on this page">
                <p>You have opened or ruled out all that fits. Try the next page, or another shop.</p>
              </Empty>
            )}
            <LookedAt sightings={found.looked_at} />
            <BasisNote basis={found} />
          </div>
          <div class="row foot">
            <p class="grow muted small">{leftOut(found.left_out)}</p>
            <ConfirmButton
              class="quiet small"
              title="Forget this search?"
              detail={`All that you saw and picked for “${isolated(page.task)}”, on any shop, will no longer count. This cannot be undone.`}
              verb="Forget"
              onConfirm={() => attempt(forget())}
            >
              Forget this search
            </ConfirmButton>
          </div>
        </>
      )}
    </Answered>
  );
}

function leftOut({ accessories, dismissed, sold_out }: Picks["left_out"]): string {
  const parts = [
    accessories && count(accessories, "poor match", "poor matches"),
    sold_out && `${sold_out} sold out`,
    dismissed && `${dismissed} you ruled out`,
  ].filter(Boolean);
  return parts.length > 0 ? `Left out: ${parts.join(", ")}` : "";
}

function PickCard({ pick: { offer, reasons } }: { pick: Pick }) {
  const { attempt, report } = useFeedback();
  const show = async () => {
    if (!(await ask("show", offer.id))) throw new Error("The shop no longer shows this offer on the page.");
  };
  const dismiss = useOnce(offer, () =>
    report(ask("choose", offer.id, "dismiss"), {
      text: `Not interested in ${isolated(offer.title, 40)}`,
      undo: (events) => [{ type: "removal", events }],
    }),
  );
  return (
    <li class="offer boxed">
      <Picture offer={offer} />
      <div class="grow">
        <Title offer={offer} onOpen={() => attempt(ask("choose", offer.id, "click"))} />
        <Facts offer={offer} />
        <Reasons reasons={reasons} />
        <div class="actions">
          <button type="button" class="quiet small" onClick={() => attempt(show())}>
            <Icon name="locate" size={14} />
            Show on page
          </button>
          <button type="button" class="quiet small" onClick={dismiss}>
            <Icon name="hide" size={14} />
            Not interested
          </button>
        </div>
      </div>
    </li>
  );
}

function LookedAt({ sightings }: { sightings: Sighting[] }) {
  if (sightings.length === 0) return null;
  return (
    <section class="stack tight">
      <h3>You looked at</h3>
      <ul class="plain looked-at" aria-label="You looked at">
        {sightings.map(({ offer }) => (
          <li key={offer.id} title={offer.shop}>
            <Link to={offer.url} class="row">
              <Picture offer={offer} />
              <span class="grow">
                <bdi class="clamp">{offer.title}</bdi>
                <Price offer={offer} />
              </span>
            </Link>
          </li>
        ))}
      </ul>
    </section>
  );
}
