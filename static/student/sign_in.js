// The page for joining and signing in.

import { root } from "../api.js";
import { busy } from "../forms.js";
import { join } from "./join.js";

const form = document.getElementById("sign-in");

// A slip's QR code puts the join code after the #, which browsers do not send and logs never see.
function takeCode() {
  const code = document.querySelector("input[name=code]");
  if (code && /^#(\w{4}-?){3}$/.test(location.hash)) {
    code.value = location.hash.slice(1);
    for (const link of document.querySelectorAll("a[hreflang]")) link.hash = location.hash;
    form?.elements.nickname.focus();
  }
}

takeCode();
addEventListener("hashchange", takeCode);

form?.addEventListener("submit", (event) => {
  event.preventDefault();
  const { nickname, code } = form.elements;
  busy(form, async () => {
    await join(nickname.value, code.value).catch((error) => {
      if (error.code.includes("nickname")) nickname.focus();
      throw error;
    });
    location.assign(root + form.dataset.next);
  });
});
