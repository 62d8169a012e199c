/** What a page shows of its purpose. No one sign is safe, so the callers weigh several. */
import { attribute, select } from "./dom";
import type { Grid } from "./listing/grids";
import { type Page, placeOf } from "./page";

export const PRODUCT_PATH =
  /\/(dp|p|pd|ip|itm|items?|prod|produ(cto?s?|kte?|its?|to)|prodotto|goods|listing|deal|product-detail)\/[^/]|[-_/,]p-?\d{4}|[?&](pid|products?_?id|id_product)=/i;
export const EDITORIAL_TYPE =
  /^\w*article|posting|recipe|qapage|^review|realestate|residence|^(house|apartment|hotel)$/;

const CART = /cart|basket|checkout|warenkorb|panier|carr(ito|ello|inho)|koszyk|kosik|winkelwagen/i;
const SORTING =
  /^(sort|order by|trier|ordenar|ordina|сортир|並[びべ]替|排序|정렬)|^\d+ (results|products|items|produits|artikel)/i;
const TOOLBAR_RUNS = 40;

export function hasType({ structured }: Page, wanted: RegExp): boolean {
  return structured.types.some((type) => wanted.test(type));
}

export function hasCart({ document }: Page): boolean {
  return select(document, "a,button").some((control) =>
    CART.test(attribute(control, "href") + control.className + control.id),
  );
}

/** Whether a sort menu or a count of results stands just above the grid. */
export function hasToolbar(page: Page, grid: Grid): boolean {
  const end = placeOf(grid.cards[0], page);
  return page.runs.slice(Math.max(end - TOOLBAR_RUNS, 0), end).some((run) => SORTING.test(run.text));
}
