import { useRef, useState } from "preact/hooks";

/** Whether a form stands in for a button. As a `ref`, `opener` gives that button its focus back. */
export function useEditing() {
  const [editing, setEditing] = useState(false);
  const returning = useRef(false);
  return {
    editing,
    start: () => setEditing(true),
    stop: () => {
      returning.current = true;
      setEditing(false);
    },
    opener: (element: HTMLElement | null) => {
      if (!element || !returning.current) return;
      returning.current = false;
      element.focus();
    },
  };
}
