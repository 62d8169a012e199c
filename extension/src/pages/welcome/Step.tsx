import type { ComponentChildren } from "preact";

interface Props {
  number: number;
  title: string;
  isOpen: boolean;
  isDone: boolean;
  children: ComponentChildren;
}

export function Step({ number, title, isOpen, isDone, children }: Props) {
  const isTicked = isOpen && isDone;
  return (
    <section class="card step" aria-label={title} data-open={isOpen}>
      <span class="number" data-done={isTicked} aria-hidden="true">
        {isTicked ? "✓" : number}
      </span>
      <div class="stack">
        <h2>{title}</h2>
        {isOpen && children}
      </div>
    </section>
  );
}
