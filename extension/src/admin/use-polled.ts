import { useCallback, useEffect, useState } from "preact/hooks";

const EVERY_MS = 5000;

/** Loads now, and again every few seconds while the tab shows. A failure keeps the last value. */
export function usePolled<Value>(load: () => Promise<Value>) {
  const [state, setState] = useState<{ value?: Value; error?: Error }>({});
  const [round, setRound] = useState(0);

  useEffect(() => {
    let timer: ReturnType<typeof setTimeout>;
    let ended = false;
    const poll = async (always: boolean) => {
      if (always || !document.hidden) {
        const next = await load().then(
          (value) => ({ value, error: undefined }),
          (error: Error) => ({ error }),
        );
        if (ended) return;
        setState((last) => ({ ...last, ...next }));
      }
      timer = setTimeout(poll, EVERY_MS, false);
    };
    poll(true);
    return () => {
      ended = true;
      clearTimeout(timer);
    };
  }, [load, round]);

  return { ...state, reload: useCallback(() => setRound((last) => last + 1), []) };
}
