import type { ComponentChildren } from "preact";

interface Props {
  label: string;
  class?: string;
  /** Is given a reader of the form's fields, by name and trimmed. */
  onSubmit(field: (name: string) => string, form: HTMLFormElement): void;
  onCancel?(): void;
  children: ComponentChildren;
}

/** A form that stays on the page. Escape cancels it. */
export function Form({ label, onSubmit, onCancel, ...rest }: Props) {
  return (
    <form
      {...rest}
      aria-label={label}
      onSubmit={(event) => {
        event.preventDefault();
        const fields = new FormData(event.currentTarget);
        onSubmit((name) => String(fields.get(name) ?? "").trim(), event.currentTarget);
      }}
      onKeyDown={(event) => {
        if (event.key !== "Escape" || !onCancel) return;
        event.stopPropagation();
        onCancel();
      }}
    />
  );
}

export function CurrencySelect(props: { name: string; label: string; initial: string }) {
  const currencies = new Set([props.initial, ...Intl.supportedValuesOf("currency")]);
  return (
    <select name={props.name} aria-label={props.label}>
      {[...currencies].map((currency) => (
        <option key={currency}>{currency}</option>
      ))}
    </select>
  );
}
