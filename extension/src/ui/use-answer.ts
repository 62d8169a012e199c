import { useLayoutEffect, useState } from "preact/hooks";
import { ask, onNotice } from "../client";
import type { Failure } from "../failure";
import type { Call } from "../messages";

/** Neither `value` nor `failure` is set before the first answer. */
export interface Answer<Value> {
  value?: Value;
  failure?: Failure;
  /** True while `value` or `failure` is that of an earlier call. */
  outdated: boolean;
  retry(): void;
}

/** The server's answer to a call, asked again whenever events have been applied. */
export function useAnswer<Value>(call: Call | null): Answer<Value> {
  const key = JSON.stringify(call);
  const [tries, setTries] = useState(0);
  const [answer, setAnswer] = useState<{ key?: string; value?: Value; failure?: Failure }>({});

  // A layout effect, since a frame that is not yet painted runs the other kind late.
  useLayoutEffect(() => {
    if (!call) return setAnswer({ key });
    let latest = 0;
    let due = false;
    const load = async () => {
      const turn = ++latest;
      due = false;
      const result = await ask("call", call).then(
        (value) => ({ value: value as Value }),
        (failure: Failure) => ({ failure }),
      );
      if (turn === latest) setAnswer({ key, ...result });
    };
    // Twenty background tabs must not all ask again after each click.
    const catchUp = () => void (due && !document.hidden && load());
    const stopHearing = onNotice("applied", () => {
      due = true;
      catchUp();
    });
    document.addEventListener("visibilitychange", catchUp);
    void load();
    return () => {
      latest++;
      stopHearing();
      document.removeEventListener("visibilitychange", catchUp);
    };
  }, [key, tries]);

  return { ...answer, outdated: answer.key !== key, retry: () => setTries((count) => count + 1) };
}
