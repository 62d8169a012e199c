/** One list on the page: its cards, and which of them came into view. */

import { newId } from "../events";
import type { Listed } from "../messages";
import type { Offer } from "../offer";
import type { Card, Reading } from "../reader";
import { continues } from "./continuity";

const SEEN_SHARE = 0.5;
const FIRST_VIEW_MS = 800;
const LATER_VIEW_MS = 5000;

const idsOf = (cards: Card[]) => cards.map((card) => card.offer.id);
const currentAddress = () => location.pathname + location.search;

/** A card with `display: contents` has no box of its own. */
export function boxOf(element: Element): Element {
  const [child] = element.children;
  return child && getComputedStyle(element).display === "contents" ? boxOf(child) : element;
}

function isInView(whole: DOMRectReadOnly, width: number, height: number): boolean {
  // A card may be taller than the window.
  const most = Math.min(whole.width, innerWidth) * Math.min(whole.height, innerHeight);
  return width > 0 && height > 0 && width * height >= SEEN_SHARE * most;
}

export class ShownList {
  cards: Card[] = [];
  private readonly id = newId();
  private readonly seen = new Map<string, Offer>();
  private readonly sight = new IntersectionObserver((entries) => this.look(entries), {
    threshold: [0, 0.25, SEEN_SHARE, 0.75],
  });
  /** The cards not yet seen, and whether the observer has had a look at each. */
  private unseen = new Map<Element, { offer: Offer; judged: boolean }>();
  private address = currentAddress();
  private reported = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    readonly kind: Listed["kind"],
    private readonly task: string | undefined,
    private readonly onView: (listed: Listed) => void,
  ) {}

  goesOnWith({ kind, task, cards }: Reading): boolean {
    if (kind !== this.kind) return false;
    const [before, after] = [idsOf(this.cards), idsOf(cards)];
    // A single-page shop changes its address before its cards: the old ones are not the new task's.
    if (before.join() === after.join()) return task === this.task || this.reported > 0;
    return task === this.task && continues(before, after, this.address === currentAddress());
  }

  update(cards: Card[]): void {
    const ids = idsOf(cards);
    if (ids.join() !== idsOf(this.cards).join()) this.address = currentAddress();
    this.look(this.sight.takeRecords());
    this.sight.disconnect();
    this.cards = cards;
    this.unseen = new Map();
    for (const { element, offer } of cards) {
      const known = this.seen.get(offer.id);
      // Of an offer's two cards, only the one that was seen may update its facts.
      const isThatCard =
        known?.position === offer.position || ids.indexOf(offer.id) === ids.lastIndexOf(offer.id);
      if (this.kind === "product" || (known && isThatCard)) this.see(offer);
      else if (!known) this.unseen.set(boxOf(element), { offer, judged: false });
    }
    for (const box of this.unseen.keys()) this.sight.observe(box);
  }

  listed(): Listed {
    // A shop may show an offer twice, as sponsored and in its own place.
    const ids = idsOf(this.cards);
    const offers = this.cards.map((card) => card.offer).filter(({ id }, place) => ids.indexOf(id) === place);
    return { kind: this.kind, list: this.id, task: this.task, offers, seen: [...this.seen.values()] };
  }

  /** The list as it stands at a press on `offer`, which may come before the observer's next look. */
  pressed(offer: Offer): Listed {
    this.look(this.sight.takeRecords());
    for (const [box, card] of this.unseen) {
      if (card.judged || this.seen.has(card.offer.id)) continue;
      const rect = box.getBoundingClientRect();
      const width = Math.min(rect.right, innerWidth) - Math.max(rect.left, 0);
      const height = Math.min(rect.bottom, innerHeight) - Math.max(rect.top, 0);
      if (isInView(rect, width, height)) this.see(card.offer);
    }
    this.see(offer);
    this.reported = this.seen.size;
    return this.listed();
  }

  /** Reports the view, if more came into view since the last report. */
  report(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (this.seen.size === this.reported) return;
    this.reported = this.seen.size;
    this.onView(this.listed());
  }

  /** Stops watching. A list that was replaced before its first report was only a flicker. */
  end(): void {
    if (this.reported > 0) this.report();
    clearTimeout(this.timer);
    this.sight.disconnect();
  }

  private look(entries: IntersectionObserverEntry[]): void {
    for (const { target, boundingClientRect, intersectionRect } of entries) {
      const card = this.unseen.get(target);
      if (!card) continue;
      card.judged = true;
      if (!isInView(boundingClientRect, intersectionRect.width, intersectionRect.height)) continue;
      if (!this.seen.has(card.offer.id)) this.see(card.offer);
      this.unseen.delete(target);
      this.sight.unobserve(target);
    }
  }

  private see(offer: Offer): void {
    this.seen.set(offer.id, offer);
    if (this.seen.size === this.reported) return;
    this.timer ??= setTimeout(() => this.report(), this.reported ? LATER_VIEW_MS : FIRST_VIEW_MS);
  }
}
