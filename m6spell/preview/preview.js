// Follows the server's version of this page, and shows mistakes over the last good one.
(() => {
  const host = document.getElementById("m6spell-preview");
  const statusOf = (page) => JSON.parse(page.querySelector("#m6spell-preview script").textContent);
  const root = host.attachShadow({ mode: "open" });
  root.innerHTML = `
    <style>
      aside { position: fixed; z-index: 1000; right: 12px; padding: 8px 14px;
        bottom: calc(12px + var(--day-height, 0px));
        max-width: calc(100vw - 52px); border-radius: 8px; background: #23202b; color: #fff;
        font: 15px/1.4 system-ui, sans-serif; box-shadow: 0 2px 12px #0006; }
      aside.failed { background: #7d1d18; }
      nav { text-align: right; }
      a { margin-left: 12px; color: inherit; }
      a:first-child { margin-left: 0; }
      summary { font-weight: 600; cursor: pointer; }
      pre { max-height: 55vh; overflow: auto; font: 13px/1.4 ui-monospace, Consolas, monospace; }
      @media print { aside { display: none; } }
    </style>
    <aside aria-label="Preview">
      <details><summary role="status"></summary><pre></pre></details>
      <nav>
        <a href="/">Deck</a><a href="/book.html">Spellbook</a><a href="/cards.html">cards.html</a>
      </nav>
    </aside>`;

  let hadFailed = false;

  function show({ failed, summary, details }) {
    root.querySelector("aside").classList.toggle("failed", failed);
    root.querySelector("details").hidden = !summary;
    // It opens for a mistake and shuts when that is mended. Otherwise it stays as it was left.
    if (failed !== hadFailed) root.querySelector("details").open = hadFailed = failed;
    root.querySelector("summary").textContent =
      summary + (failed ? ". The page shows the last version that worked." : "");
    root.querySelector("pre").textContent = details;
  }

  const fetched = async (path) => (await fetch(path)).text();

  async function follow(status) {
    for (;;) {
      show(status);
      try {
        if ((await fetched(`/version?${status.version}`)) === status.version) continue;
        const page = new DOMParser().parseFromString(await fetched(location.pathname), "text/html");
        status = statusOf(page);
        page.getElementById(host.id).remove();
        if (!status.failed && !(await window.m6spell?.update(page))) {
          if (!hadFailed && root.querySelector("details").open) sessionStorage.m6spellOpen = 1;
          return location.reload();
        }
      } catch {
        status = { version: "", summary: "The preview has stopped", details: "Run m6spell serve." };
        status.failed = false;
        await new Promise((resume) => setTimeout(resume, 1000));
      }
    }
  }

  root.querySelector("details").open = "m6spellOpen" in sessionStorage;
  delete sessionStorage.m6spellOpen;
  follow(statusOf(document));
})();
