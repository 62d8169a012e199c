/** Decides when the page is read again. */

import { isPanelHost } from "./frame";

const SHORTEST_WAIT_MS = 30;
const LONGEST_WAIT_MS = 2000;
/** However busy the page, each reading is followed by a rest of so many times its length. */
const REST_PER_WORK = 4;

/**
 * Calls `read`, which says whether it found news, soon after each change to the page. Returns a function
 * that says whether the page may have changed since the last reading.
 */
export function watchChanges(read: () => Promise<boolean>, signal: AbortSignal): () => boolean {
  let isStale = true;
  let isReading = false;
  let wait = 0;
  let restUntil = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;

  async function catchUp(): Promise<void> {
    timer = undefined;
    if (signal.aborted) return;
    [isStale, isReading] = [false, true];
    const start = performance.now();
    const hasNews = await read().finally(() => {
      isReading = false;
    });
    // Clocks and carousels change a page for ever, so each idle reading lengthens the wait.
    wait = hasNews ? SHORTEST_WAIT_MS : Math.min(1.25 * Math.max(wait, SHORTEST_WAIT_MS), LONGEST_WAIT_MS);
    restUntil = performance.now() + Math.min(REST_PER_WORK * (performance.now() - start), LONGEST_WAIT_MS);
    schedule();
  }

  function schedule(): void {
    if (!isStale || isReading || document.hidden || document.readyState === "loading") return;
    timer ??= setTimeout(catchUp, Math.max(wait, restUntil - performance.now()));
  }

  function noteChange(): void {
    isStale = true;
    schedule();
  }

  /** After the shopper's own action, news is likely. A filter may also hide cards by style alone. */
  function hurry(event: Event): void {
    if (!event.isTrusted) return;
    clearTimeout(timer);
    [timer, wait] = [undefined, SHORTEST_WAIT_MS];
    noteChange();
  }

  const observer = new MutationObserver((records) => {
    if (!records.every((record) => isPanelHost(record.addedNodes[0]))) noteChange();
  });
  observer.observe(document, { subtree: true, childList: true, attributeFilter: ["href", "hidden"] });
  signal.addEventListener("abort", () => observer.disconnect());
  for (const type of ["click", "change", "submit", "popstate"]) {
    addEventListener(type, hurry, { signal, capture: true });
  }
  for (const type of ["readystatechange", "visibilitychange"]) {
    document.addEventListener(type, schedule, { signal });
  }
  schedule();
  return () => isStale || isReading;
}
