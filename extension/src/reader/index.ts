export { offerId } from "./links";
export type { Card, Reading } from "./page";
export { isPrivatePage } from "./privacy";
export { readPage } from "./read";
