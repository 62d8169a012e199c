import type { Offer } from "../../offer";
import { namesOf } from "../dom";
import { type Run, tidy } from "../text";

const SCORE = String.raw`(?<![\d.,/])(\d{1,2}(?:[.,]\d+)?)`;
const STARS =
  "stars?|sterne?n?|[ée]toiles?|estrellas?|estrelas?|stelle|sterren|stjärnor|stjerner|gwiazd\\S*|звезд\\S*";
const OUT_OF = new RegExp(
  `${SCORE} ?(?:(?:${STARS}) )?(out of|of|von|sur|de|su|van|av|af|z|na|din|из|/) ?(5|10)(?:[.,]0)?(?![\\d/]|[.,]\\d)`,
  "i",
);
const STATED = new RegExp(
  `(?:つ星のうち|5点中|별 5개 중|평점|(?:rated|rating|bewertung|note|valoración|calificación|avaliação|ocena|рейтинг)(?: of| is)?:?) ?${SCORE}(?![\\d%])|${SCORE}[ -](?:${STARS})(?![a-z])`,
  "i",
);
const ABOUT_RATING = new RegExp(
  `rat(?:ed|ing)|review|bewert|note|avis|valora|califica|avalia|ocen|${STARS}`,
  "i",
);
const RATING_NAME =
  /\b(ratings?|stars?|reviews?|score|rate|bewertung|note|avis|jdgm|yotpo|stamped|okendo|bv)\b|rating/;
const RATING_ATTRIBUTE =
  /^(data-)?([\w-]*-)?(rating|score|stars|rate)(-?(value|average|avg))?$|^data-(average|value)$/;
const WIDGETS =
  '[class*="ating"],[class*="tar"]:not([class*="start"]),[class*="eview"],[data-testid*="ating"],[data-rating],[data-average-rating],[itemprop="ratingValue"]';
const COUNT = String.raw`(\d{1,3}(?:[.,' ]\d{3})+|\d+(?:[.,]\d(?= ?k))?) ?(k\b)?\+?`;
const COUNTED = new RegExp(
  `(?<![\\d.,])${COUNT}\\)? ?(?:(?:customer|global|total|product) )?(?:reviews?|ratings?|(?:kunden|produkt)?bewertung|rezension|avis|[ée]valuation|opini|reseñ|valoraci|calificaci|avaliaç|recensi|beoordeling|recenz|отзыв|件|個の評価)`,
  "i",
);
const BARE_COUNT = new RegExp(`^[([（]? ?${COUNT} ?[)\\]）]?$`, "i");
const STARS_CLASS = /(?:star|rating|rate)s?(?:-+(?:mini|small|medium))?[-_]*(\d[-_.]?\d?|100)(?: |$)/i;
const EMPTY_ICON = /empty|outline|inactive|unfilled|star_border|\b(off|star-o|far|gr[ae]y)\b/i;
const FULL_ICON = /full|filled|\b(on|active|fas?)\b/i;
const LONGEST_LABEL = 120;

function onScale(score: string | undefined | null, top = 5): number | undefined {
  const rating = (5 * Number(score?.replace(",", "."))) / top;
  // No stars means no reviews yet, rather than the worst product in the shop.
  return rating > 0 && rating <= 5 ? Math.round(rating * 100) / 100 : undefined;
}

function inWords(text: string, isWidget: () => boolean): number | undefined {
  if (text.length > LONGEST_LABEL || !/\d/.test(text)) return undefined;
  const scaled = OUT_OF.exec(text);
  // "1 of 5" also numbers slides, and "4/5" is a size.
  if (scaled) {
    const isRating =
      scaled[2] === "out of" ||
      ABOUT_RATING.test(text) ||
      (/[.,]/.test(scaled[1] ?? "") && text.length < 12) ||
      isWidget();
    return isRating ? onScale(scaled[1], Number(scaled[3])) : undefined;
  }
  const stated = STATED.exec(text);
  return stated && (stated.index === 0 || isWidget()) ? onScale(stated[1] ?? stated[2]) : undefined;
}

function inAttributes(widget: Element): number | undefined {
  if (widget.getAttribute("itemprop") === "ratingValue")
    return onScale(widget.getAttribute("content") ?? widget.textContent);
  return (
    widget
      .getAttributeNames()
      .map((name) => RATING_ATTRIBUTE.test(name) && onScale(widget.getAttribute(name)))
      .find(Boolean) || undefined
  );
}

