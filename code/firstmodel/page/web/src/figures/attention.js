// Type a line for the transformer that the build trained, and see where it looks and what it expects.

import { AS_TYPED, button, counted, make, sentences } from "../dom.js";
import { onDemand } from "../loading.js";
import { box, choices, enable, present, statusLine, titled, undoButton } from "./parts/controls.js";
import { clamp, highest } from "./parts/numbers.js";
import { onArrows } from "./parts/pointing.js";
import { readTokens } from "./parts/transformer.js";

const OFFERED = 6;
const MOST_NAMED = 5;
const NO_MODEL = "The model could not be loaded. Check your connection, and type again.";
const SIGNS = { " ": "␣", "\n": "↵" };
const NAMES = { " ": "space", "\n": "new line", "\t": "tab" };

const nameOf = (character) => NAMES[character] ?? `“${character}”`;
const percent = (share) => `${Math.round(100 * share)}%`;
const numbered = (items) => items.map((_, i) => `${i + 1}`);

/** Return the characters that the model will read, and sentences about any that it will not. */
function prepare(text, vocabulary, context) {
  const known = [...text].filter((character) => vocabulary.includes(character));
  const unknown = [...new Set(text)].filter((character) => !vocabulary.includes(character));
  const named = unknown.slice(0, MOST_NAMED).map(nameOf).join(", ");
  const more = unknown.length > MOST_NAMED ? ` and ${unknown.length - MOST_NAMED} more` : "";
  const dropped = counted(known.length - context, "earlier character");
  const notes = sentences(
    unknown.length && `Left out, as not in the model’s vocabulary: ${named}${more}.`,
    known.length > context && `It reads only the last ${context}, and cannot see ${dropped}.`,
  );
  return { characters: known.slice(-context), notes };
}

/** A button with a character, over a bar and a percentage. */
function tile(onClick) {
  const element = button("plain fig-tile", "", onClick);
  const [sign, number] = ["b", "small"].map((tag) => make(tag, { "aria-hidden": "true" }));
  const spoken = make("span", { class: "visually-hidden" });
  element.append(sign, box("bar"), number, spoken);
  function show(character, share, label) {
    sign.textContent = SIGNS[character] ?? character;
    number.textContent = share === undefined ? "" : percent(share);
    element.style.setProperty("--share", share ?? 0);
    element.classList.toggle("fig-masked", share === undefined);
    spoken.textContent = label;
  }
  return { element, show };
}

function sample(chances) {
  let left = Math.random();
  for (const [token, chance] of chances.entries()) {
    left -= chance;
    if (left < 0) return token;
  }
  return chances.indexOf(Math.max(...chances)); // Rounded chances can add up to less than 1.
}

