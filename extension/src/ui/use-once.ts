import { useRef } from "preact/hooks";

/** Runs `act` once for each `subject`, a part of the server's answer: a double click must not buy twice. */
export function useOnce(subject: object, act: () => unknown): () => void {
  const done = useRef<object>(null);
  return () => {
    if (done.current === subject) return;
    done.current = subject;
    act();
  };
}
