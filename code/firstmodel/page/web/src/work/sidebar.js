// Each chapter's count of solved exercises, beside its name in the sidebar.

import { make } from "../dom.js";
import { chaptersWithExercises, outline, siteUrl } from "../outline.js";
import { onChange, solved } from "./store.js";

export function showProgressInSidebar() {
  const links = [...document.querySelectorAll(".bd-docs-nav a")];
  for (const { id, docname, exercises } of chaptersWithExercises) {
    const link = links.find((each) =>
      each.getAttribute("href") === "#"
        ? id === outline.page
        : each.href === siteUrl(`${docname}.html`),
    );
    const tally = make("span", { class: "fm-tally", role: "img" });
    const update = () => {
      const count = exercises.filter((exercise) => solved.has(exercise)).length;
      tally.hidden = count === 0;
      tally.textContent = `${count}/${exercises.length}`;
      tally.setAttribute("aria-label", `${count} of ${exercises.length} exercises solved`);
      tally.classList.toggle("fm-complete", count === exercises.length);
    };
    link?.append(tally);
    onChange(update);
    update();
  }
}
