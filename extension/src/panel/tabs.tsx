import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export function Tabs({ tabs }: { tabs: { name: string; content: ComponentChildren }[] }) {
  const [selected, select] = useState(0);
  const move = (event: KeyboardEvent) => {
    const step = STEPS[event.key];
    if (!step) return;
    const next = (selected + step + tabs.length) % tabs.length;
    select(next);
    document.getElementById(`tab-${next}`)?.focus();
  };
  return (
    <>
      <div class="tabs" role="tablist" onKeyDown={move}>
        {tabs.map(({ name }, index) => (
          <button
            key={name}
            id={`tab-${index}`}
            type="button"
            role="tab"
            aria-selected={index === selected}
            tabIndex={index === selected ? 0 : -1}
            onClick={() => select(index)}
          >
            {name}
          </button>
        ))}
      </div>
      <div class="tab" role="tabpanel" aria-labelledby={`tab-${selected}`}>
        {tabs[selected]?.content}
      </div>
    </>
  );
}
