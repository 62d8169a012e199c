const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export function Tabs({
  names,
  selected,
  select,
}: {
  names: string[];
  selected: number;
  select(tab: number): void;
}) {
  const move = (event: KeyboardEvent) => {
    const step = STEPS[event.key];
    if (!step) return;
    const next = (selected + step + names.length) % names.length;
    select(next);
    document.getElementById(`tab-${next}`)?.focus();
  };
  return (
    <div class="tabs grow" role="tablist" onKeyDown={move}>
      {names.map((name, index) => (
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
  );
}
