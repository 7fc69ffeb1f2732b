// Sends forms to the API, so that pages and scripts share one route for each action.
//
//   <form method="post" data-api="POST /api/runs/3/publish">
//     data-confirm  a question to ask first
//     data-next     where to go afterwards, with {field} taken from the reply; the default reloads
//
// Fields travel as JSON, unless one is a file. A name with a dot nests. An empty number or time, or
// an empty field marked data-optional, is null. A listener may cancel the "done" event to stay put.
//
// A PATCH sends only the fields that were changed, so that an older tab undoes nothing newer.
// A changed field brings along the one that gives it its meaning, which data-with names.

import { api, root } from "./api.js";

export function valueOf(field) {
  if (field.type === "checkbox") return field.checked;
  const nullable = ["number", "datetime-local"].includes(field.type) || "optional" in field.dataset;
  if (field.value === "" && nullable) return null;
  return field.type === "number" ? field.valueAsNumber : field.value;
}

function isChanged(field) {
  if (["checkbox", "radio"].includes(field.type)) return field.checked !== field.defaultChecked;
  if (field.options) return field.selectedIndex !== Math.max(0, [...field.options].findIndex((each) => each.defaultSelected));
  return field.type === "hidden" || field.value !== field.defaultValue;
}

function changedOf(fields) {
  const changed = fields.filter(isChanged);
  const needed = changed.map((field) => field.closest("[data-with]")?.dataset.with);
  return fields.filter((field) => changed.includes(field) || needed.includes(field.name));
}

function bodyOf(form, method) {
  if (form.querySelector("input[type=file]")) return new FormData(form);
  const body = {};
  const fields = [...form.querySelectorAll("[name]:enabled")];
  for (const field of method === "PATCH" ? changedOf(fields) : fields) {
    if (field.type === "radio" && !field.checked) continue;
    const [outer, inner] = field.name.split(/\.(.*)/s);
    if (inner) (body[outer] ??= {})[inner] = valueOf(field);
    else body[outer] = valueOf(field);
  }
  return body;
}

/** Show a message at the foot of a form, or with none, clear it. */
export function showError(form, message) {
  form.querySelector(":scope > [role=alert]")?.remove();
  if (!message) return;
  const alert = Object.assign(document.createElement("p"), { className: "notice bad" });
  alert.setAttribute("role", "alert");
  alert.textContent = message;
  form.append(alert);
  alert.scrollIntoView({ block: "nearest" });
}

/** Run an action for a form, once at a time, and show why if it fails. */
export async function busy(form, action) {
  if (form.getAttribute("aria-busy")) return;
  form.setAttribute("aria-busy", "true");
  showError(form);
  try {
    await action();
  } catch (error) {
    showError(form, error.message);
  } finally {
    form.removeAttribute("aria-busy");
  }
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.dataset.api) return;
  event.preventDefault();
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) return;
  busy(form, async () => {
    const [method, path] = form.dataset.api.split(" ");
    const reply = await api(method, path, method === "DELETE" ? undefined : bodyOf(form, method));
    const done = new CustomEvent("done", { detail: reply, bubbles: true, cancelable: true });
    if (!form.dispatchEvent(done)) return;
    const next = form.dataset.next?.replace(/{(\w+)}/g, (_, key) => encodeURIComponent(reply[key]));
    if (next) location.assign(root + next);
    else location.reload();
  });
});
