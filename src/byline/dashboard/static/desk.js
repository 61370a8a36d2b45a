// Every page works without this file. It adds the copy buttons and refreshes in place.
const REFRESH_MS = 20_000;
const FOCUSABLE = "main a, main button, main summary";
let shown = document.querySelector("main").innerHTML;

function revealButtons() {
  for (const button of document.querySelectorAll("[data-copy]")) button.hidden = false;
}

document.addEventListener("click", async ({ target }) => {
  if (!target.matches("[data-copy]")) return;
  await navigator.clipboard.writeText(target.previousElementSibling.textContent);
  target.textContent = "Copied";
  setTimeout(() => (target.textContent = "Copy"), 1500);
});

function replaceMain(fresh) {
  const open = new Set([...document.querySelectorAll("details[open]")].map(({ id }) => id));
  const focused = [...document.querySelectorAll(FOCUSABLE)].indexOf(document.activeElement);
  shown = fresh.innerHTML;
  for (const details of fresh.querySelectorAll("details")) details.open = open.has(details.id);
  document.querySelector("main").replaceChildren(...fresh.childNodes);
  revealButtons();
  document.querySelectorAll(FOCUSABLE)[focused]?.focus({ preventScroll: true });
}

async function refresh() {
  if (document.hidden) return;
  const text = await fetch(location.href).then((response) => response.text(), () => "");
  const fresh = new DOMParser().parseFromString(text, "text/html").querySelector("main");
  document.querySelector("#stale").hidden = Boolean(fresh);
  const isBusy = document.activeElement.matches("input") || String(getSelection());
  if (fresh && !isBusy && fresh.innerHTML !== shown) replaceMain(fresh);
}

revealButtons();
setInterval(refresh, REFRESH_MS);
document.addEventListener("visibilitychange", refresh);
