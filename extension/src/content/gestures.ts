/** Finds what the shopper's own presses mean. */

import type { Gesture } from "../messages";
import type { Offer } from "../offer";
import { offerId } from "../reader";
import { addsToCart, isOnAnotherCard } from "./cart";
import type { ShownList } from "./list";

const MIDDLE_BUTTON = 1;
const CONTROLS = "a[href], button, input, select, textarea, label, [role=button], [role=link], [onclick]";

export interface Press {
  offer: Offer;
  gesture: Gesture;
}

export function watchPresses(onPress: (event: Event) => void, signal: AbortSignal): void {
  const options = { signal, capture: true, passive: true };
  // A script's `click()` is not trusted. Enter on a link or a button makes a trusted click.
  const hear = (event: Event) => event.isTrusted && onPress(event);
  addEventListener("click", hear, options);
  addEventListener("auxclick", (event) => event.button === MIDDLE_BUTTON && hear(event), options);
  addEventListener("contextmenu", hear, options);
  addEventListener("keydown", (event) => event.key === "Enter" && hear(event), options);
}

function targetOf(event: Event) {
  const path = event.composedPath().filter((target) => target instanceof Element);
  return { path, control: path.find((element) => element.matches(CONTROLS)) };
}

/** Whether a press could be on a card that has not been read yet. */
export function mayPick(event: Event): boolean {
  const { control } = targetOf(event);
  return control !== undefined && (control.matches("a") || addsToCart(control, ""));
}

export function meaningOf(event: Event, list: ShownList): Press | undefined {
  const { path, control } = targetOf(event);
  const addsOffer = (offer: Offer) => event.type === "click" && control && addsToCart(control, offer.title);

  if (list.kind === "product") {
    const offer = list.cards[0]?.offer;
    const isAdded = offer && control && addsOffer(offer) && !isOnAnotherCard(control, offer.id);
    return isAdded ? { offer, gesture: "cart" } : undefined;
  }
  const offer = list.cards.find((card) => path.includes(card.element))?.offer;
  if (!offer) return undefined;
  if (addsOffer(offer)) return { offer, gesture: "cart" };
  const follows = event.type === "click" || event.type === "auxclick";
  const opens = follows && control instanceof HTMLAnchorElement && offerId(control.href) === offer.id;
  return { offer, gesture: opens ? "click" : "maybe" };
}
