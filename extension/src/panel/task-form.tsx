import { useFeedback } from "../ui/feedback";
import { takeFocus } from "../ui/focus";
import { Form } from "../ui/form";
import { isolated } from "../ui/format";
import type { Errand, Task } from "./answers";
import { MAX_TASKS, taskChange } from "./errand-events";

/** Renames a task, moves it to another errand, or removes it. */
export function TaskForm(props: { errand: Errand; errands: Errand[]; task: Task; done(): void }) {
  const { errand, task, done } = props;
  const { decide } = useFeedback();
  const homes = props.errands.filter(
    (other) => other !== errand && other.saved && !other.closed && other.tasks.length < MAX_TASKS,
  );

  const submit = (field: (name: string) => string) => {
    const name = field("name") === task.name ? "" : field("name");
    const fields = { name: name || undefined, move_to: field("home") || undefined };
    if (fields.name || fields.move_to) void decide([taskChange(errand, task.name, fields)]);
    done();
  };

  return (
    <Form label="Edit the task" class="stack tight task-form small" onSubmit={submit} onCancel={done}>
      <label class="field">
        Task name
        <input
          ref={takeFocus}
          name="name"
          defaultValue={task.name}
          maxLength={1000}
          required
          autocomplete="off"
        />
      </label>
      {homes.length > 0 && (
        <label class="field">
          Move to
          <select name="home">
            <option value="">Keep it here</option>
            {homes.map(({ goal, name }) => (
              <option key={goal} value={goal}>
                {isolated(name)}
              </option>
            ))}
          </select>
        </label>
      )}
      <div class="row">
        <button
          type="button"
          class="danger"
          onClick={() =>
            decide([taskChange(errand, task.name, { removed: true })], {
              text: `Removed ${isolated(task.name, 40)}`,
            })
          }
        >
          Remove
        </button>
        <span class="grow" />
        <button type="button" onClick={done}>
          Cancel
        </button>
        <button type="submit" class="primary">
          Save
        </button>
      </div>
    </Form>
  );
}