/** `reading` is the model's result for `start.line`, so the figure opens without the weights. */
export function mount(element, { model, vocabulary, context, start, reading }) {
  let { block, head } = start;
  const weights = onDemand(model);
  /** What is on show: characters, notes, attention, chances and likeliest. Null if nothing is. */
  let current = null;
  let looking = 0;

  const status = statusLine();
  // On a phone the status line is far from the text, so what was not read is shown nearer.
  const unread = make("div", { class: "fig-unread", "aria-hidden": "true" });
  const input = make("textarea", { ...AS_TYPED, rows: 2 }, start.line);
  input.addEventListener("input", read);
  const undo = undoButton(() => input.value, write);
  const blocks = choices("Block", numbered(reading.attention), (name) => {
    block = name - 1;
    draw();
  });
  const heads = choices("Head", numbered(reading.attention[0]), (name) => {
    head = name - 1;
    draw();
  });
  const seen = Array.from({ length: context }, (_, place) => tile(() => lookFrom(place)));
  const offers = Array.from({ length: OFFERED }, (_, rank) =>
    tile(() => current && add(current.likeliest[rank])),
  );
  const dice = button("shuffle", "Sample one", () => current && add(sample(current.chances)));

  function group(kind, label, tiles) {
    const attributes = { class: `fig-tiles fig-${kind}`, role: "group", "aria-label": label };
    return make("div", attributes, ...tiles.map((each) => each.element));
  }
  const strip = group("looked-at", "Characters. The arrow keys choose which one looks.", seen);
  onArrows(strip, ([right, down]) => {
    lookFrom(looking + right + down);
    seen[looking].element.focus();
  });

  function write(text) {
    input.value = text;
    input.scrollTop = input.scrollHeight;
    read();
  }

  function add(token) {
    undo.track(() => write(input.value + vocabulary[token]));
  }

  function lookFrom(place) {
    if (!current) return;
    looking = clamp(place, 0, current.characters.length - 1);
    draw();
  }

  async function read() {
    if (!weights.value) {
      showNothing("Loading the model.");
      if (!(await weights.load())) return showNothing(NO_MODEL, { problem: true });
    }
    const line = prepare(input.value, vocabulary, context);
    if (!line.characters.length) return showNothing(sentences(line.notes, "Type a line."));
    const tokens = line.characters.map((character) => vocabulary.indexOf(character));
    show(line, readTokens(weights.value, tokens));
  }

  /** The offers stay in place, so that the keyboard's focus is not lost. */
  function showNothing(reason, options) {
    current = null;
    unread.textContent = "";
    for (const each of seen) each.element.hidden = true;
    for (const each of offers) each.show("", undefined, "No character yet");
    for (const each of [...offers.map((offer) => offer.element), dice]) enable(each, false);
    status.say(reason, options);
  }

  function show(line, { attention, chances }) {
    const likeliest = [...chances.keys()].sort((a, b) => chances[b] - chances[a]);
    current = { ...line, attention, chances, likeliest };
    unread.textContent = line.notes;
    for (const [rank, offer] of offers.entries()) {
      const [character, chance] = [vocabulary[likeliest[rank]], chances[likeliest[rank]]];
      offer.show(character, chance, `Add ${nameOf(character)}, ${percent(chance)}`);
      enable(offer.element, true);
    }
    enable(dice, true);
    lookFrom(line.characters.length - 1);
  }

  function draw() {
    blocks.set(`${block + 1}`);
    heads.set(`${head + 1}`);
    if (!current) return;
    const { characters, notes, attention, chances, likeliest } = current;
    const shares = attention[block][head][looking];
    for (const [place, each] of seen.entries()) {
      each.element.hidden = place >= characters.length;
      if (each.element.hidden) continue;
      const weight = place > looking ? "masked" : percent(shares[place]);
      each.show(characters[place], shares[place], `${nameOf(characters[place])}, ${weight}`);
      each.element.setAttribute("aria-current", place === looking);
      each.element.tabIndex = place === looking ? 0 : -1;
    }
    const most = highest([...shares.keys()], (place) => shares[place]);
    const back = `${nameOf(characters[most])}, ${counted(looking - most, "place")} back`;
    const looks = `${nameOf(characters[looking])} looks most at ${most === looking ? "itself" : back}`;
    const next = `${nameOf(vocabulary[likeliest[0]])} (${percent(chances[likeliest[0]])})`;
    const where = `In block ${block + 1}, head ${head + 1}, ${looks} (${percent(shares[most])}).`;
    status.say(`${where} The likeliest to follow the line is ${next}.`, { aside: notes });
  }

  for (const sign of ["pointerdown", "focusin"]) {
    element.addEventListener(sign, weights.load, { once: true });
  }
  show(prepare(start.line, vocabulary, context), reading);
  present(
    element,
    "What a transformer attends to",
    make("label", { class: "fig-titled fig-line" }, make("span", {}, "Your line"), input),
    titled(
      "What may come next. Choose one to add it.",
      box("row", group("next", "Next character", offers), dice, undo.element),
    ),
    unread,
    box("heads", blocks.element, heads.element),
    titled("Choose a character, to see how it shares out its attention.", strip),
    status.element,
  );
}
