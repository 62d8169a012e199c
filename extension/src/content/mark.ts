import { boxOf } from "./list";

const RING = { outline: "4px solid #12a37a", outlineOffset: "-2px" };

/** Scrolls to a card and rings it for a moment. An animation leaves the shop's own markup as it was. */
export function mark(card: Element): void {
  const box = boxOf(card);
  const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  box.scrollIntoView({ block: "center", inline: "nearest", behavior: isCalm ? "instant" : "smooth" });
  box.animate([RING, { ...RING, offset: 0.8 }, { ...RING, outline: "4px solid transparent" }], 3000);
}
