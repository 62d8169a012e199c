/** The address of the shop's search, with `{q}` for the words. It holds nothing else of the page's address. */

const SEARCH_BOXES =
  "input[type=search], [role=search] input[type=text], input:is([name=q], [name=query], [name=search], [name*=keyword i])";

const template = (url: URL, name: string) => `${url.origin}${url.pathname}?${encodeURIComponent(name)}={q}`;

export function searchAddress(task: string | undefined): string | undefined {
  const here = new URL(location.href);
  const words = task?.toLowerCase();
  const name = [...here.searchParams].find(([, value]) => value.trim().toLowerCase() === words)?.[0];
  if (name) return template(here, name);

  for (const { form, name } of document.querySelectorAll<HTMLInputElement>(SEARCH_BOXES)) {
    // A form without an action is sent by a script, to an address that cannot be known.
    const action = form?.getAttribute("action");
    const url = action ? URL.parse(action, document.baseURI) : null;
    if (url && name && form?.method === "get") return template(url, name);
  }
  return undefined;
}
