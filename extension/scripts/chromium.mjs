import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

function onPath() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** A headless Chromium that can reach no host: CARTWISE_CHROMIUM, else the one on PATH, else Playwright's. */
export function launchChromium() {
  return chromium.launch({
    executablePath: process.env.CARTWISE_CHROMIUM || onPath(),
    args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND", "--no-proxy-server"],
  });
}
