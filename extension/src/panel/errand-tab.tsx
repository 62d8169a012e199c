/** The errand under way: its budget, its tasks, and the bundles that fill them. */

import { useState } from "preact/hooks";
import type { Page } from "../messages";
import { useFeedback } from "../ui/feedback";
import { Form } from "../ui/form";
import { Icon } from "../ui/icon";
import { Answered, Empty } from "../ui/states";
import { useAnswer } from "../ui/use-answer";
import type { Bundle, Composition, Errand, Errands } from "./answers";
import { Budget } from "./budget";
import { BundleChoice, BundleTotal, CompositionTrouble } from "./bundles";
import { MAX_TASKS, taskChange } from "./errand-events";
import { ErrandHeader } from "./errand-header";
import { TaskRow } from "./task-row";
import { usePictures } from "./use-pictures";

export function ErrandTab({ page }: { page: Page }) {
  const answer = useAnswer<Errands>({
    method: "POST",
    path: "/v1/errands",
    body: { task: page.task },
    here: true,
  });
  usePictures(page, answer);
  const [selected, select] = useState<string>();
  return (
    <Answered answer={answer}>
      {({ errands, current }) => {
        const errand =
          errands.find(({ goal }) => goal === selected) ??
          errands.find(({ goal }) => goal === current) ??
          errands.find(({ closed }) => !closed);
        return (
          <>
            <ErrandHeader errands={errands} errand={errand} select={select} />
            {errand ? (
              <Plan key={errand.goal} errand={errand} errands={errands} page={page} />
            ) : (
              <Empty icon="bag" title="No errand under way">
                <p>
                  Search for a few things that go together, on any shop. Cartwise will make bundles of them.
                </p>
              </Empty>
            )}
          </>
        );
      }}
    </Answered>
  );
}

function Plan(props: { errand: Errand; errands: Errand[]; page: Page }) {
  const { errand, page } = props;
  const body = errand.composition;
  const composed = useAnswer<Composition>(body && { method: "POST", path: "/v1/compose", body, here: true });
  const [chosen, choose] = useState<Bundle>();
  const composition = composed.value;
  // A new answer brings new bundles, and "cheapest" should stay chosen.
  const alike = composition?.bundles.filter(({ label }) => label === chosen?.label);
  const bundle = alike?.find((other) => other === chosen) ?? alike?.[0] ?? composition?.bundles[0];
  const currency = composition?.currency ?? page.offers.find((offer) => offer.currency)?.currency ?? "USD";
  return (
    <>
      <div class="scroll stack" aria-busy={composed.outdated}>
        {errand.tasks.length > 0 && <Budget errand={errand} currency={currency} />}
        {composed.failure && <CompositionTrouble errand={errand} failure={composed.failure} />}
        {composition && bundle && <BundleChoice composition={composition} bundle={bundle} choose={choose} />}
        {errand.tasks.length === 0 ? (
          <Empty icon="search" title="No tasks yet">
            <p>Your next searches become the tasks of this errand. You can also add them here.</p>
          </Empty>
        ) : (
          <ul class="plain stack tight" aria-label="Bundle">
            {errand.tasks.map((task) => (
              <TaskRow
                key={task.name}
                {...props}
                task={task}
                offer={bundle?.offers.find((offer) => offer.task === task.search)}
                unfilled={composition?.unfilled.find((other) => other.task === task.search)}
              />
            ))}
          </ul>
        )}
        {composition?.notes.map((note) => (
          <p key={note} class="muted small">
            {note}
          </p>
        ))}
        {!errand.closed && <AddTask errand={errand} />}
      </div>
      {bundle && <BundleTotal errand={errand} bundle={bundle} currency={composition?.currency} />}
    </>
  );
}

function AddTask({ errand }: { errand: Errand }) {
  const { decide } = useFeedback();
  const add = (task: string) => task && decide([taskChange(errand, task)]);
  if (errand.tasks.length >= MAX_TASKS)
    return <p class="muted small">An errand holds up to {MAX_TASKS} tasks.</p>;
  return (
    <>
      {errand.suggestions.length > 0 && (
        <ul class="plain chips" aria-label="Suggested tasks">
          {errand.suggestions.map((task) => (
            <li key={task}>
              <button type="button" class="small" onClick={() => add(task)}>
                <Icon name="plus" size={13} />
                <span class="visually-hidden">Add </span>
                <bdi class="clamp">{task}</bdi>
              </button>
            </li>
          ))}
        </ul>
      )}
      <Form
        label="Add a task"
        class="row"
        onSubmit={(field, form) => {
          void add(field("task"));
          form.reset();
        }}
      >
        <input
          class="grow"
          name="task"
          aria-label="New task"
          placeholder="What else do you need?"
          maxLength={200}
          required
          autocomplete="off"
        />
        <button type="submit">Add</button>
      </Form>
    </>
  );
}
