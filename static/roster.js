// Shows what a roster file would change, and then sends that same file to be applied.

import { api } from "./api.js";
import { Preview, replacement, showLists } from "./sheet.js";

const form = document.getElementById("roster-preview");

const valueIn = (student, cell) =>
  cell.startsWith("columns.") ? student.columns[cell.slice("columns.".length)] : student[cell];

function describe(row) {
  if (!row.after) return [[row.number, row.name, row.section].filter(Boolean).join(" · ")];
  const change = (cell) => replacement(valueIn(row.before, cell), valueIn(row.after, cell));
  const own = ["number", "name"].map((cell) => (row.cells.includes(cell) ? change(cell) : [row.after[cell]]));
  const titled = row.cells.filter((cell) => cell.startsWith("columns."));
  const others = titled.map((cell) => [`${cell.slice("columns.".length)}: `, ...change(cell)]);
  // A section that has a column has just been shown under its title.
  const isShown = titled.some((cell) => valueIn(row.after, cell) === row.after.section);
  if (row.cells.includes("section") && !isShown) others.push(change("section"));
  return [...own, ...others].flatMap((part, at) => (at ? [" · ", ...part] : part));
}

function show({ changes }, choices) {
  if (!changes) return;
  showLists(form, changes, describe);
  form.querySelector("[data-unchanged]").textContent = changes.unchanged;
  const box = form.querySelector("[data-other-sections]");
  const others = Object.entries(changes.left_alone).map(([name, count]) => `${name || box.dataset.none} (${count})`);
  box.hidden = others.length === 0 && !choices.whole_class;
  box.querySelector("p").hidden = others.length === 0;
  box.querySelector("strong").textContent = others.join(", ");
}

new Preview(document.getElementById("roster-file"), form, {
  path: "/api/roster/proposal",
  changed(name, choices) {
    if (name === "section_column") choices.section = form.elements.section.value = "";
  },
  show,
  async confirm(body) {
    await api("PUT", "/api/roster", body);
    location.reload();
  },
});
