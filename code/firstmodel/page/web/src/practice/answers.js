// What the reader has answered, and when each question is due again. See docs/practice.md.

import { follow, storedAnswers } from "../work/store.js";

/** The days until a question returns, by how many times running it has been answered rightly. */
const GAPS = [1, 3, 7, 16, 35, 90];

export const isAnswer = (answer) =>
  Number.isFinite(answer?.at) &&
  ["text", "chosen"].every((key) => typeof (answer[key] ?? "") === "string") &&
  [undefined, ...GAPS.keys()].includes(answer.level);

export function answerTo(id) {
  try {
    const answer = JSON.parse(storedAnswers.get(id));
    return isAnswer(answer) ? answer : null;
  } catch {
    return null;
  }
}

export function record(id, fields) {
  storedAnswers.set(id, JSON.stringify({ ...answerTo(id), ...fields, at: Date.now() }));
}

/** Save a text box's words as they are typed, and show those that another tab saves. */
export function keepText(box, id) {
  box.addEventListener("input", () => record(id, { text: box.value }));
  follow(() => {
    const text = answerTo(id)?.text ?? "";
    if (box.value !== text) box.value = text;
  });
}

/** The start of the day on which a question returns. One that was never answered is due now. */
export function dueDate(id) {
  const { level, at } = answerTo(id) ?? {};
  if (level === undefined) return new Date(0);
  const day = new Date(at);
  return new Date(day.getFullYear(), day.getMonth(), day.getDate() + GAPS[level]);
}

export const isDue = (id) => dueDate(id) <= new Date();

/** Note a first try at a question. In its chapter, `fields` says which choice it was. */
export function recordTry(id, isRight, fields = {}) {
  const level = answerTo(id)?.level ?? 0;
  const raised = isDue(id) ? Math.min(level + 1, GAPS.length - 1) : level;
  record(id, { ...fields, level: isRight ? raised : 0 });
}

export const allAnswers = () =>
  storedAnswers.names().flatMap((id) => (answerTo(id) ? [{ ...answerTo(id), id }] : []));

/** Take in an answer from a file: the later one leads, and no words are lost. Say if it is news. */
export function mergeAnswer({ id, ...theirs }) {
  const ours = answerTo(id) ?? { at: -1 };
  const [older, newer] = theirs.at > ours.at ? [ours, theirs] : [theirs, ours];
  const merged = { ...older, ...newer };
  if (older.text && !merged.text.includes(older.text)) {
    const grown = older.text.includes(merged.text);
    merged.text = grown ? older.text : `${merged.text}\n\n${older.text}`;
  }
  const isNews = Object.keys(merged).some((key) => merged[key] !== ours[key]);
  if (isNews) storedAnswers.set(id, JSON.stringify(merged));
  return isNews;
}
