import type { Run } from "../data/run";
import { formatCount } from "../view/format";
import { byId, setRows } from "./dom";

/** The facts that came with the run, and what the page had no room for. */
export function showSummary({ facts, stride, detailStride, omittedEvents }: Run): void {
  const rows = [...facts];
  if (stride > 1) rows.push(["Detail", `one tick in ${formatCount(stride)}, to keep the page small`]);
  if (detailStride > 1)
    rows.push(["Reasons", `routes, senses and unchanged choices once in ${formatCount(detailStride)} ticks`]);
  if (omittedEvents > 0) rows.push(["Left out", `${formatCount(omittedEvents)} late events`]);
  setRows(byId("facts", HTMLElement), rows);
  byId("summary", HTMLElement).hidden = rows.length === 0;
}
