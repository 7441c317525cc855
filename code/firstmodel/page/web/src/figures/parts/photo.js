// Opens a reader's photo, and finds its digits by firstmodel.handwriting in the page's own Python.

import { make } from "../../dom.js";

const READ = "from firstmodel.page.photos import read_photo\nread_photo";

/** Return a file's picture as a canvas, the right way up, or throw an error that names the file. */
export async function openPhoto(file, { megabytes, megapixels, longestSide }) {
  function refuse(reason) {
    throw new Error(`“${file.name}” ${reason}`);
  }
  const notPicture = () =>
    refuse("is not a picture that this browser can open. Use a JPEG or a PNG.");
  if (file.size > megabytes * 1e6) refuse(`is too large. The limit is ${megabytes} MB.`);
  if (isCutShort(new Uint8Array(await file.arrayBuffer().catch(notPicture)))) {
    refuse("is damaged or incomplete. Save or send it again.");
  }
  const sides = await sidesOf(file).catch(notPicture);
  if (sides[0] * sides[1] > megapixels * 1e6) {
    refuse(`is too large. The limit is ${megapixels} megapixels.`);
  }
  // Pillow ignores a color profile too.
  const picture = await createImageBitmap(file, { colorSpaceConversion: "none" }).catch(notPicture);
  const scale = Math.min(1, longestSide / Math.max(...sides));
  const [width, height] = sides.map((side) => Math.max(1, Math.round(side * scale)));
  const canvas = make("canvas", { width, height, class: "fig-photo", "aria-hidden": "true" });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  context.imageSmoothingQuality = "high";
  context.drawImage(picture, 0, 0, width, height);
  picture.close();
  return canvas;
}

/** From the header alone, so that a huge picture is refused before it is decoded. */
async function sidesOf(file) {
  const picture = new Image();
  const src = URL.createObjectURL(file);
  const loading = new Promise((onload, onerror) =>
    Object.assign(picture, { onload, onerror, src }),
  );
  await loading.finally(() => URL.revokeObjectURL(src));
  return [picture.naturalWidth, picture.naturalHeight];
}

/** A browser draws as much as there is of a JPEG, PNG or WebP file, and does not complain. */
function isCutShort(bytes) {
  const has = (text, at) => [...text].every((each, i) => bytes[at + i] === each.charCodeAt(0));
  function lacks(text, from) {
    const first = text.charCodeAt(0);
    let at = bytes.indexOf(first, from);
    while (at >= 0 && !has(text, at)) at = bytes.indexOf(first, at + 1);
    return at < 0;
  }
  if (has("\x89PNG", 0)) return lacks("IEND", 0);
  if (has("WEBP", 8)) return new DataView(bytes.buffer).getUint32(4, true) + 8 > bytes.length;
  if (!has("\xff\xd8", 0)) return false;
  // Skip the headers, where a thumbnail has an end of its own.
  let at = 2;
  while (bytes[at] === 0xff && bytes[at + 1] !== 0xda)
    at += 2 + 256 * bytes[at + 2] + bytes[at + 3];
  return lacks("\xff\xd9", at);
}

/** Return {text, digits}, as page/photos.py gives them, or throw an error that says why not. */
export async function readPhoto(canvas, network, python, onStatus) {
  const { width, height } = canvas;
  const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
  let bytes = "";
  for (let start = 0; start < data.length; start += 8192) {
    bytes += String.fromCharCode.apply(null, data.subarray(start, start + 8192));
  }
  const found = await python.call(READ, [btoa(bytes), height, width, network], onStatus);
  if (found.problem) throw new Error(found.problem);
  return found;
}
