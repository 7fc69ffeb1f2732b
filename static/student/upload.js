// The front page's form.

import { busy } from "../forms.js";
import { onDrop, send } from "./send.js";

const form = document.getElementById("upload");
const chooser = form.elements.file;

form.addEventListener("submit", (event) => {
  event.preventDefault();
  busy(form, async () => {
    await send(form, chooser.files[0], "submissions");
    chooser.value = ""; // A browser will not read a chosen file again once it has been edited.
  });
});

onDrop(form, (file) => {
  const dropped = new DataTransfer();
  dropped.items.add(file);
  chooser.files = dropped.files;
});
