import { render } from "preact";
import { useMemo, useState } from "preact/hooks";
import "../ui/theme.css";
import "./admin.css";
import { Dashboard } from "./dashboard";
import { Server } from "./server";
import { SignIn } from "./sign-in";

const TOKEN = "cartwise-admin-token";

function Admin() {
  const [token, setToken] = useState(sessionStorage.getItem(TOKEN));
  const [reason, setReason] = useState<string>();
  const server = useMemo(() => token && new Server(token), [token]);

  function signIn(given: string) {
    sessionStorage.setItem(TOKEN, given);
    setToken(given);
  }

  function signOut(why?: string) {
    sessionStorage.removeItem(TOKEN);
    setReason(why);
    setToken(null);
  }

  return server ? (
    <Dashboard server={server} signOut={signOut} />
  ) : (
    <SignIn onToken={signIn} reason={reason} />
  );
}

render(<Admin />, document.body);
