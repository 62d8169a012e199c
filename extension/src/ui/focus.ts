/** As a `ref`: takes the focus on appearing, for an element that replaces the one just used. */
export function takeFocus(element: HTMLElement | null): void {
  element?.focus();
}
