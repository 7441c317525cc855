// Puts this site's address in the install commands, where the build did not know it.
// See extension/downloads.py.

import { plainAddress } from "./outline.js";

const DOWNLOADED = /"\.\/Downloads\/(\S+\.whl)(\[\w+\])"/;

export function addressCommands() {
  if (location.protocol === "file:") return;
  const hosted = (_, wheel, extra) => `"firstmodel${extra} @ ${plainAddress()}${wheel}"`;
  for (const block of document.querySelectorAll(".fm-commands pre")) {
    block.textContent = block.textContent.replace(DOWNLOADED, hosted);
  }
}
