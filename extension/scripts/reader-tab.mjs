import { fileURLToPath } from "node:url";
import { build } from "esbuild";

/** A module of src/reader, minified as the extension ships it, which defines the global `reader`. */
export async function bundleReader(entry = "index.ts", minify = true) {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL(`../src/reader/${entry}`, import.meta.url))],
    bundle: true,
    minify,
    charset: "utf8",
    globalName: "reader",
    target: "es2022",
    write: false,
  });
  return outputFiles[0].text;
}

/** A tab that shows given HTML under any address, runs none of its scripts and fetches nothing. */
export async function openReaderTab(browser, script) {
  const context = await browser.newContext({
    viewport: { width: 1366, height: 900 },
    serviceWorkers: "block",
  });
  const page = await context.newPage();
  let pending;
  await page.route("**/*", (route) => {
    const body = route.request().isNavigationRequest() ? pending : undefined;
    if (body === undefined) return route.abort("aborted");
    pending = undefined;
    return route.fulfill({
      body,
      contentType: "text/html; charset=utf-8",
      headers: { "content-security-policy": "default-src 'none'; style-src 'unsafe-inline'" },
    });
  });
  return {
    page,
    async show(url, html) {
      // An address that differs from the last by its fragment alone would load nothing.
      if (url.includes("#")) await page.goto("about:blank");
      pending = html;
      await page.goto(url, { waitUntil: "domcontentloaded" });
      await page.evaluate(`${script}; globalThis.reader = reader; undefined`);
    },
    read: (url) =>
      page.evaluate((address) => {
        const { kind, task, cards } = reader.readPage(document, address);
        return { kind, task, offers: cards.map((card) => card.offer) };
      }, url),
  };
}
