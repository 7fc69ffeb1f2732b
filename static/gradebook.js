// Shows where a run's scores would go in the teacher's own sheet, and fetches the filled file.

import { request } from "./api.js";
import { Preview, element, offerColumns, showLists } from "./sheet.js";

const path = `/api/runs/${document.getElementById("gradebook").dataset.run}/gradebook`;
const form = document.getElementById("gradebook-preview");
const fields = form.elements;

const describe = ({ number, name, name_in_sheet: other }) => [[number, name].filter(Boolean).join(" · "), other ? ` ≠ ${other}` : ""];

function show(reply, choices) {
  offerColumns(fields.column, reply.sheet, Number(choices.column ?? 0));
  fields.new_column.closest("label").hidden = Boolean(choices.column);
  if (!choices.out_of) fields.out_of.value = reply.out_of ?? "";
  showLists(form, reply, describe);
  form.querySelector("[data-scored]").textContent = reply.scored;
  const replaced = reply.cells.filter(({ before, after }) => !["", "-"].includes(before) && Number(before.replace(",", ".")) !== after);
  form.querySelector("[data-replaced]").textContent = replaced.length;
  form.querySelector("[data-advice]").replaceChildren(...reply.advice.map((note) => element("p", { className: "notice info" }, note)));
  const paste = form.querySelector("[data-paste]");
  const boxes = Object.entries(reply.paste ?? {}).map(([cell, values]) => {
    const box = element("textarea", { readOnly: true, rows: 6, value: values.join("\n"), onfocus: () => box.select() });
    return element("label", { className: "field" }, element("span", {}, `${paste.dataset.paste} ${cell}`), box);
  });
  paste.replaceChildren(...boxes);
  form.querySelector("[data-download]").hidden = Boolean(reply.paste);
}

new Preview(document.getElementById("gradebook-file"), form, {
  path: `${path}/proposal`,
  first: () => ({ new_column: fields.new_column.value }),
  changed(name, choices) {
    if (["sheet", "header_row"].includes(name) || choices.column === "0") delete choices.column;
    if (["sheet", "header_row", "column"].includes(name)) delete choices.out_of;
    choices.new_column = choices.column ? "" : fields.new_column.value;
  },
  show,
  isHarmless: true,
  async confirm(body) {
    const file = await (await request(path, { method: "POST", body })).blob();
    const link = element("a", { href: URL.createObjectURL(file), download: body.get("file").name });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  },
});
