// Runs the reader in Chromium over a folder of saved pages, and prints one JSON line for each.
import { launchChromium } from "./chromium.mjs";
import { bundleReader, openReaderTab } from "./reader-tab.mjs";
import { withSavedPages } from "./saved-pages.mjs";

await withSavedPages("read-pages", async (pages) => {
  const browser = await launchChromium();
  try {
    const tab = await openReaderTab(browser, await bundleReader());
    for (const { file, url, html } of pages) {
      try {
        await tab.show(url, html());
        console.log(JSON.stringify({ file, ...(await tab.read(url)) }));
      } catch (error) {
        console.log(JSON.stringify({ file, kind: "none", offers: [], error: error.message }));
        console.error(`read-pages: ${file}: ${error.message}`);
        process.exitCode = 1;
      }
    }
  } finally {
    await browser.close();
  }
});
