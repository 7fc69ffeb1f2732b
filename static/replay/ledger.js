// The table in which a total and the parts of the gap add up to the ceiling.

import { percent, total } from "./figure.js";

function add(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

export function showLedger({ sides, ceiling, scale }) {
  const table = document.querySelector(".ledger");
  const [head, body] = [table.tHead.rows[0], table.tBodies[0]];
  head.replaceChildren(head.cells[0]);
  for (const side of sides) add(add(head, "th", { scope: "col" }), "bdi", { textContent: side.name });

  const parts = new Set(sides.flatMap((side) => side.gap.map(([part]) => part)));
  const lines = [
    ["earned", table.dataset.total, (side) => side.total],
    ...[...parts].map((part) => ["lost", `+ ${part}`, (side) => new Map(side.gap).get(part)]),
    ["whole", `= ${table.dataset.ceiling}`, () => ceiling],
  ];
  body.replaceChildren();
  for (const [className, label, amountOf] of lines) {
    const row = add(body, "tr", { className });
    add(row, "th", { scope: "row", textContent: label });
    for (const units of sides.map(amountOf)) {
      const cell = add(row, "td", { textContent: units === undefined ? "–" : "" });
      if (units === undefined) continue;
      add(cell, "span", { textContent: total(units / scale) });
      add(cell, "b", { textContent: percent(units / ceiling) });
      cell.style.setProperty("--share", Math.min(1, Math.max(0, units / ceiling)));
    }
  }
}
