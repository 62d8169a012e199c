import { useFeedback } from "../../ui/feedback";
import { Form } from "../../ui/form";
import { sentence } from "../../ui/format";
import { Answered } from "../../ui/states";
import { useMe } from "./me";
import { Rates } from "./rates";

const EXAMPLES = new Map([
  ["hobbies", "hiking, chess, baking"],
  ["occupation", "nurse"],
  ["household", "two adults, a toddler, a dog"],
  ["age", "thirties"],
]);

export function Profile() {
  return (
    <Answered answer={useMe()}>
      {({ profile, rates }) => (
        <>
          <ProfileForm profile={new Map(Object.entries(profile))} />
          <Rates rates={rates} />
        </>
      )}
    </Answered>
  );
}

function ProfileForm({ profile }: { profile: Map<string, string> }) {
  const { decide } = useFeedback();
  // An imported profile may have fields of its own, which saving must not drop.
  const names = [...new Set([...EXAMPLES.keys(), ...profile.keys()])];
  const save = (field: (name: string) => string) => {
    const filled = names.map((name, index) => [name, field(`field-${index}`)]).filter(([, text]) => text);
    void decide([{ type: "profile", fields: Object.fromEntries(filled) }], { text: "Profile saved" });
  };
  return (
    <Form label="About you" class="card stack" onSubmit={save}>
      <h2>About you</h2>
      <p class="muted">
        Optional. On a server that you share, it lets Cartwise learn from shoppers who are like you. If you
        are the only one, it changes nothing.
      </p>
      <div class="fields">
        {names.map((name, index) => (
          <label key={name} class="field">
            <bdi class="clamp">{sentence(name)}</bdi>
            <input
              name={`field-${index}`}
              defaultValue={profile.get(name)}
              placeholder={EXAMPLES.get(name)}
              maxLength={2000}
              autocomplete="off"
            />
          </label>
        ))}
      </div>
      <p class="notice">
        <strong>What this shares.</strong> These words go to your server, whose operator can read them. No
        shop and no other shopper sees them. Your picks then count for more with shoppers like you, but only
        in totals of three people or more.
      </p>
      <div class="row end">
        <button type="submit" class="primary">
          Save profile
        </button>
      </div>
    </Form>
  );
}
