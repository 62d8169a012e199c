/** Whether a page still shows the same list after its cards have changed. */

const KEPT_SHARE = 0.8;

const startsWith = (ids: string[], start: string[]) => start.every((id, place) => ids[place] === id);

/** A virtual scroller drops cards at one end and adds some at the other. */
function hasSlid(upper: string[], lower: string[]): boolean {
  const overlap = upper.slice(upper.indexOf(lower[0] ?? ""));
  return upper.includes(lower[0] ?? "") && lower.length > overlap.length && startsWith(lower, overlap);
}

/**
 * Endless scrolling only adds cards, though it may rewrite the address. At one address, a few cards may also
 * come and go, as sponsored ones do. A filter, a sort or a next page makes a new list: its offers were not
 * weighed against the former ones.
 */
export function continues(before: string[], after: string[], sameAddress: boolean): boolean {
  if (startsWith(after, before)) return true;
  if (!sameAddress) return false;
  const present = new Set(after);
  if (before.filter((id) => present.has(id)).length >= KEPT_SHARE * before.length) return true;
  const isNarrowed = after.every((id) => before.includes(id));
  return !isNarrowed && (hasSlid(before, after) || hasSlid(after, before));
}
