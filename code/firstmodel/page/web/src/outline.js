// What the build tells a page about the book. See extension/page.py.

export const outline = JSON.parse(document.getElementById("fm-outline").textContent);

/** This page's entry, if it is a browser chapter. */
export const chapter = outline.chapters.find(({ id, browser }) => id === outline.page && browser);

export const chaptersWithExercises = outline.chapters.filter(({ exercises }) => exercises.length);

export const titleOf = ({ number, title }) => (number ? `${number}. ${title}` : title);

export function siteUrl(path) {
  return new URL(document.documentElement.dataset.content_root + path, location.href).href;
}

const exerciseCells = new Map(
  [...outline.chapters, ...outline.leftOut].flatMap(({ id, exercises }) =>
    exercises.map((exercise) => [exercise, `${id}/${exercise}`]),
  ),
);

/** An exercise's cell, as "chapter/id", if the book has that exercise. */
export const cellOfExercise = (exercise) => exerciseCells.get(exercise);

/** This site's address, in characters that are safe in a command, in Python and in Markdown. */
export function plainAddress() {
  const { origin, pathname } = new URL(siteUrl("./"));
  const encode = (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`;
  return origin + pathname.replace(/[^\w./~%+@:,=-]/g, encode);
}
