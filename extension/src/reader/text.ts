import { isRendered } from "./dom";
import { remember } from "./remember";

/** A stretch of text between two tags. Prices, labels and titles are all found among runs. */
export interface Run {
  text: string;
  parent: Element;
}

const NOT_PAGE_TEXT = new Set([
  "script",
  "style",
  "noscript",
  "textarea",
  "option",
  "title",
  "desc",
  "iframe",
]);
const INVISIBLE_MARKS = /[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]/g;
const UNTIDY = /[^ -~]| {2}/;

export function tidy(text: string | null | undefined): string {
  const trimmed = text?.trim() ?? "";
  return UNTIDY.test(trimmed) ? trimmed.replace(INVISIBLE_MARKS, "").replace(/\s+/g, " ").trim() : trimmed;
}

/** Every run under `root`, hidden ones too, in page order. */
export function allRuns(root: Element): Run[] {
  const runs: Run[] = [];
  const walker = root.ownerDocument.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    let raw = (node as Text).data;
    const parent = raw.trim() && node.parentElement;
    if (!parent || NOT_PAGE_TEXT.has(parent.localName)) continue;
    // React writes `${price}` as two text nodes, with a comment between them.
    for (let next = node.nextSibling; next && next.nodeType !== Node.ELEMENT_NODE; next = next.nextSibling) {
      if (next.nodeType === Node.TEXT_NODE) raw += (next as Text).data;
      walker.currentNode = next;
    }
    const text = tidy(raw);
    if (text) runs.push({ text, parent });
  }
  return runs;
}

/** The runs that show whenever `root` does. */
export function shownRuns(root: Element, runs = allRuns(root)): Run[] {
  return isRendered(root) ? runs.filter((run) => isRendered(run.parent)) : runs;
}

export function joinRuns(runs: Run[]): string {
  return runs.map((run) => run.text).join(" ");
}

/** Cuts to a length without splitting a surrogate pair, which the server would refuse. */
export function clip(text: string, most: number): string {
  return text.slice(0, most).replace(/\p{Surrogate}/gu, "");
}

export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[0-9a-z\u00c0-\u1fff\u3040-\ud7ff]+/g) ?? [];
}

// One text is compared with many in a row.
const vocabularyOf = remember((text) => new Set(wordsOf(text)));

/** The share of the words of `part` that stand in `whole`. */
export function overlap(part: string, whole: string): number {
  const [words, known] = [wordsOf(part), vocabularyOf(whole)];
  return words.filter((word) => known.has(word)).length / (words.length || 1);
}
