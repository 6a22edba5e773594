// Marks the tables that scroll sideways, since a phone shows no scroll bar.

function markOverflow(tables) {
  const hidden = tables.map((table) => table.scrollWidth - table.clientWidth);
  const passed = tables.map((table) => Math.abs(table.scrollLeft));
  tables.forEach((table, place) => {
    table.classList.toggle("scrolls", hidden[place] > 1);
    table.classList.toggle("at-end", hidden[place] - passed[place] <= 1);
  });
}

// A frame later, since a mark changes the size that is being watched. A table far out of sight has
// no size yet, and measuring it would lay it out.
const tableSizes = new ResizeObserver((changes) => {
  const laidOut = changes.filter(({ contentRect }) => contentRect.width);
  requestAnimationFrame(() => markOverflow(laidOut.map(({ target }) => target)));
});

function watchWideTables(main) {
  tableSizes.disconnect();
  for (const table of main.querySelectorAll(".tables")) tableSizes.observe(table);
  const onScroll = ({ target }) => target.matches(".tables") && markOverflow([target]);
  main.addEventListener("scroll", onScroll, { capture: true });
}
