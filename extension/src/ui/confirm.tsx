import type { ComponentChildren } from "preact";
import { useId, useRef } from "preact/hooks";

interface Props {
  /** The question. */
  title: string;
  /** What will happen. */
  detail: string;
  verb: string;
  label?: string;
  class?: string;
  onConfirm(): void;
  children: ComponentChildren;
}

/** A button for what cannot be undone. It asks first. */
export function ConfirmButton(props: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  const confirm = () => {
    dialog.current?.close();
    props.onConfirm();
  };
  return (
    <>
      <button
        type="button"
        class={props.class}
        aria-label={props.label}
        onClick={() => dialog.current?.showModal()}
      >
        {props.children}
      </button>
      <dialog ref={dialog} class="card" aria-labelledby={id}>
        <div class="stack">
          <h2 id={id}>{props.title}</h2>
          <p class="muted">{props.detail}</p>
          <div class="row end">
            <button type="button" onClick={() => dialog.current?.close()}>
              Cancel
            </button>
            <button type="button" class="danger" onClick={confirm}>
              {props.verb}
            </button>
          </div>
        </div>
      </dialog>
    </>
  );
}
