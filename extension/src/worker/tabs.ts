import { asker, type TabRequests } from "../messages";

/** Asks the content script of a tab. It fails where none runs. */
export const askTab = (tab: number) =>
  asker<TabRequests>((request) => chrome.tabs.sendMessage(tab, request, { frameId: 0 }));
