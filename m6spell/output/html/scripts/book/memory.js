// What a player chose, kept in their browser if it allows that, and the theme.

function recalled(key, storage = "localStorage") {
  try {
    return JSON.parse(window[storage].getItem(`m6spell ${key}`));
  } catch {
    return null;
  }
}

function remember(key, value, storage = "localStorage") {
  try {
    window[storage].setItem(`m6spell ${key}`, JSON.stringify(value));
  } catch {
    // The choice then lasts until the page is closed.
  }
}

/** By the book and not its address, since a file that is moved or sent again is the same book. */
const keyInBook = (name, book) => `${name} ${book}`;

// Before the first paint, so that the other theme never flashes.
if (recalled("theme")) root.dataset.theme = recalled("theme");

function watchTheme(button) {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);
  const show = () => button.setAttribute("aria-pressed", isDark());
  button.addEventListener("click", () => {
    root.dataset.theme = isDark() ? "light" : "dark";
    remember("theme", root.dataset.theme);
    show();
  });
  system.addEventListener("change", show);
  show();
}
