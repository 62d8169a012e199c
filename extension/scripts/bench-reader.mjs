// Times the reader in Chromium on a folder of saved pages, and prints the result as JSON.
import { launchChromium } from "./chromium.mjs";
import { bundleReader, openReaderTab } from "./reader-tab.mjs";
import { withSavedPages } from "./saved-pages.mjs";

// Other work on the machine only ever adds time, so each page keeps its best of a few fresh loads.
const LOADS = 3;

/** Runs in the page. The first reading is the sliced one, as in the extension. */
async function timeReadings(url) {
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  const slices = [];
  let start = performance.now();
  const wait = globalThis.setTimeout;
  globalThis.setTimeout = (resume) => {
    slices.push(performance.now() - start);
    wait(() => {
      start = performance.now();
      resume();
    });
  };
  await reader.readPageInSlices(document, url);
  slices.push(performance.now() - start);
  start = performance.now();
  reader.readPage(document, url);
  return {
    again_ms: performance.now() - start,
    first_ms: slices.reduce((sum, slice) => sum + slice),
    longest_task_ms: Math.max(...slices),
  };
}

function spread(values) {
  const sorted = values.toSorted((a, b) => a - b);
  const at = (share) => Number(sorted[Math.ceil(share * sorted.length) - 1].toFixed(1));
  return { p50: at(0.5), p95: at(0.95), max: at(1) };
}

await withSavedPages("bench-reader", async (pages) => {
  const [browser, script] = await Promise.all([launchChromium(), bundleReader()]);
  const timings = { first_ms: [], again_ms: [], longest_task_ms: [] };
  try {
    const tab = await openReaderTab(browser, script);
    for (const { url, html } of pages) {
      const loads = [];
      while (loads.length < LOADS) {
        await tab.show(url, html());
        loads.push(await tab.page.evaluate(timeReadings, url));
      }
      for (const [name, values] of Object.entries(timings))
        values.push(Math.min(...loads.map((load) => load[name])));
    }
  } finally {
    await browser.close();
  }
  const spreads = Object.entries(timings).map(([name, values]) => [name, spread(values)]);
  console.log(
    JSON.stringify({ pages: pages.length, bytes: Buffer.byteLength(script), ...Object.fromEntries(spreads) }),
  );
});