/** Stars drawn by a bar's width, a CSS variable, or a class such as `stars-4-5`, `star-9` or `rating-90`. */
function inDrawing(widget: Element): number | undefined {
  const style =
    widget.getAttribute("style") ?? widget.querySelector('[style*="width"]')?.getAttribute("style") ?? "";
  const percent = (/(?:^|[; ])width: ?([\d.]+)%/.exec(style) ??
    /^(\d+)%$/.exec(widget.getAttribute("title") ?? ""))?.[1];
  const variable = /--[\w-]*(?:rating|score)(?:-value)?: ?([\d.]+)/.exec(style)?.[1];
  const named = STARS_CLASS.exec(widget.getAttribute("class") ?? "")?.[1]?.replace(/\D/, "");
  const isOneOfFive = widget.parentElement?.childElementCount === 5;
  return (
    onScale(variable) ??
    (isOneOfFive
      ? undefined
      : (onScale(percent, 100) ??
        onScale(
          named,
          [5, 10, 50, 100].find((top) => Number(named) <= top),
        )))
  );
}

/** Five icons, named full, half or empty. */
function inIcons(widget: Element): number | undefined {
  if (widget.childElementCount !== 5) return undefined;
  const icons = [...widget.children].map((icon) => icon.outerHTML.replace(/ d="[^"]*"|currentColor/g, ""));
  const fills = icons.map((icon) => (/half/i.test(icon) ? 0.5 : Number(!EMPTY_ICON.test(icon))));
  // Five icons that nothing tells apart may be five empty ones, filled in by a style sheet.
  const isTelling = fills.some((fill) => fill < 1) || icons.every((icon) => FULL_ICON.test(icon));
  return isTelling ? onScale(String(fills.reduce((sum, fill) => sum + fill))) : undefined;
}

function countOf(match: RegExpExecArray | null | undefined): number | undefined {
  if (!match?.[1]) return undefined;
  return match[2]
    ? Math.round(1000 * Number(match[1].replace(",", ".")))
    : Number(match[1].replace(/\D/g, ""));
}

function first<T>(items: T[], read: (item: T) => number | undefined): number | undefined {
  for (const item of items) {
    const value = read(item);
    if (value !== undefined) return value;
  }
  return undefined;
}

/** The stars and review count under `root`. `runs` are its text, less the title. */
export function ratingIn(root: Element, runs: Run[]): Pick<Offer, "rating" | "reviews"> {
  const widgets = [...root.querySelectorAll(WIDGETS)].filter(
    (element) => RATING_NAME.test(namesOf(element)) || element.matches("[data-rating],[data-average-rating]"),
  );
  const inWidget = ({ parent }: Run): boolean => widgets.some((widget) => widget.contains(parent));
  const labels = [...root.querySelectorAll("[aria-label],[title],[alt]")].flatMap((parent) => {
    const label =
      parent.getAttribute("aria-label") ?? parent.getAttribute("title") ?? parent.getAttribute("alt");
    return label && label.length <= LONGEST_LABEL && /\d/.test(label) ? { text: tidy(label), parent } : [];
  });
  const numbered = runs.filter(({ text }) => text.length <= LONGEST_LABEL && /\d/.test(text));
  const texts = [...labels, ...numbered];
  const isBeforeCount = (run: Run): boolean => /^\(\d?/.test(runs[runs.indexOf(run) + 1]?.text ?? "");
  const rating =
    first(texts, (run) => inWords(run.text, () => inWidget(run))) ??
    first(widgets, inAttributes) ??
    first(numbered, (run) => {
      const [, star, score, decimals, count] =
        /^([★⭐] ?)?\(?([0-5]([.,]\d\d?)?)\)?( ?[★⭐]| ?\(\d.*\))?$/.exec(run.text) ?? [];
      const signs = [star ?? count, inWidget(run), isBeforeCount(run), decimals].filter(Boolean);
      // "(4)" is a count of reviews.
      return signs.length > 1 && (decimals || !run.text.startsWith("(")) ? onScale(score) : undefined;
    }) ??
    first(widgets, inDrawing) ??
    first(widgets, inIcons);
  const reviews =
    first(texts, ({ text }) => countOf(COUNTED.exec(text))) ??
    (rating &&
      first(numbered, (run) =>
        (/^[([（]/.test(run.text) || inWidget(run) || inWidget(runs[runs.indexOf(run) - 1] ?? run)) &&
        Number(run.text) !== rating
          ? countOf(BARE_COUNT.exec(run.text))
          : undefined,
      ));
  return { rating: reviews === 0 ? undefined : rating, reviews };
}
