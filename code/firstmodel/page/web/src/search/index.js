// Shows results under a search field as the reader types. See docs/search.md.

import { button, counted, make } from "../dom.js";
import { failureNotice, PATIENCE_SECONDS, within } from "../loading.js";
import { siteUrl } from "../outline.js";
import { excerpt } from "./excerpt.js";
import { lastError, shortcutsFor } from "./shortcuts.js";
import { FOLDER, keyWords, openIndex } from "./words.js";

const SLOW_MS = 300;
const AT_A_TIME = 8;
/** An empty field searches for this, unseen, so that the first real search finds the code warm. */
const REHEARSAL = "weight";

let opening = null;

async function find(query) {
  opening ??= Promise.all([
    fetch(`${FOLDER}shortcuts.json`, { cache: "no-cache" }).then((response) => response.json()),
    openIndex(),
  ]);
  const [shortcuts, searchWords] = await opening;
  const first = shortcutsFor(query, shortcuts).map((result) => async () => result);
  return [...first, ...(await searchWords(lastError(query)))];
}

function item({ address, page, title, text, kind }, query) {
  const href = /^https?:/.test(address) ? address : siteUrl(address);
  const where = [kind, page === title ? "" : page].filter(Boolean).join(" · ");
  const link = make("a", { href }, make("strong", {}, title), make("small", {}, where));
  link.append(make("span", {}, ...excerpt(text, keyWords(lastError(query)))));
  return make("li", {}, link);
}

/** Bring to life an element from templates/search-box.html. */
export function mount(box) {
  const [field, status, list, foot] = ["input", "[role=status]", "ol", ".fm-search-foot"].map(
    (selector) => box.querySelector(selector),
  );
  let latest = 0;

  async function show(count = AT_A_TIME) {
    const [query, turn] = [field.value.trim(), ++latest];
    const load = async () => {
      const found = await find(query || REHEARSAL);
      const wanted = turn === latest ? found.slice(0, count) : [];
      const loaded = await Promise.all(wanted.map((result) => result()));
      return query ? [loaded, found.length] : [[], 0];
    };
    box.dataset.state = "searching";
    const slow = setTimeout(
      () => query && turn === latest && status.replaceChildren("Searching…"),
      SLOW_MS,
    );
    const [results, total] = await within(PATIENCE_SECONDS, load()).catch(() => []);
    clearTimeout(slow);
    if (!results) opening = null;
    if (turn !== latest) return;
    const byAddress = new Map();
    for (const each of results ?? [])
      byAddress.set(each.address, byAddress.get(each.address) ?? each);
    list.replaceChildren(...[...byAddress.values()].map((result) => item(result, query)));
    box.dataset.state = results ? "done" : "failed";
    status.textContent = results && query ? summary(byAddress.size, total > count) : "";
    foot.replaceChildren();
    if (!results) foot.append(failureNotice("The search", () => showAndFocus(count, 0)));
    if (total > count) {
      const more = () => showAndFocus(count + AT_A_TIME, byAddress.size);
      foot.append(button("add", "More results", more));
    }
  }

  async function showAndFocus(count, index) {
    const query = field.value;
    await show(count);
    if (field.value === query) (list.children[index]?.firstChild ?? field).focus();
  }

  field.addEventListener("input", () => show());
  // A field of one line may join a traceback's lines with nothing between them.
  field.addEventListener("paste", (event) => {
    const text = event.clipboardData.getData("text");
    if (!text.includes("\n")) return;
    event.preventDefault();
    field.setRangeText(text.replace(/\s+/g, " "), field.selectionStart, field.selectionEnd, "end");
    show();
  });
  field.form.addEventListener("submit", () => showAndFocus(AT_A_TIME, 0));
  box.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const stops = [...box.querySelectorAll("input, a, button")];
    stops[stops.indexOf(event.target) + step]?.focus();
  });
  list.addEventListener("click", (event) => {
    if (event.target.closest("a") && !event.ctrlKey && !event.metaKey)
      box.closest("dialog")?.close();
  });
  show();
}

function summary(shown, hasMore) {
  if (!shown) return "Nothing was found. Try fewer words, or other ones.";
  return hasMore ? `The first ${counted(shown, "result")}` : counted(shown, "result");
}
