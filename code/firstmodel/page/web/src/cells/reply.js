// The box in which the reader answers `input`. It stays from one question to the next, so that a
// phone's keyboard stays up too.

import { AS_TYPED, make } from "../dom.js";

let boxes = 0;

export class ReplyBox {
  #id = `fm-input-${++boxes}`;
  #prompt = make("label", { for: this.#id });
  #field = make("input", { id: this.#id, ...AS_TYPED, enterkeyhint: "send" });
  #enter = make("button", { class: "fm-button fm-enter" }, "Enter");
  #form = make("form", { class: "fm-input" }, this.#prompt, this.#field, this.#enter);
  #onReply = null;
  #passFocus;

  /** `passFocus` gives the keyboard somewhere to go when the box closes. */
  constructor(passFocus) {
    this.#passFocus = passFocus;
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      const [reply, onReply] = [this.#field.value, this.#onReply];
      if (!onReply) return;
      [this.#field.value, this.#prompt.textContent, this.#onReply] = ["", "", null];
      this.#enter.ariaDisabled = true;
      this.#field.focus();
      onReply(reply);
    });
  }

  /** Show a question at the end of `parent`. Unless it is `quiet`, take the keyboard there. */
  ask(parent, prompt, onReply, { quiet = false } = {}) {
    this.#onReply = onReply;
    this.#enter.ariaDisabled = false;
    this.#prompt.textContent = prompt;
    this.#field.ariaLabel = prompt.trim() || "Your reply";
    if (!this.#form.isConnected) parent.append(this.#form);
    if (quiet) return;
    this.#field.focus({ preventScroll: true });
    this.#form.scrollIntoView({ block: "nearest" });
  }

  close() {
    if (this.#form.contains(document.activeElement)) this.#passFocus();
    this.#form.remove();
    [this.#field.value, this.#onReply] = ["", null];
  }
}
