import type { Offer } from "../offer";
import { mayBePrice } from "./prices/mentions";
import { likelyCurrencies, type Notation, notation } from "./prices/notation";
import { type StructuredData, structuredData } from "./structured";
import { allRuns, type Run } from "./text";

export interface Card {
  element: Element;
  offer: Offer;
}

export interface Reading {
  kind: "listing" | "product" | "none";
  task?: string;
  cards: Card[];
}

/** What one pass over a page gathers for every later step. */
export interface Page {
  document: Document;
  url: URL;
  /** What its relative links are resolved against. */
  base: string;
  structured: StructuredData;
  money: Notation;
  runs: Run[];
  /** The runs that may be prices. */
  priced: Run[];
}

export function surveyPage(document: Document, url: URL): Page {
  const structured = structuredData(document);
  const runs = allRuns(document.body);
  const likely = likelyCurrencies(
    url,
    document.documentElement.lang,
    runs.map((run) => run.text),
  );
  const money = notation([structured.currency ?? [], likely].flat());
  const base = document.querySelector("base[href]") ? document.baseURI : url.href;
  return {
    document,
    url,
    base,
    structured,
    money,
    runs,
    priced: runs.filter((run, at) => mayBePrice(run, [runs[at - 1], runs[at + 1]], money)),
  };
}

/** Where an element's text starts among the page's runs; -1 if it has none. */
export function placeOf(element: Element, { runs }: Page): number {
  return runs.findIndex((run) => element.contains(run.parent));
}
