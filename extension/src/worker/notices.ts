import type { Notice } from "../messages";
import { admittedPanels } from "./panels";

/** Sending fails when nobody listens. */
const ignore = () => {};

/** Tells the extension's open pages and panels, or the panel of one tab. Content scripts do not hear it. */
export function announce(topic: Notice["topic"], onlyTab?: number): void {
  if (onlyTab === undefined) chrome.runtime.sendMessage({ topic, pass: "" } satisfies Notice).catch(ignore);
  // In Firefox, a frame on a web page hears only what is sent to its tab.
  void admittedPanels().then((panels) => {
    for (const { tab, frameId, pass } of panels.filter(({ tab }) => tab === (onlyTab ?? tab))) {
      chrome.tabs.sendMessage(tab, { topic, pass } satisfies Notice, { frameId }).catch(ignore);
    }
  });
}
