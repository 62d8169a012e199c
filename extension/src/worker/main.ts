/** The worker's listeners. The browser stops it when idle, and starts it again for any of them. */

import { answering } from "../messages";
import { readState, stateChanges } from "./database";
import { deliver, deliverIfDue } from "./delivery";
import { startDemo } from "./demo";
import { announce } from "./notices";
import { respond } from "./requests";
import { syncShops } from "./shops";
import { collectSlips } from "./slips";
import { publishStatus } from "./status";
import { askTab } from "./tabs";
import { prune } from "./trail";

/** Once after the browser starts, or the extension is installed, updated or switched on again. */
async function resume(): Promise<void> {
  if ((await chrome.storage.session.get("resumed")).resumed) return deliverIfDue();
  await syncShops(() => ({ askedShop: undefined }));
  // Only now, so that a worker that failed or was stopped halfway tries again at its next start.
  await chrome.storage.session.set({ resumed: true });
  await deliver({ probe: true });
}

chrome.runtime.onMessage.addListener(answering(respond));
chrome.storage.local.onChanged.addListener((changes) => {
  if (Object.values(changes).some((change) => change.newValue !== undefined)) void collectSlips();
});
stateChanges.addEventListener("change", publishStatus);

chrome.runtime.onInstalled.addListener(async ({ reason }) => {
  const isNew = reason === "install" && !(await readState()).consented;
  if (isNew && !(await startDemo())) await chrome.tabs.create({ url: "/welcome.html" });
});
// Listening is what has the browser start the worker.
chrome.runtime.onStartup.addListener(() => {});
chrome.alarms.onAlarm.addListener(() => void deliverIfDue());

// A prompt for a permission can close the popup that asked for it, so the worker finishes the job.
chrome.permissions.onAdded.addListener(() => void syncShops());
chrome.permissions.onRemoved.addListener(() => void syncShops());

chrome.commands.onCommand.addListener((_, tab) => {
  if (tab?.id === undefined) return;
  askTab(tab.id)("focusPanel").then(
    () => announce("toggle", tab.id),
    () => {},
  );
});

void prune();
void collectSlips();
void resume();
