/** Decides when the page is read again. */

const SHORTEST_WAIT_MS = 30;
const LONGEST_WAIT_MS = 2000;
/** However busy the page, reading takes at most one part in so many of its time. */
const REST_PER_WORK = 8;

/**
 * Calls `read`, which says whether it found news, soon after each change to the page. Returns a function
 * that reads at once if a change is waiting.
 */
export function watchChanges(read: () => boolean, signal: AbortSignal): () => void {
  let isStale = true;
  let address = location.href;
  let wait = SHORTEST_WAIT_MS;
  let restUntil = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function catchUp(): void {
    clearTimeout(timer);
    timer = undefined;
    const hasChanged = isStale || observer.takeRecords().length > 0 || address !== location.href;
    if (!hasChanged || signal.aborted) return;
    [isStale, address] = [false, location.href];
    const start = performance.now();
    // Clocks and carousels change a page for ever, so each idle reading lengthens the wait.
    wait = read() ? SHORTEST_WAIT_MS : Math.min(1.25 * wait, LONGEST_WAIT_MS);
    restUntil = performance.now() + REST_PER_WORK * (performance.now() - start);
  }

  function schedule(): void {
    isStale = true;
    if (document.hidden || document.readyState === "loading") return;
    timer ??= setTimeout(catchUp, Math.max(wait, restUntil - performance.now()));
  }

  /** After the shopper's own action, news is likely. A filter may also hide cards by style alone. */
  function hurry(): void {
    clearTimeout(timer);
    [timer, wait] = [undefined, SHORTEST_WAIT_MS];
    schedule();
  }

  function begin(): void {
    if (!document.hidden && document.readyState !== "loading") timer ??= setTimeout(catchUp);
  }

  const observer = new MutationObserver(schedule);
  observer.observe(document, { subtree: true, childList: true, attributeFilter: ["href", "hidden"] });
  signal.addEventListener("abort", () => observer.disconnect());
  for (const type of ["click", "change", "submit", "popstate"]) {
    addEventListener(type, (event) => event.isTrusted && hurry(), { signal, capture: true });
  }
  for (const type of ["DOMContentLoaded", "visibilitychange"])
    document.addEventListener(type, begin, { signal });
  begin();
  return catchUp;
}
