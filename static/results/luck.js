// Asks how much luck a number of maps leaves in a score.

import { api } from "../api.js";
import { latest } from "./latest.js";
import { fill, roughly } from "./wording.js";

const newest = latest();

/** Write the answer in `note`, whose data holds the sentences and the contest. */
export async function showLuck(note, question) {
  const { contest, text, time } = note.dataset;
  note.textContent = question ? "…" : "";
  const found = await newest(question && api("POST", "/api/luck", { contest: contest || null, ...question }));
  if (!found) return;
  if (found instanceof Error) {
    note.textContent = found.message;
    return;
  }
  const sentences = [fill(text, { luck: found.luck.toFixed(1) })];
  if (time && found.seconds !== null) sentences.push(fill(time, { ...found, time: roughly(found.seconds) }));
  note.textContent = sentences.join(" ");
}
