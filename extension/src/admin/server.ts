/** The server's admin routes. Paths are relative, so the page also works behind a proxy's prefix. */

export type Span = "hour" | "day" | "month";

export interface Status {
  events: number;
  lag: number;
  stale_models: number;
}

/** What happened in one step, or in a whole span. A share or a time is null where nothing was measured. */
export interface Figures {
  accepted: number;
  rejected: number;
  answered: number;
  server_errors: number;
  rank_median: number | null;
  rank_p95: number | null;
  to_model_median: number | null;
  to_model_p95: number | null;
  fit_median: number | null;
  fit_failures: number;
  trials: number;
  precision: number | null;
  shop_precision: number | null;
  picks: number;
  panel_share: number | null;
  lag: number;
  stale_models: number;
  shoppers: number;
  offers: number;
  memory: number;
}

export interface Trend {
  /** In seconds since 1970. */
  start: number;
  step: number;
  /** Null where the server was not running. */
  steps: (Figures | null)[];
  whole: Figures;
  routes: { route: string; requests: number; errors: number; median: number | null; p95: number | null }[];
  rejections: Record<string, number>;
}

export interface Device {
  id: string;
  name: string;
  paired: string;
  last_contact: string | null;
}

export interface Shopper {
  name: string;
  devices: Device[];
}

export interface Invitation {
  code: string;
  shopper: string;
  expires: string;
}

export class WrongToken extends Error {
  constructor() {
    super("That is not this server's admin token.");
  }
}

export class Server {
  constructor(private readonly token: string) {}

  status = () => this.call<Status>("GET", "admin/status");
  trend = (span: Span) => this.call<Trend>("GET", `admin/trend?span=${span}`);
  shoppers = async () => (await this.call<{ shoppers: Shopper[] }>("GET", "admin/shoppers")).shoppers;
  invite = (shopper: string) => this.call<Invitation>("POST", "admin/invitations", { shopper });
  revoke = (user: string, { id }: Device) =>
    this.call<null>("DELETE", `v1/devices/${encodeURIComponent(id)}?${new URLSearchParams({ user })}`);

  private async call<Answer>(method: string, path: string, body?: object): Promise<Answer> {
    // fetch would refuse such a header, which would look like a server that is down.
    if (/[^ -~]/.test(this.token)) throw new WrongToken();
    const response = await fetch(path, {
      method,
      headers: { Authorization: `Bearer ${this.token}`, "Content-Type": "application/json" },
      body: body && JSON.stringify(body),
      cache: "no-store",
      signal: AbortSignal.timeout(20_000),
    }).catch(() => {
      throw new Error("The server does not answer. Check that it is running.");
    });
    if (response.status === 401 || response.status === 403) throw new WrongToken();
    const answer = await response.json().catch(() => null);
    if (!response.ok) throw new Error(answer?.detail ?? `The server answered with ${response.status}.`);
    return answer;
  }
}
