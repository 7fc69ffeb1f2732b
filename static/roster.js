// Shows what a roster file would change, and then sends that same file to be applied.

import { api } from "./api.js";
import { busy } from "./forms.js";

const chooser = document.getElementById("roster-file");
const preview = document.getElementById("roster-preview");

const describe = ({ number, name, columns }) =>
  [number, name, ...Object.values(columns)].filter(Boolean).join(" · ");

function item(row) {
  const text = row.after ? `${describe(row.before)} → ${describe(row.after)}` : describe(row);
  return Object.assign(document.createElement("li"), { textContent: text });
}

chooser.addEventListener("done", (event) => {
  event.preventDefault();
  for (const box of preview.querySelectorAll("[data-change]")) {
    const rows = event.detail[box.dataset.change];
    box.hidden = rows.length === 0;
    box.querySelector("[data-count]").textContent = rows.length;
    box.querySelector("ul").replaceChildren(...rows.map(item));
  }
  preview.querySelector("[data-unchanged]").textContent = event.detail.unchanged;
  preview.hidden = false;
  preview.focus();
});

// A preview of one file must never stand for another, so none can be chosen while one is read.
chooser.addEventListener("click", (event) => {
  if (chooser.getAttribute("aria-busy")) event.preventDefault();
});
for (const change of ["change", "submit"]) {
  chooser.addEventListener(change, () => (preview.hidden = true));
}

preview.addEventListener("submit", (event) => {
  event.preventDefault();
  busy(preview, async () => {
    await api("PUT", "/api/roster", new FormData(chooser));
    location.reload();
  });
});
