// Says so when the browser will not store the reader's work, and offers a way to keep it.

import { button, make } from "../dom.js";
import { saveWork } from "./file.js";
import { hasUnsaved, onChange } from "./store.js";

const MESSAGE =
  "This browser is not keeping your work, because its storage is full or blocked. " +
  "Save it to a file before you leave this page.";

export function warnWhenUnsaved() {
  const save = button("save", "Save to a file", saveWork);
  const notice = make("div", { class: "fm-unsaved", role: "alert" }, MESSAGE, save);
  onChange(() => {
    if (!hasUnsaved()) notice.remove();
    else if (!notice.isConnected) document.body.append(notice);
  });
}
