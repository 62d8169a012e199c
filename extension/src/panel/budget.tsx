import { useFeedback } from "../ui/feedback";
import { takeFocus } from "../ui/focus";
import { CurrencySelect, Form } from "../ui/form";
import { count, money, price } from "../ui/format";
import { Icon, IconButton } from "../ui/icon";
import { useEditing } from "../ui/use-editing";
import type { Errand } from "./answers";
import { saving } from "./errand-events";

/** An errand's budget and what its purchases have left of it. `currency` is the one to suggest. */
export function Budget({ errand, currency }: { errand: Errand; currency: string }) {
  const { decide } = useFeedback();
  const { editing, start, stop, opener } = useEditing();
  const { budget } = errand;

  const submit = (field: (name: string) => string) => {
    const amount = field("amount");
    const given = amount === "" ? null : { amount: Number(amount), currency: field("currency") };
    if (given || budget) void decide([saving(errand, { budget: given }).change]);
    stop();
  };

  if (editing) {
    return (
      <Form label="Set the budget" class="row" onSubmit={submit} onCancel={stop}>
        <input
          class="grow"
          ref={takeFocus}
          name="amount"
          type="number"
          min={0}
          max={1e12}
          step="any"
          aria-label="Budget"
          placeholder="No limit"
          defaultValue={budget?.amount.toString()}
        />
        <CurrencySelect name="currency" label="Currency" initial={budget?.currency ?? currency} />
        <button type="submit" class="primary">
          Set
        </button>
        <IconButton icon="close" label="Cancel" onClick={stop} />
      </Form>
    );
  }
  return (
    <div class="stack tight">
      <button type="button" class="budget" ref={opener} onClick={start}>
        <Icon name="tag" />
        <span class="grow">{budget ? `Budget ${money(budget)}` : "Set a budget"}</span>
        {budget && budget.left !== budget.amount && (
          <span class={budget.left < 0 ? "over" : "muted"}>
            {budget.approximate && "about "}
            {price(Math.abs(budget.left), budget.currency)} {budget.left < 0 ? "over" : "left"}
          </span>
        )}
      </button>
      {budget && budget.uncounted > 0 && (
        <p class="notice warning small">
          Not taken off the budget: {count(budget.uncounted, "purchase")} with no price, or with no exchange
          rate to {budget.currency}.
        </p>
      )}
    </div>
  );
}
