import type { Offer } from "../../offer";
import { select } from "../dom";
import { asBrand } from "../fields/brand";
import { imageAddress } from "../fields/image";
import { onScale } from "../fields/stars";
import type { Page } from "../page";
import { bareAmount } from "../prices/written";
import { type Declared, microdata, stated } from "../structured";
import { overlap } from "../text";
import type { Heading } from "./heading";

/** What the page declares about the product that its heading names. Markup for any other is ignored. */
export function declarations(page: Page, heading: Heading, isOwn: (element: Element) => boolean): Declared[] {
  const { products } = page.structured;
  const scopes = select(page.document, '[itemtype$="/Product" i]').filter(isOwn);
  const scope = scopes.find((element) => scopes.length === 1 || element.contains(heading.element));
  // A category's markup lists many products, and any of them may contain the category's name.
  const isAlone = new Set(products.map((product) => stated("name", product))).size === 1;
  const pageTitles = `${heading.text} ${isAlone ? page.document.title : ""}`;
  const agreeing = products.filter((product) => {
    const name = stated("name", product) ?? heading.text;
    return overlap(name, pageTitles) >= 0.6 || (isAlone && overlap(heading.text, name) >= 0.6);
  });
  return scope ? [...agreeing, microdata(scope)] : agreeing;
}

export function declaredPrices(sources: Declared[], page: Page): number[] {
  const written = sources.flatMap((source) =>
    ["sale_price:amount", "price", "lowPrice"].flatMap((name) => source.get(name) ?? []),
  );
  return written.flatMap((text) => bareAmount(text, page.money.currency)?.amount || []);
}

export function declaredDetails(sources: Declared[], page: Page): Partial<Offer> {
  const value = (name: string): string | undefined => stated(name, ...sources);
  // A product is in stock while any of its sizes is.
  const stock = sources.flatMap((source) => source.get("availability") ?? []).join();
  return {
    image: imageAddress(stated("image", page.structured.meta) ?? value("image"), page.base),
    brand: asBrand(value("brand")),
    rating: onScale(value("ratingValue"), Number(value("bestRating")) || 5),
    reviews: bareAmount(value("reviewCount") ?? value("ratingCount") ?? "")?.amount,
    available: /in ?stock/i.test(stock) || (/out ?of|soldout|discontinued/i.test(stock) ? false : undefined),
    condition: /refurbished|used|new/.exec(
      value("itemCondition")?.toLowerCase() ?? "",
    )?.[0] as Offer["condition"],
  };
}
