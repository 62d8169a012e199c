/** An offer as the server takes it. A missing value is unknown, never zero. */
export interface Offer {
  id: string;
  title: string;
  url?: string;
  shop?: string;
  image?: string;
  brand?: string;
  price?: number;
  list_price?: number;
  shipping?: number;
  /** ISO 4217. */
  currency?: string;
  /** From 0 to 5. */
  rating?: number;
  reviews?: number;
  /** From 1. */
  position?: number;
  sponsored?: boolean;
  auction?: boolean;
  available?: boolean;
  condition?: "new" | "used" | "refurbished";
}
