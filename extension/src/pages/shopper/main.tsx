import { render } from "preact";
import { useEffect, useState } from "preact/hooks";
import logo from "../../../static/icons/icon.svg";
import { ask, useStatus } from "../../client";
import { Feedback } from "../../ui/feedback";
import { Empty } from "../../ui/states";
import { Choices } from "./choices";
import { Data } from "./data";
import { Preferences } from "./preferences";
import { Profile } from "./profile";
import { Shops } from "./shops";
import "./shopper.css";

const SECTIONS = [
  { id: "preferences", name: "Preferences" },
  { id: "choices", name: "Recent choices" },
  { id: "profile", name: "Profile" },
  { id: "shops", name: "Shops" },
  { id: "data", name: "Devices and data" },
] as const;

function useSection() {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = () => setHash(location.hash);
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return SECTIONS.find(({ id }) => hash === `#${id}`) ?? SECTIONS[0];
}

function ShopperPage() {
  const status = useStatus();
  const section = useSection();
  const [erased, setErased] = useState(false);
  return (
    <div class="layout">
      <header class="stack">
        <div class="row brand">
          <img src={logo} alt="" width={32} height={32} />
          <div class="grow">
            <strong>Cartwise</strong>
            <bdi class="muted small clamp">{status?.pairing?.shopper}</bdi>
          </div>
        </div>
        <nav aria-label="Sections">
          {SECTIONS.map(({ id, name }) => (
            <a key={id} href={`#${id}`} aria-current={id === section.id ? "page" : undefined}>
              {name}
            </a>
          ))}
        </nav>
      </header>
      <main class="stack">
        <h1>{section.name}</h1>
        <Feedback>
          {erased && !status?.pairing ? (
            <Erased />
          ) : (
            <>
              {section.id === "preferences" && <Preferences />}
              {section.id === "choices" && <Choices />}
              {section.id === "profile" && <Profile />}
              {section.id === "shops" && status && <Shops status={status} />}
              {section.id === "data" && status && <Data status={status} onErased={() => setErased(true)} />}
            </>
          )}
        </Feedback>
      </main>
    </div>
  );
}

function Erased() {
  return (
    <div class="card" role="status">
      <Empty icon="check" title="Everything is erased">
        <p>Your server and this browser hold nothing of yours any more.</p>
        <button type="button" onClick={() => ask("openPage", "welcome")}>
          Start again
        </button>
      </Empty>
    </div>
  );
}

render(<ShopperPage />, document.body);
