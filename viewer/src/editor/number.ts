import { clamp } from "../data/geometry";
import { make } from "../ui/dom";
import type { Field } from "./outline";

/** A drag changes the number by one step in this many pixels. */
const STEP_PIXELS = 3;
/** A press that moves less than this is a click, which is for typing. */
const CLICK_PIXELS = 3;

export type Limits = Pick<Field, "isWhole" | "least" | "most">;
export const NO_LIMITS: Limits = { isWhole: false, least: null, most: null };

/** A multiple of `step`, without the stray digits of binary fractions. */
export function snapped(value: number, step: number): number {
  return Number((Math.round(value / step) * step).toPrecision(12));
}

/** From a tenth to a hundredth of the value. */
function stepOf(value: number, { isWhole }: Limits): number {
  const size = Math.abs(value);
  const step = 10 ** (Math.floor(Math.log10(size || 1)) - 1);
  return isWhole ? Math.max(step, 1) : size === 1 ? step / 2 : step;
}

/** A number that is dragged sideways, nudged with ↑ and ↓, or typed. */
export function numberBox(
  start: number,
  label: string,
  limits: Limits,
  change: (value: number) => void,
): HTMLElement {
  const box = make("input", {
    className: "number",
    ariaLabel: label,
    inputMode: "decimal",
    autocomplete: "off",
  });
  let value = start;
  const show = (): void => {
    box.value = String(value);
    box.style.width = `calc(${Math.max(box.value.length, 2)}ch + 12px)`;
  };
  const set = (next: number): void => {
    const isNew = Number.isFinite(next) && next !== value;
    if (isNew) value = next;
    show();
    if (isNew) change(value);
  };
  const move = (from: number, steps: number): void => {
    const step = stepOf(from, limits);
    set(clamp(snapped(from + steps * step, step), limits.least ?? -Infinity, limits.most ?? Infinity));
  };
  show();

  let drag: { x: number; from: number; hasMoved: boolean } | undefined;
  box.onpointerdown = (event) => {
    if (document.activeElement === box || event.button !== 0) return;
    drag = { x: event.clientX, from: value, hasMoved: false };
    box.setPointerCapture(event.pointerId);
  };
  // Focus, and with it the selecting of text, waits until the press has turned out to be a click.
  box.onmousedown = (event) => {
    if (drag) event.preventDefault();
  };
  box.onpointermove = ({ clientX }) => {
    if (!drag) return;
    drag.hasMoved ||= Math.abs(clientX - drag.x) >= CLICK_PIXELS;
    if (drag.hasMoved) move(drag.from, (clientX - drag.x) / STEP_PIXELS);
  };
  box.onpointerup = () => {
    if (drag?.hasMoved !== false) return;
    box.focus();
    box.select();
  };
  box.onlostpointercapture = () => (drag = undefined);
  const take = (): void => set(box.value.trim() ? Number(box.value.replace(",", ".")) : NaN);
  box.onblur = take;
  box.onkeydown = (event) => {
    if (event.key === "Escape") show();
    if (event.key === "Enter") take();
    if (event.key === "Enter" || event.key === "Escape") box.blur();
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    move(value, (event.key === "ArrowUp" ? 1 : -1) * (event.shiftKey ? 10 : 1));
  };
  return box;
}
