export { saysAddToCart } from "./buying";
export { offerId } from "./links";
export type { Card, Reading } from "./page";
export { isPrivatePage } from "./privacy";
export { readPage, readPageInSlices } from "./read";
