/** One task of an errand: what was bought for it, else the bundle's offer, else where to look. */

import { ask } from "../client";
import type { Page } from "../messages";
import { useFeedback } from "../ui/feedback";
import { isolated, price, when } from "../ui/format";
import { Icon, IconButton } from "../ui/icon";
import { Facts, Link, Picture, Title } from "../ui/offer";
import { useEditing } from "../ui/use-editing";
import { useOnce } from "../ui/use-once";
import type { BundleOffer, Composition, Errand, Task } from "./answers";
import { choice, plainOffer, purchase, taskChange } from "./errand-events";
import { Reasons } from "./reasons";
import { TaskForm } from "./task-form";

const MAX_SWAPPED_OUT = 30;
const DAY = 86_400_000;

interface Props {
  errand: Errand;
  errands: Errand[];
  page: Page;
  task: Task;
  offer: BundleOffer | undefined;
  unfilled: Composition["unfilled"][number] | undefined;
}

export function TaskRow({ errand, errands, page, task, offer, unfilled }: Props) {
  const { decide } = useFeedback();
  const { editing, start, stop, opener } = useEditing();
  const bought = task.purchases.length > 0;
  const change = (fields: object) => decide([taskChange(errand, task.name, fields)]);
  return (
    <li class="boxed task" aria-label={task.name}>
      {editing ? (
        <TaskForm errand={errand} errands={errands} task={task} done={stop} />
      ) : (
        <div class="row task-name">
          <h2 class="grow clamp">
            <bdi>{task.name}</bdi>
          </h2>
          {bought ? (
            <span class="badge">Bought</span>
          ) : (
            <bdi class="muted small clamp shop">{offer?.shop}</bdi>
          )}
          <IconButton icon="more" label={`Edit ${isolated(task.name)}`} buttonRef={opener} onClick={start} />
        </div>
      )}
      {task.purchases.map((bought) => (
        <Bought key={bought.list} bought={bought} />
      ))}
      {!bought && offer && <Proposed errand={errand} task={task} offer={offer} />}
      {!bought && unfilled && <Unfilled page={page} task={task} unfilled={unfilled} />}
      {!bought && (
        <div class="actions">
          {task.swapped_out.length > 0 && (
            <button type="button" class="quiet small" onClick={() => change({ swapped_out: [] })}>
              Bring back {task.swapped_out.length} swapped
            </button>
          )}
          {!offer && task.pinned && (
            <button type="button" class="quiet small" onClick={() => change({ pinned: null })}>
              Unpin
            </button>
          )}
        </div>
      )}
    </li>
  );
}

function Proposed({ errand, task, offer }: { errand: Errand; task: Task; offer: BundleOffer }) {
  const { attempt, decide } = useFeedback();
  const pinned = task.pinned === offer.id;
  const change = (fields: object) => decide([taskChange(errand, task.name, fields)]);
  const swap = () =>
    change({ pinned: null, swapped_out: [...task.swapped_out, offer.id].slice(-MAX_SWAPPED_OUT) });
  const buy = useOnce(task, () => decide(...purchase(errand, task.name, plainOffer(offer))));
  const opened = () => attempt(ask("record", choice(errand.goal, task.name, plainOffer(offer), "click")));
  return (
    <div class="offer">
      <Picture offer={offer} />
      <div class="grow">
        <Title offer={offer} onOpen={opened} />
        <Facts offer={{ ...offer, list_price: undefined, reviews: undefined }}>
          <span>{shipping(offer)}</span>
          {offer.seen && Date.now() - Date.parse(offer.seen) > DAY && (
            <span>price seen {when(offer.seen)}</span>
          )}
        </Facts>
        <Reasons reasons={offer.reasons} most={1} />
        <div class="actions">
          <button
            type="button"
            class="quiet small"
            aria-pressed={pinned}
            onClick={() => change({ pinned: pinned ? null : offer.id })}
          >
            <Icon name="pin" size={14} />
            Pin
          </button>
          <button type="button" class="quiet small" onClick={swap}>
            <Icon name="swap" size={14} />
            Swap
          </button>
          <button type="button" class="quiet small" onClick={buy}>
            <Icon name="bag" size={14} />I bought this
          </button>
        </div>
      </div>
    </div>
  );
}

function shipping({ shipping: cost, currency }: BundleOffer): string {
  if (cost == null) return "shipping unknown";
  return cost === 0 ? "free shipping" : `+ ${price(cost, currency)} shipping`;
}

function Bought({ bought: { offer, time, list } }: { bought: Task["purchases"][number] }) {
  const { decide } = useFeedback();
  return (
    <div class="offer bought">
      <Picture offer={offer} />
      <div class="grow">
        <Title offer={offer} />
        <Facts offer={{ ...offer, rating: undefined, list_price: undefined }}>{when(time)}</Facts>
      </div>
      <button
        type="button"
        class="quiet small"
        aria-label="Undo the purchase"
        onClick={() => decide([{ type: "removal", lists: [list] }])}
      >
        Undo
      </button>
    </div>
  );
}

function Unfilled({
  page,
  task,
  unfilled,
}: Pick<Props, "page" | "task"> & { unfilled: { code: string; text: string } }) {
  return (
    <div class="stack tight unfilled">
      <p class="muted small clamp">
        {unfilled.code === "no_offers" ? "You have seen no offers for this yet." : unfilled.text}
      </p>
      {page.search && (
        <Link to={page.search.replace("{q}", encodeURIComponent(task.search))} class="row small">
          <Icon name="search" size={14} />
          Search {page.shop}
        </Link>
      )}
    </div>
  );
}
