// Takes files and folders that are dropped anywhere on the page.

/** `zone` has `data-dragging` while some are held over the page. */
export function acceptDrops(zone, onFiles) {
  const listen = (type, then) =>
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault(); // The browser would leave the page, to show the file.
      zone.toggleAttribute("data-dragging", type === "dragover");
      then?.(event.dataTransfer);
    });
  listen("dragover");
  listen("dragleave");
  listen("drop", async ({ items }) => {
    const dropped = [...items].filter(({ kind }) => kind === "file").map(filesOf);
    onFiles(...(await Promise.all(dropped)).flat());
  });
}

function filesOf(item) {
  const entry = item.webkitGetAsEntry();
  return entry?.isDirectory ? notebooksIn(entry) : item.getAsFile();
}

async function notebooksIn(folder) {
  const reader = folder.createReader();
  const next = () => new Promise((resolve) => reader.readEntries(resolve, () => resolve([])));
  const files = [];
  for (let batch = await next(); batch.length; batch = await next()) {
    for (const entry of batch.filter(({ name }) => !name.startsWith("."))) {
      if (entry.isDirectory) files.push(...(await notebooksIn(entry)));
      else if (entry.name.endsWith(".ipynb")) files.push(await fileOf(entry));
    }
  }
  return files;
}

/** One that cannot be read comes out empty, and so is reported by its name. */
function fileOf(entry) {
  return new Promise((resolve) => entry.file(resolve, () => resolve(new File([], entry.name))));
}
