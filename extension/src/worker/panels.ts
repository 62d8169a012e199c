/** The panel that was last admitted in each tab. It is kept in `storage.session`, to outlast the worker. */

import { askTab } from "./tabs";

export interface Panel {
  tab: number;
  frameId: number;
  pass: string;
}

export async function admittedPanels(): Promise<Panel[]> {
  return (await chrome.storage.session.get<{ panels?: Panel[] }>("panels")).panels ?? [];
}

/** Any page can embed panel.html, but only our content script knows the pass of the frame it mounted. */
export async function admit(panel: Panel): Promise<boolean> {
  const isSame = ({ tab, frameId, pass }: Panel) =>
    tab === panel.tab && frameId === panel.frameId && pass === panel.pass;
  if ((await admittedPanels()).some(isSame)) return true;
  if (!(await askTab(panel.tab)("owns", panel.pass).catch(() => false))) return false;
  await navigator.locks.request("panels", async () => {
    const [known, open] = await Promise.all([admittedPanels(), chrome.tabs.query({})]);
    const others = known.filter(({ tab }) => tab !== panel.tab && open.some(({ id }) => id === tab));
    await chrome.storage.session.set({ panels: [...others, panel] });
  });
  return true;
}
