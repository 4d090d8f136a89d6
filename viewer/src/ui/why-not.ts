import { bestOf, type Choice, type Decision, standing } from "../data/decisions";
import type { Scoring } from "../data/packed";
import { type Threshold, thresholdsOf } from "../data/thresholds";
import { formatValue } from "../view/format";
import type { View } from "../view/view";
import { byId, changeDetector, make, prose, type Refresh } from "./dom";

/** A menu of the selected agent's behaviors, and why its last think did not choose the one picked. */
export function whyNot(view: View): Refresh {
  const [menu, answer] = [byId("why-not", HTMLSelectElement), byId("not", HTMLElement)];
  const [hasNewBehaviors, hasNewQuestion] = [changeDetector(), changeDetector()];
  menu.oninput = () => (view.doubted = menu.value);

  return () => {
    const { selected, run, playback, doubted } = view;
    const decision = selected?.decisions.get(selected.decisions.indexAt(playback.tick));
    const behaviors = [...new Set(decision?.options.map(({ behavior }) => behavior))];
    const isNew = hasNewBehaviors(...behaviors);
    if (isNew) {
      const questions = behaviors.map((name) => new Option(`Why not ${name}?`, name));
      menu.replaceChildren(new Option("Why not…", ""), ...questions);
    }
    if (!hasNewQuestion(decision, doubted) && !isNew) return;
    const option = decision && bestOf(decision, doubted);
    menu.value = option ? doubted : "";
    const scoring = selected && decision && run.scorings.get(selected.actor.kind, decision.tick);
    const lines = decision && option ? explain(decision, option, scoring) : [];
    answer.replaceChildren(...lines.map((line) => make("li", {}, ...prose(line))));
  };
}

function explain(decision: Decision, option: Choice, scoring: Scoring | undefined): string[] {
  const [name, rival] = [`\`${option.behavior}\``, bestOf(decision, decision.winner)];
  if (option.ruledOut) return [`${name} was ruled out: ${option.ruledOut}.`];
  if (rival === option && decision.held) return [`${name} scored best, but ${decision.held}.`];
  if (rival === option) return [`${name} was chosen.`];

  const lines = [defeatOf(option, rival)];
  const [weakest] = option.factors.toSorted((a, b) => a.value - b.value);
  if (weakest && weakest.value < 1 && weakest.inputs.length > 0)
    lines.push(`Its lowest factor was \`${weakest.formula}\`, at ${formatValue(weakest.value)}.`);
  if (!scoring) return lines;
  const ways = thresholdsOf(decision, option, scoring).map((it) => wayToWin(it, option));
  return [...lines, ...(ways.length > 0 ? ways : ["No single input would have made it win."])];
}

function defeatOf(option: Choice, rival: Choice | undefined): string {
  const scored = `\`${option.behavior}\` scored ${formatValue(standing(option))}`;
  if (!rival || standing(option) <= 0) return `${scored}.`;
  return rival.rank > option.rank
    ? `${scored} at rank ${option.rank}, but \`${rival.behavior}\` has rank ${rival.rank}.`
    : `${scored}, but \`${rival.behavior}\` scored ${formatValue(standing(rival))}.`;
}

function wayToWin({ input, readBy, value, winsAt, side }: Threshold, { behavior }: Choice): string {
  const beyond = side > 0 ? " or more" : side < 0 ? " or less" : "";
  const was = `it was ${formatValue(value)}${readBy === behavior ? "" : `, for \`${readBy}\``}`;
  return `It would have won with \`${input}\` at ${formatValue(winsAt)}${beyond} (${was}).`;
}
