/** Choosing, starting, naming and closing errands. */

import { newId } from "../events";
import { useFeedback } from "../ui/feedback";
import { takeFocus } from "../ui/focus";
import { Form } from "../ui/form";
import { isolated } from "../ui/format";
import { IconButton } from "../ui/icon";
import { useEditing } from "../ui/use-editing";
import type { Errand } from "./answers";
import { saving } from "./errand-events";

interface Props {
  errands: Errand[];
  errand: Errand | undefined;
  select(goal: string | undefined): void;
}

export function ErrandHeader({ errands, errand, select }: Props) {
  const { decide } = useFeedback();
  const [naming, starting] = [useEditing(), useEditing()];

  const name = (which: { goal: string }, name: string) => {
    const { goal, change } = saving(which, { name });
    select(goal);
    void decide([change]);
  };
  const setClosed = ({ goal, name }: Errand, closed: boolean) => {
    select(closed ? undefined : goal);
    const undo = () => [saving({ goal }, { closed: false }).change];
    void decide(
      [saving({ goal }, { closed }).change],
      closed ? { text: `Closed ${isolated(name, 40)}`, undo } : {},
    );
  };
  const switchTo = (goal: string) => {
    select(goal);
    // New searches follow the errand last worked on.
    if (!errands.find((other) => other.goal === goal)?.closed) void decide([{ type: "errand", goal }]);
  };

  if (starting.editing)
    return <NameForm initial="" done={starting.stop} save={(text) => name({ goal: newId() }, text)} />;
  if (naming.editing && errand) {
    return (
      <NameForm
        initial={errand.saved ? errand.name : ""}
        done={naming.stop}
        save={(text) => name(errand, text)}
      />
    );
  }
  const options = (closed: boolean) =>
    errands
      .filter((other) => other.closed === closed)
      .map((other) => (
        <option key={other.goal} value={other.goal}>
          {isolated(other.name)}
        </option>
      ));
  return (
    <div class="row errand-header">
      <select
        class="grow"
        aria-label="Errand"
        value={errand?.goal ?? ""}
        onChange={(event) => switchTo(event.currentTarget.value)}
      >
        {!errand && <option value="">Your errands</option>}
        {options(false)}
        {errands.some(({ closed }) => closed) && <optgroup label="Closed">{options(true)}</optgroup>}
      </select>
      {errand && !errand.saved && (
        <button type="button" class="small" ref={naming.opener} onClick={naming.start}>
          Save as errand
        </button>
      )}
      {errand?.closed && (
        <button type="button" class="small" onClick={() => setClosed(errand, false)}>
          Reopen
        </button>
      )}
      {errand?.saved && !errand.closed && (
        <>
          <IconButton icon="edit" label="Rename errand" buttonRef={naming.opener} onClick={naming.start} />
          <IconButton icon="check" label="Close errand" onClick={() => setClosed(errand, true)} />
        </>
      )}
      <IconButton icon="plus" label="New errand" buttonRef={starting.opener} onClick={starting.start} />
    </div>
  );
}

function NameForm(props: { initial: string; save(name: string): void; done(): void }) {
  const submit = (field: (name: string) => string) => {
    if (field("name")) props.save(field("name"));
    props.done();
  };
  return (
    <Form label="Name the errand" class="row errand-header" onSubmit={submit} onCancel={props.done}>
      <input
        class="grow"
        ref={takeFocus}
        name="name"
        aria-label="Errand name"
        placeholder="Camping trip"
        defaultValue={props.initial}
        maxLength={200}
        required
        autocomplete="off"
      />
      <button type="submit" class="primary">
        Save
      </button>
      <IconButton icon="close" label="Cancel" onClick={props.done} />
    </Form>
  );
}
