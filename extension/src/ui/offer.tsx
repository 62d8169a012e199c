/** The parts in which an offer is shown. All of it comes from a shop, and is never trusted. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { ask } from "../client";
import type { Offer } from "../offer";
import { count, price, webLink } from "./format";
import { Icon } from "./icon";
import { localPicture, onPicture } from "./pictures";

export function Picture({ offer: { image } }: { offer: Offer }) {
  const [found, setFound] = useState<{ image: string; source?: string }>();
  useLayoutEffect(() => {
    if (!image) return undefined;
    const look = () => void localPicture(image).then((source) => setFound({ image, source }));
    look();
    return onPicture(image, look);
  }, [image]);
  const source = found?.image === image ? found?.source : undefined;
  return (
    <span class="picture">
      {source ? <img src={source} alt="" referrerpolicy="no-referrer" /> : <Icon name="bag" size={22} />}
    </span>
  );
}

/** A link that the worker opens, so that the shop is told nothing of where it was followed from. */
export function Link(props: { to?: string; class?: string; onOpen?(): void; children: ComponentChildren }) {
  const href = webLink(props.to);
  if (!href) return <span class={props.class}>{props.children}</span>;
  const follow = (event: MouseEvent) => {
    if (event.button > 1) return;
    event.preventDefault();
    props.onOpen?.();
    void ask("open", [href], { background: event.button === 1 || event.ctrlKey || event.metaKey });
  };
  return (
    <a class={props.class} href={href} target="_blank" rel="noreferrer" onClick={follow} onAuxClick={follow}>
      {props.children}
    </a>
  );
}

export function Title({ offer, onOpen }: { offer: Offer; onOpen?(): void }) {
  return (
    <Link to={offer.url} class="title clamp" onOpen={onOpen}>
      <bdi>{offer.title}</bdi>
    </Link>
  );
}

export function Price({ offer }: { offer: Offer }) {
  if (offer.price == null) return <span class="muted">No price</span>;
  return (
    <span class="price">
      {offer.auction && "Bid "}
      {price(offer.price, offer.currency)}
    </span>
  );
}

export function Facts({ offer, children }: { offer: Offer; children?: ComponentChildren }) {
  const { list_price: was, rating, reviews } = offer;
  return (
    <p class="facts">
      <Price offer={offer} />
      {was != null && was > (offer.price ?? was) && (
        <s>
          <span class="visually-hidden">was </span>
          {price(was, offer.currency)}
        </s>
      )}
      {rating != null && (
        <span class="rating" title={reviews == null ? undefined : count(reviews, "review")}>
          <Icon name="star" size={12} />
          <span class="visually-hidden">rated</span>{" "}
          {rating.toLocaleString(undefined, { minimumFractionDigits: 1, maximumFractionDigits: 1 })}
          {reviews != null && ` (${reviews.toLocaleString(undefined, { notation: "compact" })})`}
        </span>
      )}
      {offer.sponsored && <span>Ad</span>}
      {offer.condition && offer.condition !== "new" && <bdi class="clamp">{offer.condition}</bdi>}
      {children}
    </p>
  );
}
