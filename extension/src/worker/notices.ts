import type { Notice } from "../messages";

/** Tells the extension's open pages. Content scripts do not hear it. */
export function announce(topic: Notice["topic"], pass?: string): void {
  // It fails when no page is open.
  chrome.runtime.sendMessage({ topic, pass } satisfies Notice).catch(() => {});
}
