// Not a module, so that it runs before the first paint.
document.documentElement.dataset.theme =
  localStorage.getItem("m6spell theme") ??
  (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
