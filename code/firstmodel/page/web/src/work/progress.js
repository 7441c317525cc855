// The page "Your progress".

import { button, counted, filePicker, listed, make, sentences } from "../dom.js";
import { chaptersWithExercises, outline, siteUrl, titleOf } from "../outline.js";
import { acceptDrops } from "./drop.js";
import { cellsWithCode, edits, idOf, otherVersions } from "./edits.js";
import { loadWork, saveWork } from "./file.js";
import { onChange, solved } from "./store.js";
import { cellsWithRemovals, codeView, versionViews } from "./versions.js";

export function showProgress(home) {
  const summary = make("div");
  const code = make("div");
  const fold = make("details", { class: "fm-fold fm-kept" }, make("summary"), code);
  const update = () => {
    const cells = [...new Set([...cellsWithCode(), ...cellsWithRemovals()])].sort(inBooksOrder);
    const kept = cells.flatMap((cell) => viewsOf(cell, () => fold.firstChild.focus()));
    summary.replaceChildren(total(), make("ul", {}, ...chaptersWithExercises.map(chapterView)));
    fold.hidden = kept.length === 0;
    fold.firstChild.textContent = `Your code (${edits.all().length + otherVersions().length})`;
    code.replaceChildren(...kept);
  };
  home.replaceChildren(...fileControls(), summary, fold);
  // Loading a file makes many changes at once.
  let frame = 0;
  onChange(() => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(update);
  });
  update();
}

function total() {
  const all = [...new Set(outline.chapters.flatMap(({ exercises }) => exercises))];
  const value = all.filter((id) => solved.has(id)).length;
  const text = `${value} of ${all.length} steps and exercises solved`;
  const meter = make("progress", { value, max: all.length || 1, "aria-label": text });
  return make("p", { class: "fm-total" }, text, meter);
}

function chapterView(chapter) {
  const { id, docname, exercises, steps } = chapter;
  const href = siteUrl(`${docname}.html`);
  const mark = (kind) => (exercise, index) => {
    const begun = edits.has(`${id}/${exercise}`) ? "begun" : "not begun";
    const state = solved.has(exercise) ? "solved" : begun;
    const label = `${kind} ${index + 1}: ${state}`;
    const attributes = { href: addressOf(`${id}/${exercise}`), title: label, "aria-label": label };
    return make("a", { ...attributes, "data-state": state }, index + 1);
  };
  const closing = exercises.filter((exercise) => !steps.includes(exercise));
  const marks = [
    make("span", { class: "fm-turns" }, ...steps.map(mark("Your turn"))),
    ...closing.map(mark("Exercise")),
  ];
  const name = make("a", { href }, titleOf(chapter));
  return make("li", {}, name, make("span", { class: "fm-marks" }, ...marks));
}

function viewsOf(cell, onPress) {
  const edit = edits.has(cell) ? [codeView(edits.get(cell), whereIs(cell))] : [];
  const heading = () => [whereIs(cell), make("span", {}, "(another version)")];
  return [...edit, ...versionViews(cell, edits.get(cell), onPress, heading)];
}

/** A cell's chapter and its entry in the outline, if this version of the book has them. */
function find(cell) {
  const chapter = outline.chapters.find(({ id }) => id === cell.split("/")[0]);
  return [chapter, outline.places[chapter?.id]?.find(({ id }) => id === idOf(cell))];
}

function inBooksOrder(a, b) {
  const [first, second] = [a, b].map((cell) => {
    const [chapter, place] = find(cell);
    const rank = (list, item) => (item ? list.indexOf(item) : 1e6);
    return [rank(outline.chapters, chapter), rank(outline.places[chapter?.id], place)];
  });
  return first[0] - second[0] || first[1] - second[1];
}

/** An exercise begins at its question. */
function addressOf(cell) {
  const [{ docname }, { anchor }] = find(cell);
  return siteUrl(`${docname}.html#${anchor}`);
}

/** A link to a cell, or else words that say what became of it. */
function whereIs(cell) {
  const [chapter, place] = find(cell);
  if (!chapter) return `“${cell.split("/")[0]}”, a chapter that is not in this version of the book`;
  if (!place) return `${chapter.title}, a cell that the book has since changed or removed`;
  return make("a", { href: addressOf(cell) }, `${chapter.title}: ${place.name}`);
}

function fileControls() {
  const message = make("p", { class: "fm-message", role: "status" });
  async function load(...files) {
    const { problems, ...counts } = await loadWork(files);
    const allBad = problems.length > 0 && problems.length === files.length;
    const lines = problems.map((problem) => make("span", { class: "fm-problem" }, `${problem} `));
    message.replaceChildren(...lines, allBad ? "Nothing was changed." : report(counts));
  }
  const picker = filePicker("load", "Load from a file", { multiple: "" }, load);
  const save = button("save", "Save to a file", saveWork);
  const invitation = make("p", {}, "Drop notebooks here, or their whole folder.");
  const actions = make("div", { class: "fm-actions" }, save, ...picker);
  const zone = make("div", { class: "fm-drop" }, invitation, actions);
  acceptDrops(zone, load);
  return [zone, message];
}

function report({ found, ...added }) {
  if (!found) return "No answers were found. In a notebook, run your checks and then save it.";
  if (!Object.values(added).some(Boolean)) return "All of that work is already here.";
  const news = [
    added.solved && counted(added.solved, "solved exercise"),
    added.edits && counted(added.edits, "edit"),
    added.answers && `${counted(added.answers, "answer")} to questions`,
  ].filter(Boolean);
  return sentences(
    news.length && `Added ${listed(news)}.`,
    added.spares && `Kept ${counted(added.spares, "other version")} under “Your code”, below.`,
  );
}
