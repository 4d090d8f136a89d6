/** The element of the page with this id, which must be of this type. */
export function byId<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} called ${id}`);
  return found;
}

/** Makes an element. Strings among the children become text, never markup. */
export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** A dot of colour. */
export function swatch(color: string): HTMLElement {
  const dot = make("span", { className: "swatch" });
  dot.style.background = color;
  return dot;
}

/** Tells whether any of some values differs from what it was at the call before. */
export function changeDetector(): (...values: unknown[]) => boolean {
  let last: unknown[] | undefined;
  return (...values) => {
    const changed = last?.length !== values.length || values.some((value, i) => value !== last?.[i]);
    last = values;
    return changed;
  };
}

/** Leaves an unchanged text alone, so that it can be selected and costs no layout. */
export function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** Fills a `<dl>` with terms and their values. */
export function setRows(list: HTMLElement, rows: readonly (readonly [string, string])[]): void {
  const texts = rows.flat();
  if (list.children.length !== texts.length) {
    list.replaceChildren(...texts.map((_, i) => make(i % 2 ? "dd" : "dt", {})));
  }
  texts.forEach((text, i) => setText(list.children[i] as HTMLElement, text));
}

/** Brings a part of the page up to date with the view. */
export type Refresh = () => void;
