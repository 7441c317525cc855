// Shows the versions of a cell's code that are kept and are not in the cell.

import { button, make } from "../dom.js";
import { hasPassed, keepVersion, removeVersion, useVersion, versionsOf } from "./edits.js";

/** What was removed on this visit, so that a slip can be undone. */
const removed = [];

export function codeView(source, ...heading) {
  return make(
    "div",
    {},
    make("p", { class: "fm-actions" }, ...heading),
    make("pre", { tabindex: "0" }, source),
  );
}

/** A view of each of a cell's other versions. `onPress` has to put the keyboard's focus somewhere. */
export function versionViews(cell, shown, onPress, heading = () => []) {
  const action = (kind, label, act) =>
    button(kind, label, () => {
      onPress();
      act();
    });
  const sources = versionsOf(cell).filter((source) => source !== shown);
  const views = sources.toReversed().map((source) => {
    const use = action("use", "Use this version", () => useVersion({ cell, source }));
    if (hasPassed(cell, source)) return codeView(source, ...heading(), "This one passed.", use);
    const remove = action("erase", "Remove", () => {
      removed.push({ cell, source });
      removeVersion({ cell, source });
    });
    return codeView(source, ...heading(), use, remove);
  });
  const last = removed.findLast(
    (each) => each.cell === cell && !versionsOf(cell).includes(each.source),
  );
  if (!last) return views;
  const undo = action("undo", "Bring it back", () => {
    removed.splice(removed.indexOf(last), 1);
    keepVersion(cell, last.source);
  });
  return [
    ...views,
    make("p", { class: "fm-actions" }, ...heading(), "A version was removed.", undo),
  ];
}

export const cellsWithRemovals = () => removed.map(({ cell }) => cell);

/** The fold under a cell's code. `update` takes the code that is in the cell. */
export function versionsFold(cell, focusCell) {
  const [summary, list] = [make("summary"), make("div")];
  const element = make("details", { class: "fm-versions", hidden: "" }, summary, list);
  let listed = "[]";
  function update(shown) {
    const sources = versionsOf(cell).filter((source) => source !== shown);
    const state = JSON.stringify(sources.map((source) => [source, hasPassed(cell, source)]));
    if (state === listed) return;
    listed = state;
    list.replaceChildren(...versionViews(cell, shown, focusCell));
    summary.textContent = `Your other versions (${sources.length})`;
    element.hidden = !list.hasChildNodes();
  }
  return { element, update };
}
