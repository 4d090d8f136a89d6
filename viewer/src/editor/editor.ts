import type { Link } from "../live/link";
import { byId, changeDetector, prose, type Refresh, setText } from "../ui/dom";
import type { View } from "../view/view";
import { Draft } from "./draft";
import { Graph } from "./graph";
import { type Outline, partsOf } from "./outline";
import type { Plot } from "./plot";
import { sheetOf, type SheetSurroundings } from "./sheet";

interface Choice {
  isOpen: boolean;
  personality: string;
  /** An index of `partsOf`. */
  part: number;
}

/** The live page's panel in which a personality is watched, changed and saved. */
export function editor(view: View, link: Link): Refresh {
  const draft = new Draft(link);
  // The history keeps the choice over a restart, which loads the page again.
  const choice: Choice = { isOpen: false, personality: "", part: 0, ...(history.state as Choice | null) };
  const hasNewChoice = changeDetector();
  const [bar, content] = [editorBar(choice, draft, link), editorContent(view, choice, draft)];
  const hasNewSelection = changeDetector();

  return () => {
    const kind = view.selected?.actor.isPlayer === false ? view.selected.actor.kind : undefined;
    if (hasNewSelection(view.selected) && kind !== undefined && kind !== choice.personality)
      Object.assign(choice, { personality: kind, part: 0 });
    draft.refresh();
    const { personalities } = draft.cast;
    const outline =
      personalities.find(({ name }) => name === choice.personality) ??
      personalities.find(({ name }) => view.kinds.all.includes(name)) ??
      personalities[0];
    choice.personality = outline?.name ?? choice.personality;
    if (hasNewChoice(choice.isOpen, choice.personality, choice.part)) history.replaceState(choice, "");
    bar();
    if (choice.isOpen && outline) content(outline);
  };
}

function editorBar(choice: Choice, draft: Draft, link: Link): Refresh {
  const [toggle, save, discard] = ["tune", "save", "discard"].map((id) => byId(id, HTMLButtonElement)) as [
    HTMLButtonElement,
    HTMLButtonElement,
    HTMLButtonElement,
  ];
  const [menu, message] = [byId("personality", HTMLSelectElement), byId("verdict-of-edit", HTMLElement)];
  toggle.hidden = false;
  toggle.onclick = () => (choice.isOpen = !choice.isOpen);
  menu.oninput = () => Object.assign(choice, { personality: menu.value, part: 0 });
  save.onclick = () => draft.send("save");
  discard.onclick = () => draft.send("discard");
  const [hasNewNames, hasNewMessage] = [changeDetector(), changeDetector()];

  return () => {
    const { personalities, unsaved } = draft.cast;
    document.body.classList.toggle("tuning", choice.isOpen);
    toggle.ariaPressed = String(choice.isOpen);
    toggle.classList.toggle("due", unsaved.length > 0);
    const names = personalities.map(({ name }) => name);
    if (hasNewNames(...names)) menu.replaceChildren(...names.map((name) => new Option(name)));
    if (menu.value !== choice.personality) menu.value = choice.personality;
    save.disabled = discard.disabled = unsaved.length === 0 || link.isBroken;
    setText(save, unsaved.length > 0 ? `Save ${unsaved.length}` : "Save");
    if (!hasNewMessage(draft.message)) return;
    message.replaceChildren(...prose(draft.message.text));
    message.classList.toggle("error", draft.message.isError);
  };
}

/** The graph, and under it the values of the part that is picked. */
function editorContent(view: View, choice: Choice, draft: Draft): (outline: Outline) => void {
  const [holder, sheet] = [byId("graph", HTMLElement), byId("sheet", HTMLElement)];
  const [hasNewOutline, hasNewSheet] = [changeDetector(), changeDetector()];
  let [graph, plots, isPressed]: [Graph | undefined, Plot[], boolean] = [undefined, [], false];
  byId("editor", HTMLElement).addEventListener("pointerdown", () => (isPressed = true));
  for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => (isPressed = false));
  let shown: Outline | undefined;

  return (latest) => {
    // Elements that are being dragged, clicked or typed in must stay.
    const isTyping = document.activeElement?.matches("#sheet input:not([type=checkbox])") === true;
    const isFree = !isPressed && !isTyping && draft.isSettled;
    const outline = (shown = isFree || shown?.name !== latest.name ? latest : shown);
    const parts = partsOf(outline);
    if (hasNewOutline(outline)) {
      graph = new Graph(view, outline, (part) => (choice.part = parts.indexOf(part)));
      holder.replaceChildren(graph.flow);
      byId("tables", HTMLElement).replaceChildren(...graph.tables);
    }
    const part = parts[choice.part] ?? parts[0];
    if (isFree && hasNewSheet(part, draft.cast)) {
      plots = [];
      sheet.replaceChildren(...(part ? sheetOf(part, surroundingsOf(view, outline, draft, plots)) : []));
    }
    graph?.light(part);
    for (const plot of plots) plot.draw();
  };
}

function surroundingsOf(
  view: View,
  { name, curves }: Outline,
  draft: Draft,
  plots: Plot[],
): SheetSurroundings {
  const { run, playback } = view;
  return {
    name,
    plots,
    curves: structuredClone(curves ?? {}),
    rangeOf: (input) => run.scorings.get(name, Infinity)?.ranges[input],
    reading: (input) => {
      const decisions = view.selected?.actor.kind === name ? view.selected.decisions : undefined;
      const factors = decisions?.get(decisions.indexAt(playback.tick))?.options.flatMap((it) => it.factors);
      return factors?.flatMap(({ inputs }) => inputs).find(([each]) => each === input)?.[1];
    },
    set: (changes) => draft.edit(changes.map(([keys, value]) => ({ personality: name, keys, value }))),
    isUnsaved: (keys) =>
      draft.cast.unsaved.some(
        (edit) => edit.personality === name && keys.every((key, i) => edit.keys[i] === key),
      ),
  };
}
