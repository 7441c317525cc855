// A CodeMirror editor for one cell.

import {
  defaultKeymap,
  history,
  historyKeymap,
  indentLess,
  indentMore,
  isolateHistory,
} from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { EditorView, highlightSpecialChars, keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";

// Pygments' class names, so that one style sheet colors both static code and editors.
const HIGHLIGHTS = HighlightStyle.define([
  { tag: tags.keyword, class: "k" },
  { tag: [tags.bool, tags.null], class: "kc" },
  { tag: [tags.string, tags.escape], class: "s" },
  { tag: tags.number, class: "m" },
  { tag: tags.comment, class: "c" },
  { tag: tags.function(tags.definition(tags.variableName)), class: "nf" },
  { tag: tags.definition(tags.className), class: "nc" },
]);

export class Editor {
  #view;

  constructor(parent, { source, label, onRun, onChange }) {
    const run = () => {
      onRun();
      return true;
    };
    this.#view = new EditorView({
      parent,
      doc: source,
      extensions: [
        keymap.of([
          { key: "Shift-Enter", run },
          { key: "Mod-Enter", run },
          { key: "Tab", run: indentMore, shift: indentLess }, // Escape, then Tab, moves on.
          ...defaultKeymap,
          ...historyKeymap,
        ]),
        pythonLanguage,
        indentUnit.of("    "),
        indentOnInput(),
        history(),
        bracketMatching(),
        highlightSpecialChars(),
        syntaxHighlighting(HIGHLIGHTS),
        EditorView.contentAttributes.of({
          tabindex: "0",
          "aria-label": label,
          "aria-description": "Shift and Enter runs it. Escape and then Tab leaves it.",
        }),
        EditorView.updateListener.of((update) => update.docChanged && onChange()),
      ],
    });
  }

  get source() {
    return this.#view.state.doc.toString();
  }

  set source(insert) {
    const changes = { from: 0, to: this.#view.state.doc.length, insert };
    this.#view.dispatch({ changes, annotations: isolateHistory.of("full") });
  }
}
