import { useEffect } from "preact/hooks";
import type { Page } from "../messages";
import { keepPictures } from "../ui/pictures";
import type { Answer } from "../ui/use-answer";

/** Fetches the page's pictures, but only once the answer is on show, which they would delay. */
export function usePictures(page: Page, { outdated }: Answer<unknown>): void {
  useEffect(() => {
    if (!outdated) void keepPictures(page.offers, page.shop);
  }, [page, outdated]);
}
