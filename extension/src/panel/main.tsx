import { render } from "preact";
import { ask } from "../client";
import { Panel } from "./panel";
import "./panel.css";
import "./errand.css";

void Promise.all([ask("page"), ask("setting", "collapsed")]).then(([page, collapsed]) =>
  render(<Panel page={page} collapsed={collapsed === true} />, document.body),
);
