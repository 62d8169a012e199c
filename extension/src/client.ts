/** How the panel and the extension's pages talk to the worker. */

import { useEffect, useState } from "preact/hooks";
import {
  asker,
  type Notice,
  type PanelRequests,
  type SettingsRequests,
  type SharedRequests,
  type Status,
} from "./messages";

// Read once, since a link within the panel would change it.
const pass = location.pathname === "/panel.html" ? location.hash.slice(1) : "";

const REPEATABLE = ["status", "page", "setting", "resize", "call", "keptPictures"];

export const ask = asker<SharedRequests & PanelRequests & SettingsRequests>((request) => {
  const send = () => chrome.runtime.sendMessage({ ...request, pass });
  // The browser may stop the worker in mid-answer. The next message starts it again.
  return REPEATABLE.includes(request.name) ? send().catch(send) : send();
});

/** Calls `listener` on each notice of a topic, and returns the function that stops it. */
export function onNotice(topic: Notice["topic"], listener: () => void): () => void {
  const hear = (notice: Partial<Notice>) => {
    if (notice.topic === topic && notice.pass === pass) listener();
  };
  chrome.runtime.onMessage.addListener(hear);
  return () => chrome.runtime.onMessage.removeListener(hear);
}

/** The worker's status, kept current. Undefined until its first answer. */
export function useStatus(): Status | undefined {
  const [status, setStatus] = useState<Status>();
  useEffect(() => {
    const refresh = () => void ask("status").then(setStatus);
    refresh();
    return onNotice("status", refresh);
  }, []);
  return status;
}
