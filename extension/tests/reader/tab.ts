import { afterAll, beforeAll, vi } from "vitest";
import { launchChromium } from "../../scripts/chromium.mjs";
import { bundleReader, openReaderTab } from "../../scripts/reader-tab.mjs";

const PATIENCE_MS = 60_000;
export const SEARCH = "https://shop.example/search?q=tent";
export const PHOTO = '<img src="/photo.jpg" alt="">';

/** Gives a test file one Chromium tab, with the reader as the extension ships it. */
export function useTab() {
  const browser = launchChromium();
  const tab = browser.then(async (launched) => openReaderTab(launched, await bundleReader()));
  const evaluate = async (code, argument?) => (await tab).page.evaluate(code, argument);
  const readAgain = async (url = SEARCH) => (await tab).read(url);
  vi.setConfig({ testTimeout: PATIENCE_MS });
  beforeAll(async () => (await tab).show(SEARCH, ""), PATIENCE_MS);
  afterAll(async () => (await browser).close(), PATIENCE_MS);
  return {
    evaluate,
    readAgain,
    /** Rewrites the one page, which is far quicker than loading another. */
    async read(html, url = SEARCH) {
      await evaluate((source) => {
        document.open().write(`<!doctype html>${source}`);
        document.close();
      }, html);
      return readAgain(url);
    },
  };
}

export function card(number, body = '<span class="price">$20.00</span>') {
  return `<li class="card"><a href="/products/tent-${number}">${PHOTO}<h3>Ridge Tent ${number}</h3></a>${body}</li>`;
}

/** `count` cards, numbered from 1. */
export function repeat(count, make = (number) => card(number)) {
  return Array.from({ length: count }, (_, index) => make(index + 1)).join("");
}

export function grid(body?, count = 3) {
  return `<ul class="grid">${repeat(count, (number) => card(number, body))}</ul>`;
}
