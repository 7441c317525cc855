// What a course adds: marks on what it assigns, written answers, and the file to hand in.

import { listed, make } from "../dom.js";
import { outline, siteUrl } from "../outline.js";
import { keepText } from "../practice/answers.js";
import { edits } from "./edits.js";

const assignments = outline.chapters.filter(({ reading }) => reading);
const boxes = [...document.querySelectorAll("textarea[data-written]")];

/** This page's entry, if it is an assignment. See course/assignment_page.py. */
export const assignment = assignments.find(({ id }) => id === outline.page);

export function markAssigned() {
  if (assignment) return;
  for (const { docname, title, due, reading, exercises } of [...assignments].reverse()) {
    const mark = (words) => {
      const link = make("a", { href: siteUrl(`${docname}.html`) }, title);
      return make("p", { class: "fm-assigned" }, words, link, due ? `, due on ${due}.` : ".");
    };
    if (reading.includes(outline.page)) {
      document.querySelector("article h1").after(mark("Reading for "));
    }
    for (const id of exercises) {
      const section = document.getElementById(`cell-${id}`)?.closest("section");
      section?.querySelector("h2, h3, h4").after(mark("Assigned in "));
    }
  }
}

export function keepWrittenAnswers() {
  for (const box of boxes) keepText(box, `${outline.page}/${box.dataset.written}`);
}

/** Add the written answers to the assignment's notebook, and say what it still lacks. */
export function fillAssignment({ cells, metadata }) {
  for (const { dataset, value } of boxes) {
    const cell = cells.find(({ id }) => id === dataset.written);
    // Its first line is the label by which the grader knows it.
    if (cell && value.trim()) cell.source = `${cell.source.split("\n")[0]}\n\n${value}`;
  }
  const exercises = assignment.browser ? assignment.exercises : [];
  if (exercises.length) metadata.firstmodel.apart = true;
  const untouched = exercises.filter((id) => !edits.has(`${outline.page}/${id}`));
  const missing = [
    ...untouched.map((id) => document.getElementById(`cell-${id}`)),
    ...boxes.filter(({ value }) => !value.trim()),
  ].map((place) => `“${place.closest("section").querySelector("h2, h3").firstChild.textContent}”`);
  return missing.length ? `The file has no answer yet to ${listed(missing)}.` : "";
}
