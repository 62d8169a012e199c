import { attribute } from "../dom";

const RATING_ATTRIBUTE = /(rating|score|stars|rate)(-?(value|average|avg))?$|^data-(average|value)$/;
const STARS_CLASS = /(?:star|rating|rate)s?(?:-+(?:mini|small|medium))?[-_]*(\d[-_.]?\d?|100)(?: |$)/i;
const EMPTY_ICON = /empty|outline|inactive|unfilled|star_border|\b(off|star-o|far|gr[ae]y)\b/i;
const FULL_ICON = /full|filled|\b(on|active|fas?)\b/i;

/** A score out of `top`, as one out of five. */
export function onScale(score: string | undefined, top = 5): number | undefined {
  const rating = (5 * Number(score?.replace(",", "."))) / top;
  // No shop lets a reviewer give under one star: that is no review yet, or a misread scale.
  return rating >= 1 && rating <= 5 ? Math.round(rating * 100) / 100 : undefined;
}

export function starsInAttributes(widget: Element): number | undefined {
  if (widget.matches("[itemprop=ratingValue]"))
    return onScale(attribute(widget, "content") || widget.textContent);
  const names = widget
    .getAttributeNames()
    .filter((name) => RATING_ATTRIBUTE.test(name) && !/max|best|show|total|num/.test(name));
  return names.map((name) => onScale(attribute(widget, name))).find(Boolean);
}

/** Stars drawn by a CSS variable, a bar's width, or a class such as `stars-4-5`, `star-9` or `rating-90`. */
export function starsInDrawing(widget: Element): number | undefined {
  const bar = widget.matches("[style]") ? widget : (widget.querySelector("[style*=width]") ?? widget);
  const style = attribute(bar, "style");
  const variable = /--[\w-]*(?:rating|score)(?:-value)?: ?([\d.]+)/.exec(style)?.[1];
  const isOneOfFive = widget.parentElement?.childElementCount === 5;
  if (variable || isOneOfFive) return onScale(variable);
  const percent = /(?:^|(?<!-)width: ?)([\d.]+)%/.exec(attribute(widget, "title") + style)?.[1];
  const named = STARS_CLASS.exec(attribute(widget, "class"))?.[1]?.replace(/\D/, "");
  const top = [5, 10, 50, 100].find((most) => Number(named) <= most);
  return onScale(percent, 100) ?? onScale(named, top);
}

/** Five icons, named full, half or empty. */
export function starsInIcons(widget: Element): number | undefined {
  if (widget.childElementCount !== 5) return undefined;
  const icons = [...widget.children].map((icon) => icon.outerHTML);
  const fills = icons.map((icon) => (/half/i.test(icon) ? 0.5 : Number(!EMPTY_ICON.test(icon))));
  // Five icons that nothing tells apart may be five empty ones, filled in by a style sheet.
  const isTelling = fills.some((fill) => fill < 1) || icons.every((icon) => FULL_ICON.test(icon));
  return isTelling ? onScale(`${fills.reduce((sum, fill) => sum + fill)}`) : undefined;
}
