import { count, sentence } from "../ui/format";
import { Icon } from "../ui/icon";
import type { Basis, Reason } from "./answers";

export function Reasons({ reasons, most = 2 }: { reasons: Reason[]; most?: number }) {
  if (reasons.length === 0) return null;
  return (
    <ul class="plain reasons" aria-label="Reasons">
      {reasons.slice(0, most).map(({ text, weight }) => (
        <li key={text} class={weight < 0 ? "muted" : undefined}>
          <Icon name={weight < 0 ? "minus" : "check"} size={13} />
          <span class="clamp">{sentence(text)}</span>
        </li>
      ))}
    </ul>
  );
}

// Below this, an order rests mostly on what shoppers tend to want.
const FEW_LISTS = 10;

/** Says plainly how much the order rests on. */
export function BasisNote({ basis: { lists } }: { basis: Basis }) {
  if (lists >= FEW_LISTS)
    return <p class="muted small">Learned from {count(lists, "search", "searches")} of yours.</p>;
  return (
    <p class="notice small">
      <strong>{lists === 0 ? "Cartwise does not know you yet." : "Still getting to know you."}</strong>{" "}
      {lists === 0
        ? "For now it goes by what most people want, such as price and ratings."
        : `It has only ${count(lists, "search", "searches")} of yours to go on.`}
    </p>
  );
}
