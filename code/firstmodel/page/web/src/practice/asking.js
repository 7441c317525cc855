// A chapter's questions, predictions and explanations. None of them needs Python.

import { button, make } from "../dom.js";
import { follow } from "../work/store.js";
import { answerTo, keepText, record, recordTry } from "./answers.js";
import { Choices } from "./choices.js";

/** The reader's first choice here, unless the book has reworded it since. */
const chosen = (id, choices) => choices.items.find(({ text }) => text === answerTo(id)?.chosen);

export function question(box, id) {
  const choices = new Choices(box, ({ text, isRight }) => {
    if (!chosen(id, choices)) recordTry(id, isRight, { chosen: text });
  });
  follow(() => chosen(id, choices) && choices.show(chosen(id, choices)));
}

export function predict(box, id) {
  const output = box.parentElement.querySelector(".fm-predict") ?? make("details");
  const choices = new Choices(box, ({ text }) => {
    if (!chosen(id, choices)) record(id, { chosen: text });
  });
  const reminder = make("p", { class: "fm-reminder", role: "status" });
  box.append(reminder);
  box.parentElement.after(choices.afterword);
  output.toggleAttribute("data-waiting", true);
  output.toggleAttribute("data-asked", true);
  // The theme took it for too narrow to scroll, while it was hidden.
  output.addEventListener("toggle", () => {
    for (const text of output.querySelectorAll("pre")) text.tabIndex = 0;
  });
  output.addEventListener("fm-held", () => {
    reminder.textContent = "Choose what you expect, and the output will appear.";
  });
  follow(() => {
    const choice = chosen(id, choices);
    if (!choice) return;
    for (const item of [choice, choices.right]) choices.show(item);
    choice.element.toggleAttribute("data-yours", true);
    reminder.textContent = "";
    output.removeAttribute("data-waiting");
    output.open = true;
  });
}

export function explain(box, id) {
  const stem = box.querySelector(".fm-stem");
  stem.id = `${box.id}-stem`;
  const words = make("textarea", { rows: 4, "aria-labelledby": stem.id });
  const model = box.querySelector(".fm-afterword");
  const reminder = make("p", { class: "fm-reminder", role: "status" });
  const compare = button("compare", "Compare with one good answer", () => {
    // Someone who explains aloud, or on paper, presses it a second time.
    if (!words.value.trim() && !reminder.textContent) {
      reminder.textContent = "Try first: write it here, or say it aloud. Then press again.";
      return;
    }
    record(id, { compared: true });
    model.focus();
  });
  model.tabIndex = -1;
  model.prepend(make("p", { class: "fm-kicker" }, "One good answer"));
  keepText(words, id);
  box.querySelector(".fm-replies").replaceWith(words, compare, reminder, model);
  follow(() => {
    const compared = answerTo(id)?.compared ?? false;
    model.hidden = !compared;
    compare.hidden = reminder.hidden = compared;
  });
}
