import type { Offer } from "../../offer";
import { attribute, namesOf, select } from "../dom";
import { type Run, tidy } from "../text";
import { onScale, starsInAttributes, starsInDrawing, starsInIcons } from "./stars";

const SCORE = "(?<![\\d.,/])(\\d\\d?(?:[.,]\\d+)?)";
const STARS = "stars?|stern\\w*|[ée]toiles?|estrell?as?|stelle|sterren|stj\\S+|gwiazd\\S*|звезд\\S*";
const RATED = "rated|rating|bewertung|note|valoración|calificación|avaliação|ocena|рейтинг";
const OUT_OF = new RegExp(
  `${SCORE} ?(?:(?:${STARS}) )?(out of|of|von|sur|de|su|van|a[vf]|z|na|din|из|/) ?(5|10)(?:[.,]0)?(?![\\d/]|[.,]\\d)`,
);
const STATED = new RegExp(
  `(?:5つ星のうち|5点中|평점|(?:${RATED})(?: of| is)?:?) ?${SCORE}(?![\\d%])|${SCORE}[ -](?:${STARS})(?![a-z])`,
);
const ABOUT_RATING = new RegExp(`out of|review|avis|${RATED}|${STARS}|^\\d[.,]\\d+ ?/ ?\\d+$`);
const BARE_SCORE = /^([★⭐] ?)?\(?([0-5]([.,]\d\d?)?)\)?( ?[★⭐]| ?\(\d.*\))?$/;

const COUNT = "(\\d{1,3}(?:[., ]\\d{3})+|\\d+(?:[.,]\\d(?=k))?)(k?)\\+?";
const COUNTED = new RegExp(
  `(?<![\\d.,])${COUNT}\\)? ?(?:(?:customer|global|total|product) )?(?:review|rating|\\w*bewertung|avis|[ée]valuation|opini|reseñ|valoraci|calificaci|avaliaç|re[cz]en[sz]|beoordeling|отзыв|件|個の評価)`,
);
const BARE_COUNT = new RegExp(`^(?:[\\d.,]+ ?(?=\\())?[([（]? ?${COUNT} ?[)\\]）]?$`);

const WIDGETS =
  "[class*=ating],[class*=tar]:not([class*=start]),[class*=eview],[data-testid*=ating],[data-rating],[itemprop=ratingValue]";
const WIDGET_NAME = /\b(stars?|reviews?)\b|rating/;
// More are a scale to choose from, or sizes.
const MOST_BARE_SCORES = 5;
const LONGEST_LABEL = 120;

function inWords(text: string, isInWidget: boolean): number | undefined {
  const scaled = OUT_OF.exec(text);
  // "1 of 5" also numbers slides, and "4/5" is a size.
  if (scaled)
    return isInWidget || ABOUT_RATING.test(text) ? onScale(scaled[1], Number(scaled[3])) : undefined;
  const stated = STATED.exec(text);
  return stated && (isInWidget || !stated.index) ? onScale(stated[1] ?? stated[2]) : undefined;
}

function countOf(match: RegExpExecArray | null): number | undefined {
  const [, digits, thousands] = match ?? [];
  if (!digits) return undefined;
  return thousands ? Math.round(1000 * Number(digits.replace(",", "."))) : Number(digits.replace(/\D/g, ""));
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
  const widgets = select(root, WIDGETS).filter(
    (element) => WIDGET_NAME.test(namesOf(element)) || element.hasAttribute("data-rating"),
  );
  const inWidget = (run?: Run): boolean => widgets.some((widget) => widget.contains(run?.parent ?? null));
  const labels = select(root, "[aria-label],[title],[alt]").map((parent) => ({
    text: attribute(parent, "aria-label") || attribute(parent, "title") || attribute(parent, "alt"),
    parent,
  }));
  const texts = [...labels, ...runs].flatMap((run, index, all) =>
    run.text.length <= LONGEST_LABEL && /\d/.test(run.text)
      ? {
          text: tidy(run.text).toLowerCase(),
          isInWidget: inWidget(run),
          before: all[index - 1],
          after: all[index + 1],
        }
      : [],
  );
  const scores = texts.filter(({ text }) => BARE_SCORE.test(text));
  const rating =
    first(texts, ({ text, isInWidget }) => inWords(text, isInWidget)) ??
    first(widgets, starsInAttributes) ??
    first(scores.length > MOST_BARE_SCORES ? [] : scores, ({ text, isInWidget, after }) => {
      const [, star, score, decimals, count] = BARE_SCORE.exec(text) ?? [];
      const signs = [star ?? count, isInWidget, after?.text[0] === "(", decimals].filter(Boolean);
      // "(4)" is a count of reviews.
      return signs.length > 1 && (decimals || text[0] !== "(") ? onScale(score) : undefined;
    }) ??
    first(widgets, starsInDrawing) ??
    first(widgets, starsInIcons);
  const reviews =
    first(texts, ({ text }) => countOf(COUNTED.exec(text))) ??
    first(rating ? texts : [], ({ text, isInWidget, before }) =>
      (text.endsWith(")") || isInWidget || inWidget(before)) && Number(text) !== rating
        ? countOf(BARE_COUNT.exec(text))
        : undefined,
    );
  return { rating: reviews === 0 ? undefined : rating, reviews };
}
