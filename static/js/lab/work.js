/** A student's work as one file: all of a course's code and answers. */

import { saveFile } from "../panels/saving.js";

const FORMAT = 2; // widget/grading/handin.py reads it too.
const MOST_BYTES = 5e6;
const LONGEST_FILE_NAME = 60;

/**
 * @typedef {object} Work
 * @property {number} format
 * @property {string} [course] Its title
 * @property {string} name
 * @property {string} [time] When it was downloaded. Format 1 has none.
 * @property {LabFacts["versions"]} [versions] Nor has it these.
 * @property {Record<string, string>} answers
 * @property {Record<string, string>} code
 */

/**
 * Downloads the work, and returns the file's name.
 * @param {import("./main.js").Lab} lab
 * @param {import("./exercise.js").Exercise[]} exercises Those of this page
 * @param {string} stem How the file's name begins
 */
export function downloadWork({ store, title, versions }, exercises, stem) {
  const name = store.get("student", "name") ?? "";
  const onPage = Object.fromEntries(exercises.map((each) => [each.name, each.code]));
  const code = { ...store.all("code"), ...onPage };
  const answers = store.all("answer");
  const time = new Date().toISOString();
  /** @type {Work} */
  const work = { format: FORMAT, course: title, name, time, answers, code, versions };
  const words = [stem, ...(name.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [])];
  const file = `${words.join("-").slice(0, LONGEST_FILE_NAME)}.json`;
  saveFile(file, JSON.stringify(work, null, 1));
  return file;
}

/**
 * Reads such a file, or gives the key of the string that says why it cannot.
 * @param {File} file
 * @returns {Promise<Work | string>}
 */
export async function readWork(file) {
  if (file.size > MOST_BYTES) return "lab.damaged";
  const work = await new Response(file).json().catch(() => null);
  if (work?.format > FORMAT) return "lab.later";
  const isWhole =
    work?.format >= 1 && [work.answers, work.code, { name: work.name }].every(isTexts);
  return isWhole ? work : "lab.damaged";
}

/** @param {unknown} value */
function isTexts(value) {
  const texts = Object.values(Object(value));
  return Object(value) === value && texts.every((text) => typeof text === "string");
}
