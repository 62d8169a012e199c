/** The shopper's exchange rates, kept as amounts of equal worth. */

import { useFeedback } from "../../ui/feedback";
import { CurrencySelect, Form } from "../../ui/form";
import { IconButton } from "../../ui/icon";
import type { Me } from "./me";

export function Rates({ rates }: { rates: Me["rates"] }) {
  const { attempt, decide } = useFeedback();
  const [[base, unit] = [undefined, 1], ...others] = Object.entries(rates);
  const save = (entries: [string, number][]) =>
    decide([{ type: "rates", rates: entries.length > 1 ? Object.fromEntries(entries) : {} }]);

  const add = async (field: (name: string) => string) => {
    const [from, to] = [base ?? field("from"), field("to")];
    if (from === to) throw new Error("Choose two different currencies.");
    await save([[from, unit], ...others, [to, unit * Number(field("rate"))]]);
  };

  return (
    <section class="card stack" aria-labelledby="rates">
      <h2 id="rates">Exchange rates</h2>
      <p class="muted">
        For bundles across currencies. Cartwise looks up no rates: it uses yours, and marks such totals as
        approximate.
      </p>
      {others.map(([currency, amount]) => (
        <div key={currency} class="row">
          <span class="grow">
            1 {base} = {(amount / unit).toLocaleString(undefined, { maximumSignificantDigits: 6 })} {currency}
          </span>
          <IconButton
            icon="close"
            label={`Remove the rate for ${currency}`}
            onClick={() => save(Object.entries(rates).filter(([other]) => other !== currency))}
          />
        </div>
      ))}
      <Form label="Set a rate" class="row wrap" onSubmit={(field) => attempt(add(field))}>
        1 {base ?? <CurrencySelect name="from" label="From currency" initial="EUR" />} =
        <input name="rate" type="number" min={1e-6} max={1e6} step="any" aria-label="Rate" required />
        <CurrencySelect name="to" label="To currency" initial={base === "USD" ? "EUR" : "USD"} />
        <button type="submit">Set rate</button>
      </Form>
    </section>
  );
}
