// Making the parts of the page that exist only with a script.

/** Strings among `children` become text, never markup. */
function made(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), className && { className });
  element.append(...children);
  return element;
}

function button(label, onClick) {
  return Object.assign(made("button", "", label), { type: "button", onclick: onClick });
}
