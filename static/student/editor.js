// The editor's page: the draft, opening and saving files, Try and Submit.

import { api } from "../api.js";
import { busy } from "../forms.js";
import { draftKey, playerId, storing } from "../session.js";
import { createEditor } from "./code_editor.js";
import { fileBody, onDrop, send } from "./send.js";

const byId = (id) => document.getElementById(id);
const form = byId("editor");
const words = form.dataset;
const texts = JSON.parse(byId("texts").textContent);

let owner = playerId();
let filename = "strategy.py";

const keyOf = (player) => draftKey(player, words.contest);
const draftOf = (player) => storing(() => localStorage.getItem(keyOf(player)));

function saveDraft() {
  const isSaved = storing(() => (localStorage.setItem(keyOf(owner), editor.text()), true));
  byId("draft").textContent = isSaved ? words.saved : words.unsaved;
}

/** What a guest wrote becomes theirs when they pick a nickname or sign in. */
function adoptGuestDraft() {
  owner ||= playerId();
  if (!owner || draftOf("") === null || draftOf(owner) !== null) return;
  storing(() => {
    localStorage.setItem(keyOf(owner), draftOf(""));
    localStorage.removeItem(keyOf(""));
  });
}

adoptGuestDraft();
document.addEventListener("refreshed", adoptGuestDraft);

const editor = createEditor(byId("code-editor"), draftOf(owner) ?? texts.latest ?? texts.starter, {
  onChange: saveDraft,
  onRun: () => form.requestSubmit(byId("try")),
});

if (draftOf(owner) !== null) byId("draft").textContent = words.saved;

/** Replace the text, asking first if that would lose work which is kept nowhere else. */
function open(text) {
  const isKept = [text, ...Object.values(texts)].includes(editor.text());
  if (isKept || confirm(words.replace)) editor.replace(text);
}

function openFile(file) {
  busy(form, async () => {
    texts.opened = (await api("POST", "/api/source-text", await fileBody(form, file))).text;
    open(texts.opened);
    if (editor.text() === texts.opened) filename = file.name;
  });
}

const asFile = () => new File([editor.text()], filename, { type: "text/x-python" });

if (texts.asked !== undefined) {
  history.replaceState(null, "", location.pathname);
  open(texts.asked);
}

// Two tabs on one draft stay in step, so that neither overwrites the other's work.
addEventListener("storage", ({ key, newValue }) => {
  if (key === keyOf(owner) && newValue !== null && !document.hasFocus()) editor.replace(draftOf(owner));
});

onDrop(form, openFile);
byId("open").addEventListener("click", () => byId("file").click());
byId("file").addEventListener("change", ({ target }) => {
  openFile(target.files[0]);
  target.value = "";
});
byId("starter").addEventListener("click", () => open(texts.starter));
byId("download").addEventListener("click", () => {
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(asFile()), download: filename }).click();
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  busy(form, async () => {
    const sent = editor.text();
    const verdict = await send(form, asFile(), event.submitter.value);
    if (verdict.version) texts.latest = sent;
    editor.markLine(editor.text() === sent ? verdict.error?.line : null);
  });
});
