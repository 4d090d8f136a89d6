/** The values of one part of a personality. */

import { make, prose } from "../ui/dom";
import { curveControl, FormulaControl, type Surroundings } from "./formula";
import { numberBox } from "./number";
import type { Field, Part, Value } from "./outline";

export interface SheetSurroundings extends Omit<Surroundings, "set"> {
  /** The personality's own file, without its ending. */
  name: string;
  set: (changes: [keys: string[], value: Value | null][]) => void;
  isUnsaved: (keys: string[]) => boolean;
}

export function sheetOf({ title, detail, fields }: Part, around: SheetSurroundings): HTMLElement[] {
  const heading = make("h3", {}, title, make("small", {}, detail));
  const rows = (isWritten: boolean): HTMLElement[] =>
    fields.filter(({ file }) => (file !== null) === isWritten).map((field) => rowOf(field, around));
  const [written, defaults] = [rows(true), rows(false)];
  if (defaults.length === 0) return [heading, ...written];
  return [
    heading,
    ...written,
    make("h2", {}, "Defaults"),
    make("div", { className: "defaults" }, ...defaults),
  ];
}

function rowOf(field: Field, around: SheetSurroundings): HTMLElement {
  const { label, keys, file, about, unit } = field;
  const name = make("span", { className: "name", title: about.replaceAll("`", "") }, label);
  const value = make("div", { className: "value" }, ...controlsOf(field, field.value, keys, around));
  // Lengths are in the game's units, whatever those are.
  if (unit && !unit.startsWith("m")) value.append(make("small", {}, unit));
  if (file !== null && file.replace(/\.[^.]*$/, "") !== around.name) {
    const title = `A change is saved in the file of ${around.name}, and leaves ${file} as it is`;
    name.append(make("small", { title }, `from ${file}`));
  }
  const row = make("div", { className: "field" }, name, value);
  if (around.isUnsaved(keys)) {
    row.classList.add("unsaved");
    const onclick = (): void => around.set([[keys, null]]);
    name.append(
      make("button", { onclick, title: "Back to the file's value", ariaLabel: `Reset ${label}` }, "↺"),
    );
  }
  return row;
}

function controlsOf(
  field: Field,
  value: Value,
  keys: string[],
  around: SheetSurroundings,
): (Node | string)[] {
  const [table, name = ""] = keys;
  const points = table === "curves" && keys.length === 2 ? around.curves[name] : undefined;
  if (points) return [curveControl(name, points, around)];
  if (Array.isArray(value)) {
    // No file has a default yet, so its array is written whole.
    const set: SheetSurroundings["set"] = (changes) => {
      for (const [inner, item] of changes) value[Number(inner.at(-1))] = item ?? 0;
      around.set([[keys, [...value]]]);
    };
    const inner = field.file === null ? { ...around, set } : around;
    return value.flatMap((item, i) => controlsOf(field, item, [...keys, String(i)], inner));
  }
  const change = (next: Value): void => around.set([[keys, next]]);
  if (typeof value === "number") return [numberBox(value, field.label, field, change)];
  if (typeof value === "boolean") {
    const box = make("input", { type: "checkbox", checked: value, ariaLabel: field.label });
    box.onchange = () => change(box.checked);
    return [box];
  }
  if (!field.isFormula) return [make("span", {}, ...(typeof value === "string" ? prose(value) : ["…"]))];
  const formula = new FormulaControl(value, keys, around);
  if (/score$/.test(field.label)) formula.plot();
  return [formula.element];
}
