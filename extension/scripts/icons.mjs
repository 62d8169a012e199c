// Draws static/icons/icon.svg at the sizes in the manifest, since Chromium takes no SVG there.
import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import manifest from "../static/manifest.json" with { type: "json" };
import { launchChromium } from "./chromium.mjs";

const inStatic = (path) => fileURLToPath(new URL(`../static/${path}`, import.meta.url));
const browser = await launchChromium();
const page = await browser.newPage();
await page.setContent(`<body style="margin: 0">${await readFile(inStatic("icons/icon.svg"), "utf8")}`);
for (const [size, path] of Object.entries(manifest.icons)) {
  await page.setViewportSize({ width: Number(size), height: Number(size) });
  await page.screenshot({ path: inStatic(path), omitBackground: true });
}
await browser.close();
