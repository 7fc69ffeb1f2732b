// On a slow network a form can be sent before the module that handles it has run. Hold it until then.

{
  const hold = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
    held = () => event.target.requestSubmit(event.submitter);
  };
  let held;
  addEventListener("submit", hold, true);
  addEventListener("DOMContentLoaded", () => {
    removeEventListener("submit", hold, true);
    held?.();
  });
}
