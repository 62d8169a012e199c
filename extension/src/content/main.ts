/** Starts the capture once on each page of an enabled shop, and ends it when the page may no longer be read. */

import { Failure } from "../failure";
import { asker, type ContentRequests } from "../messages";
import { capture, type Tell } from "./capture";

declare global {
  /** In the content script's own world, which the page cannot see. */
  var cartwise: { isRunning(): boolean } | undefined;
}

const ARRIVAL = "cartwise:arrival";

const ask = asker<ContentRequests>((request) => chrome.runtime.sendMessage(request));
/** Chromium leaves the scripts of a former version running, cut off from the extension. */
const isOrphan = () => !chrome.runtime?.id;

function start(): void {
  if (globalThis.cartwise?.isRunning()) return;
  document.dispatchEvent(new Event(ARRIVAL));

  const lifetime = new AbortController();
  const { signal } = lifetime;
  const stop = () => lifetime.abort();
  globalThis.cartwise = { isRunning: () => !signal.aborted && !isOrphan() };
  document.addEventListener(ARRIVAL, () => isOrphan() && stop(), { signal });

  const tell: Tell = (name, ...args) =>
    void ask(name, ...args).catch((error) => {
      if (isOrphan() || (error instanceof Failure && error.code === "forbidden")) stop();
    });
  capture(tell, signal, stop);
}

// The worker injects this only where it may read, but that can change while a page is out of sight.
const startIfAllowed = () => ask("hello").then(start, () => {});
addEventListener("pageshow", (event) => event.persisted && startIfAllowed());
if ("prerendering" in document && document.prerendering) {
  document.addEventListener("prerenderingchange", startIfAllowed);
} else {
  start();
}
