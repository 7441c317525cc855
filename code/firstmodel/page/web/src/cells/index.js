// Turns a browser chapter's static cells into ones that can be edited and run.

import { Cell } from "./cell.js";
import { addPythonBar } from "./python-bar.js";

export function activateCells(notebook) {
  const elements = document.querySelectorAll(".fm-cell:not([data-role=figure])");
  const cells = [...elements].map((element) => new Cell(element, notebook));
  addPythonBar(notebook);
  // Editors change the page's height.
  document.getElementById(location.hash.slice(1))?.scrollIntoView({ behavior: "instant" });
  return cells;
}
