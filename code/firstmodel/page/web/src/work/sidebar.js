// The sidebar: each chapter's count of solved exercises, and the current page in view.

import { make, setText } from "../dom.js";
import { chaptersWithExercises, outline, siteUrl } from "../outline.js";
import { follow, solved } from "./store.js";

export function showProgressInSidebar() {
  const links = [...document.querySelectorAll(".bd-docs-nav a")];
  for (const { id, docname, exercises } of chaptersWithExercises) {
    const link = links.find((each) =>
      each.getAttribute("href") === "#"
        ? id === outline.page
        : each.href === siteUrl(`${docname}.html`),
    );
    const tally = make("span", { class: "fm-tally", role: "img" });
    link?.append(tally);
    follow(() => {
      const count = exercises.filter((exercise) => solved.has(exercise)).length;
      tally.toggleAttribute("hidden", count === 0);
      setText(tally, `${count}/${exercises.length}`);
      tally.setAttribute(
        "aria-label",
        `${count} of ${exercises.length} steps and exercises solved`,
      );
      tally.classList.toggle("fm-complete", count === exercises.length);
    });
  }
}

/** The theme scrolls the sidebar to where it was on the last page, whichever page this is. */
export function revealPageInSidebar() {
  const link = document.querySelector('.bd-docs-nav a[href="#"]');
  if (!link) return;
  function reveal() {
    const sidebar = link.closest(".bd-sidebar-primary"); // On a phone, the link moves to a dialog.
    const [{ top, bottom }, frame] = [link, sidebar].map((each) => each.getBoundingClientRect());
    const [first, last] = [Math.max(frame.top, 0), Math.min(frame.bottom, innerHeight)];
    if (top >= first && bottom <= last - link.offsetHeight) return;
    sidebar.scrollBy({ top: top - (first + last) / 2, behavior: "instant" });
  }
  // The theme has had its turn by the first event, and the fonts have by the second.
  addEventListener("DOMContentLoaded", reveal);
  addEventListener("load", () => document.fonts.ready.then(reveal));
  for (const toggle of document.querySelectorAll(".primary-toggle")) {
    toggle.addEventListener("click", () => requestAnimationFrame(reveal), { capture: true });
  }
}
