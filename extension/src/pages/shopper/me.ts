import { useAnswer } from "../../ui/use-answer";

export interface Me {
  shopper: string;
  profile: Record<string, string>;
  /** Amounts of equal worth, by currency. */
  rates: Record<string, number>;
  devices: { id: string; name: string; paired: string; last_contact: string | null; current: boolean }[];
}

export const useMe = () => useAnswer<Me>({ method: "GET", path: "/v1/me" });
