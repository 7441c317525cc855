// Between the hints and the solution: the solution's lines, shuffled, to put in order.

import { copyButton, counted, make } from "../dom.js";
import { shuffled } from "./shuffling.js";

const FEWEST_LINES = 3;

/** Return the lines of the definition with this name. One that runs on stays in one piece. */
function piecesOf(code, name) {
  const definition = new RegExp(`^(?:def|class) ${name}\\b.*(?:\\n(?:[ )].*)?(?=\\n|$))*`, "m");
  const pieces = [];
  let open = 0;
  for (const line of code.match(definition)?.[0].split("\n") ?? []) {
    const bare = line.replace(/"[^"]*"|'[^']*'|#.*/g, "");
    if (!bare.trim()) continue;
    pieces.push(open ? `${pieces.pop()}\n${line}` : line);
    open += bare.replace(/[^([{]/g, "").length - bare.replace(/[^)\]}]/g, "").length;
  }
  return pieces;
}

export function offerPuzzle(solution) {
  const check = solution.parentElement.querySelector(".fm-cell")?.textContent ?? "";
  const id = solution.id.replace("solution-", "");
  const name = check.match(new RegExp(`check\\("${id}", (\\w+)\\)`))?.[1];
  const pieces = piecesOf(solution.querySelector("pre").textContent, name);
  if (pieces.length < FEWEST_LINES) return;
  const fold = make("details", { class: "fm-fold fm-puzzle" });
  fold.append(make("summary", {}, "The solution’s lines, shuffled"));
  fold.addEventListener("toggle", () => fold.append(...puzzle(pieces)), { once: true });
  solution.before(fold);
}

function puzzle(pieces) {
  const group = (label) => make("div", { class: "fm-lines", role: "group", "aria-label": label });
  const [pool, program] = [group("Lines to place"), group("Your order")];
  const verdict = make("p", { class: "fm-reminder", role: "status" });
  const placed = () => [...program.children].map((line) => line.textContent);
  const copy = make("div");

  function move(line) {
    const neighbor = line.nextElementSibling ?? line.previousElementSibling;
    (line.parentElement === pool ? program : pool).append(line);
    (neighbor ?? line).focus();
    const code = placed().join("\n");
    const isWhole = !pool.hasChildNodes();
    verdict.textContent = isWhole ? verdictOn(placed(), pieces) : "";
    verdict.classList.toggle("fm-success", code === pieces.join("\n"));
    copy.replaceChildren(isWhole ? copyButton("Copy the code", code) : "");
  }

  let order = pieces;
  while (order.join() === pieces.join()) order = shuffled(pieces);
  for (const piece of order) {
    const line = make("button", { type: "button" }, piece);
    line.addEventListener("click", () => move(line));
    pool.append(line);
  }
  const advice = "Press the lines in order, from first to last. Press one again to take it back.";
  return [make("p", {}, advice), pool, program, verdict, copy];
}

function verdictOn(lines, pieces) {
  const matching = lines.findIndex((line, index) => line !== pieces[index]);
  if (matching < 0) return "That is the solution’s order. Now write it in your cell, and run it.";
  const start = matching ? `agrees with the solution for ${counted(matching, "line")}` : "";
  const comparison = start ? `${start}, and then differs` : "begins unlike the solution";
  return `Your order ${comparison}. More than one order can work: the check will tell you.`;
}
