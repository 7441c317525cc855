// Added to each page of a preview as it is served. No published page loads it.
{
  const POLL_MS = 200;
  const { version } = document.currentScript.dataset;
  const folds = [...document.querySelectorAll("details.fm-fold")];
  const blocks = [...document.querySelectorAll("article :is(h1, h2, h3, p, .fm-cell)")];
  const texts = blocks.map((block) => block.textContent);
  const notice = document.createElement("pre");
  Object.assign(notice, { id: "fm-live", role: "status", hidden: true });
  notice.style.cssText = `position: fixed; inset: auto 1rem 1rem auto; z-index: 2000; margin: 0;
    max-width: calc(100vw - 2rem); max-height: 50vh; overflow: auto; white-space: pre-wrap`;
  document.body.append(notice);

  const topOf = (block) => block.getBoundingClientRect().top;
  const isShown = (block) => block.offsetHeight && !block.closest("details:not([open])");

  function reload() {
    const open = folds.flatMap((fold, index) => (fold.open ? [index] : []));
    const index = blocks.findLastIndex((block) => isShown(block) && topOf(block) < 100);
    const place = { open, index, text: texts[index], top: index < 0 ? 0 : topOf(blocks[index]) };
    history.scrollRestoration = "manual";
    // With a fragment in its address, the page would jump back to that heading.
    history.replaceState({ place }, "", location.pathname + location.search);
    location.reload();
  }

  // The browser's own restoring drifts, as editors and figures load and change the page's height.
  function returnTo({ open, index, text, top }) {
    for (const each of open) folds[each]?.setAttribute("open", "");
    const moved = texts[index] !== text && blocks[texts.indexOf(text)];
    const block = moved || blocks[index];
    const holder = new ResizeObserver(() => {
      if (block) scrollBy({ top: topOf(block) - top, behavior: "instant" });
    });
    holder.observe(document.querySelector("article"));
    for (const event of ["wheel", "pointerdown", "keydown"]) {
      addEventListener(event, () => holder.disconnect(), { capture: true });
    }
    history.replaceState(null, "");
    addEventListener("load", () => setTimeout(() => (history.scrollRestoration = "auto")));
  }

  function show({ error, busy }) {
    const failure = error && `This is the last good version. The build failed:\n\n${error}`;
    const text = busy ? "Updating…" : failure;
    if (notice.textContent !== text) notice.textContent = text; // Keeps a selection, for copying.
    notice.style.border = !busy && error ? "3px solid #c00" : "";
    notice.hidden = !text;
  }

  // Polls, because a connection held open by each tab would use up the six that a host gets.
  async function poll() {
    const state = await fetch(`/_live/state${location.pathname}`)
      .then((response) => response.json())
      .catch(() => ({ version, error: "" })); // The server has stopped, and may start again.
    if (state.version !== version) return reload();
    show(state);
    setTimeout(poll, POLL_MS);
  }

  if (history.state?.place) returnTo(history.state.place);
  poll();
}
