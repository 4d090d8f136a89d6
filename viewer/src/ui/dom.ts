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

/** Text in which names and formulas stand in backticks, with those as code. */
export function prose(text: string): (Node | string)[] {
  return text.split(/`([^`\n]+)`/).map((part, i) => (i % 2 ? make("code", {}, part) : part));
}

/** Calls `move` for a press on an element, and for all movement until it is let go. */
export function onDrag(element: HTMLElement, move: (event: PointerEvent) => void): void {
  element.addEventListener("pointerdown", (event) => {
    element.setPointerCapture(event.pointerId);
    move(event);
  });
  element.addEventListener("pointermove", (event) => {
    if (element.hasPointerCapture(event.pointerId)) move(event);
  });
}

/** How far a wheel has turned, to the right and down. */
export function wheelPixels({ deltaX, deltaY, deltaMode }: WheelEvent): [across: number, down: number] {
  const PIXELS_IN_A_LINE = 30;
  const unit = deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_IN_A_LINE;
  return [deltaX * unit, deltaY * unit];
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

const shownProse = new WeakMap<HTMLElement, string>();

/** As `setText`, for text with backticks. */
export function setProse(element: HTMLElement, text: string): void {
  if (shownProse.get(element) !== text) element.replaceChildren(...prose(text));
  shownProse.set(element, text);
}

/** Fills a `<dl>` with terms and their values. */
export function setRows(list: HTMLElement, rows: readonly (readonly [string, string])[]): void {
  const texts = rows.flat();
  if (list.children.length !== texts.length) {
    list.replaceChildren(...texts.map((_, i) => make(i % 2 ? "dd" : "dt", {})));
  }
  texts.forEach((text, i) => setProse(list.children[i] as HTMLElement, text));
}

/** Brings a part of the page up to date with the view. */
export type Refresh = () => void;
