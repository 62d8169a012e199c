import type { ComponentChildren } from "preact";

/** One row of a card: what it is, a line about it, and its control. */
export function Setting(props: { name: string; detail?: string; children?: ComponentChildren }) {
  return (
    <li class="row setting">
      <div class="grow">
        <strong class="clamp">{props.name}</strong>
        {props.detail && <p class="muted">{props.detail}</p>}
      </div>
      {props.children}
    </li>
  );
}
