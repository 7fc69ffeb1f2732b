// What the teacher's forms need beyond forms.js.

// A secret that is sent only once must stay on the page, so its form does not reload.
document.addEventListener("done", (event) => {
  const slot = event.target.querySelector("[data-reply]");
  if (!slot) return;
  event.preventDefault();
  slot.closest("[role=status]").hidden = false;
  slot.textContent = event.detail[slot.dataset.reply];
});

// Each game has its own parameter fields. Disabled ones are not sent.
const game = document.querySelector("select[name=game]");
function showParameters() {
  for (const fields of document.querySelectorAll("[data-game]")) {
    fields.hidden = fields.disabled = fields.dataset.game !== game.value;
  }
}
game?.addEventListener("change", showParameters);
window.addEventListener("pageshow", showParameters); // Going back restores the choice silently.

document.querySelector("[data-submits]")?.addEventListener("change", ({ target }) => target.form.submit());

document.querySelector("[data-print]")?.addEventListener("click", () => window.print());
