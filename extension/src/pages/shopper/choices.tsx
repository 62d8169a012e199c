/** The shopper's latest choices, each of which can be taken back. */

import { useState } from "preact/hooks";
import type { Action } from "../../events";
import type { Offer } from "../../offer";
import { ConfirmButton } from "../../ui/confirm";
import { useFeedback } from "../../ui/feedback";
import { count, isolated, when } from "../../ui/format";
import { Facts, Picture, Title } from "../../ui/offer";
import { Answered, Empty } from "../../ui/states";
import { useAnswer } from "../../ui/use-answer";

interface ListedChoice {
  list: string;
  time: string;
  task: string;
  shown: number;
  offers: (Offer & { action: Action })[];
}

const ACTIONS: Record<Action, string> = {
  click: "Opened",
  cart: "Added to cart",
  purchase: "Bought",
  dismiss: "Not interested",
};
const PAGE = 25;
const MOST = 200;

export function Choices() {
  const [limit, setLimit] = useState(PAGE);
  const answer = useAnswer<{ choices: ListedChoice[] }>({
    method: "GET",
    path: `/v1/choices?limit=${limit}`,
  });
  return (
    <Answered answer={answer}>
      {({ choices }) =>
        choices.length === 0 ? (
          <div class="card">
            <Empty icon="bag" title="No choices yet">
              <p>Open a product on a shop that you have enabled, and it will appear here.</p>
            </Empty>
          </div>
        ) : (
          <>
            <p class="muted lead">
              Cartwise learns from these. Remove a gift or a slip, and it no longer counts.
            </p>
            <ul class="plain card divided" aria-label="Choices">
              {choices.map((choice) => (
                <ChoiceRow key={choice.list} choice={choice} />
              ))}
            </ul>
            {(choices.length === limit || answer.outdated) && limit < MOST && (
              <button type="button" onClick={() => setLimit(Math.min(2 * limit, MOST))}>
                Show more
              </button>
            )}
          </>
        )
      }
    </Answered>
  );
}

function ChoiceRow({ choice: { list, time, task, shown, offers } }: { choice: ListedChoice }) {
  const { decide } = useFeedback();
  return (
    <li class="stack choice">
      <div class="row">
        <h2 class="clamp">
          <bdi>{task}</bdi>
        </h2>
        <span class="muted small aside">
          {when(time)}
          {shown > 1 && ` · among ${count(shown, "offer")}`}
        </span>
        <ConfirmButton
          class="quiet small"
          label={`Remove the choice for ${isolated(task)}`}
          title="Remove this choice?"
          detail={`What you picked from this list for “${isolated(task)}” will no longer count. This cannot be undone.`}
          verb="Remove"
          onConfirm={() =>
            decide([{ type: "removal", lists: [list] }], { text: "Removed. It no longer counts." })
          }
        >
          Remove
        </ConfirmButton>
      </div>
      {offers.map((offer) => (
        <div key={offer.id} class="row">
          <Picture offer={offer} />
          <div class="grow">
            <Title offer={offer} />
            <Facts offer={offer}>
              <bdi class="clamp">{offer.shop}</bdi>
            </Facts>
          </div>
          <span class={offer.action === "dismiss" ? "badge warning" : "badge"}>{ACTIONS[offer.action]}</span>
        </div>
      ))}
    </li>
  );
}
