// A project's last step needs the reader's earlier answers, and copying is hard on a phone.

import { button, listed, make } from "../dom.js";
import { outline } from "../outline.js";
import { edits } from "../work/edits.js";
import { storedPasses } from "../work/store.js";

const MARK = /^# Paste (.+) here\.$/m;
const CHECK_LINES = /^(?:from firstmodel import check|check\(.*)$/gm;

/** Call this before the editors take the place of the book's code. */
export function offerPasting() {
  const cells = [...document.querySelectorAll(".fm-cell[data-role=exercise]")];
  const starters = cells.map((cell) => cell.querySelector("pre").textContent.replace(/\n$/, ""));
  const checks = starters.map((code) => code.match(/^check\("(.+)", (\w+)\)/m) ?? []);
  const exerciseOf = new Map(checks.map(([, id, answer]) => [answer, id]));
  const codeOf = (id) => storedPasses.get(id) ?? edits.get(`${outline.page}/${id}`);

  for (const [index, cell] of cells.entries()) {
    const names = starters[index].match(MARK)?.[1].split(/, | and /);
    if (!names) continue;
    const status = make("p", { class: "fm-reminder", role: "status" });
    const paste = () => {
      status.classList.remove("fm-success");
      const key = `${outline.page}/${cell.dataset.cell}`;
      const source = edits.get(key) ?? starters[index];
      const missing = names.filter((name) => !codeOf(exerciseOf.get(name)));
      if (missing.length) return `First write ${listed(missing)}, above.`;
      if (!MARK.test(source)) return "The “# Paste” line has gone. Reset the cell to paste again.";
      const answers = names.map((name) => codeOf(exerciseOf.get(name)).replace(CHECK_LINES, ""));
      edits.set(
        key,
        source.replace(MARK, () => answers.map((code) => code.trim()).join("\n\n")),
      );
      status.classList.add("fm-success");
      return "Pasted.";
    };
    cell.before(
      button("copy", "Paste my answers", () => status.replaceChildren(paste())),
      status,
    );
  }
}
