import { useState } from "preact/hooks";
import { Server } from "./server";

export function SignIn({ onToken, reason }: { onToken(token: string): void; reason?: string }) {
  const [problem, setProblem] = useState(reason);

  async function submit(form: HTMLFormElement) {
    const token = String(new FormData(form).get("token")).trim();
    await new Server(token).status().then(
      () => onToken(token),
      (error: Error) => setProblem(error.message),
    );
  }

  return (
    <main class="sign-in">
      <form
        class="card stack"
        onSubmit={(event) => {
          event.preventDefault();
          submit(event.currentTarget);
        }}
      >
        <Title />
        <label class="field">
          Admin token
          <input name="token" type="password" autocomplete="current-password" required />
        </label>
        <p class="muted">
          It is <code>CARTWISE_ADMIN_TOKEN</code> if you set that, else the file <code>admin-token</code> in
          the server's data folder. This tab keeps it until you close it.
        </p>
        {!isSecureContext && (
          <p class="notice warning">
            This connection is not encrypted, so others on the network could read the token.
          </p>
        )}
        {problem && (
          <p class="notice error" role="alert">
            {problem}
          </p>
        )}
        <button type="submit" class="primary">
          Sign in
        </button>
      </form>
    </main>
  );
}

export function Title() {
  return (
    <h1 class="row">
      <img src="admin/assets/icon.svg" alt="" width="30" height="30" />
      Cartwise admin
    </h1>
  );
}
