// Beside the editor: an imported spell as its book had it.

import { ask, byId, parsed } from "./requests.js";

async function draw() {
  const printed = byId("printed");
  if (!printed || printed.childElementCount) return;
  const html = await (await ask(printed.dataset.address))?.text();
  printed.replaceChildren(...parsed(html ?? "").body.children);
}

byId("show-original")?.addEventListener("click", ({ target }) => {
  const isShown = document.querySelector(".desk").classList.toggle("with-original");
  byId("original").hidden = !isShown;
  target.ariaExpanded = isShown;
  if (isShown) draw();
});
if (!byId("original").hidden) draw();
