// The review page. It takes each question from its chapter's own page.

import { button, counted, make } from "../dom.js";
import { failureNotice, PATIENCE_SECONDS } from "../loading.js";
import { outline, siteUrl, titleOf } from "../outline.js";
import { follow, solved } from "../work/store.js";
import { answerTo, dueDate, isDue, record, recordTry } from "./answers.js";
import { Choices } from "./choices.js";
import { shuffled } from "./shuffling.js";

const pages = new Map();

function isFinished({ id, questions, exercises, steps }) {
  const closing = exercises.filter((exercise) => !steps.includes(exercise));
  const solvedAll = closing.length > 0 && closing.every((exercise) => solved.has(exercise));
  return answerTo(`chapter/${id}`)?.finished ?? (solvedAll || questions.every(answerTo));
}

function questionsInPlay() {
  const finished = outline.questions.filter(isFinished);
  return finished.flatMap((chapter) => chapter.questions.map((id) => ({ id, chapter })));
}

/** Missed questions come first. The rest are mixed, since mixing is harder and teaches more. */
function dueQuestions() {
  const wasMissed = ({ id }) => answerTo(id)?.level === 0;
  const due = shuffled(questionsInPlay().filter(({ id }) => isDue(id)));
  return due.sort((a, b) => wasMissed(b) - wasMissed(a));
}

async function fetchQuestion({ id, chapter }) {
  const address = siteUrl(`${chapter.docname}.html`);
  if (!pages.has(address)) {
    const response = await fetch(address, { signal: AbortSignal.timeout(PATIENCE_SECONDS * 1000) });
    if (!response.ok) throw new Error(response.statusText);
    pages.set(address, new DOMParser().parseFromString(await response.text(), "text/html"));
  }
  const box = document.importNode(pages.get(address).getElementById(`question-${id}`), true);
  for (const link of box.querySelectorAll("a[href]")) {
    link.href = new URL(link.getAttribute("href"), address);
  }
  return box;
}

function nothingDue() {
  const dates = questionsInPlay().map(({ id }) => dueDate(id));
  if (!dates.length) return "No chapter is finished yet, so there is nothing to review.";
  const day = new Date(Math.min(...dates)).toLocaleDateString("en-US", { dateStyle: "full" });
  return `Nothing more is due. The next questions return on ${day}.`;
}

export function showReview(home) {
  const status = make("p", { class: "fm-due", role: "status", tabindex: "-1" });
  const stage = make("div");
  let latest = null;

  async function showNext() {
    const due = dueQuestions();
    latest = due[0];
    stage.replaceChildren();
    status.textContent = latest ? `${counted(due.length, "question")} due.` : nothingDue();
    if (!latest) return;
    const box = await fetchQuestion(latest).catch(() => null);
    if (latest !== due[0]) return;
    if (box) stage.append(box, ...ask(box, latest, again));
    else stage.append(failureNotice("The question", again));
  }
  const again = () => showNext().then(() => status.focus());
  home.replaceChildren(status, stage, chapterList(showNext));
  showNext();
}

function ask(box, { id, chapter }, onNext) {
  const href = siteUrl(`${chapter.docname}.html#question-${id}`);
  const source = make("a", { href }, `From “${chapter.title}”`);
  const after = make("p", { class: "fm-actions", hidden: "" });
  after.append(button("next", "Next question", onNext), source);
  const choices = new Choices(box, ({ isRight }) => {
    if (after.hidden) recordTry(id, isRight);
    after.hidden = false;
  });
  choices.reorder(shuffled);
  return [after];
}

function chapterList(onTick) {
  const rows = outline.questions.map((chapter) => {
    const tick = make("input", { type: "checkbox" });
    follow(() => {
      tick.checked = isFinished(chapter);
    });
    tick.addEventListener("change", () => {
      record(`chapter/${chapter.id}`, { finished: tick.checked });
      onTick();
    });
    return make("label", {}, tick, titleOf(chapter));
  });
  const title = make("summary", {}, "Chapters that you have finished");
  const fold = make("details", { class: "fm-fold fm-finished" }, title, ...rows);
  fold.open = !outline.questions.some(isFinished);
  return fold;
}
