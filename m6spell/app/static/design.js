// Write's Design panel. The text is the only state: a menu changes its lines, and shows them.

import { partStart } from "./editor.js";
import { byId, parsed } from "./requests.js";

/** `send` asks for the text after a choice, and `retry` has the text tried again. */
export function designPanel(editor, send, retry) {
  const [panel, toggle, model] = [byId("design-menus"), byId("design-toggle"), editor.getModel()];
  const isOpen = () => toggle.ariaExpanded === "true";
  let queue = Promise.resolve();
  let waiting = 0;
  let guideline = "";
  let start = 0;

  async function choose(menu, value) {
    const version = model.getVersionId();
    const answer = await (await send({ menu, value, line: editor.getPosition().lineNumber }))?.json();
    if (answer && version !== model.getVersionId()) return choose(menu, value); // typing went on
    if (!answer || answer.text === model.getValue()) return;
    const view = editor.saveViewState();
    editor.pushUndoStop();
    editor.executeEdits("design", [{ range: model.getFullModelRange(), text: answer.text }]);
    editor.pushUndoStop();
    editor.restoreViewState(view);
    editor.setPosition({ lineNumber: answer.line, column: Infinity });
  }

  function inTurn(step) {
    waiting += 1;
    queue = queue.then(step).finally(() => --waiting || retry());
  }

  panel.onchange = ({ target: { name, value } }) => {
    if (name === "guideline") guideline = value;
    if (name) return inTurn(() => choose(name, value));
    inTurn(() => {
      editor.setPosition({ lineNumber: Number(value), column: Infinity });
      editor.revealLineInCenterIfOutsideViewport(Number(value));
    });
  };
  panel.onclick = ({ target }) => target.id === "design-ladder" && inTurn(() => choose("ladder", ""));
  toggle.onclick = () => {
    toggle.ariaExpanded = !isOpen();
    retry();
  };
  editor.onDidChangeCursorPosition(() => {
    const earlier = start;
    start = isOpen() ? partStart(editor) : 0;
    if (start !== earlier) retry();
  });

  function show(html) {
    if (waiting || html === undefined) return;
    const fresh = parsed(html ?? "<p class=lead>There is no spell here to design.</p>").body;
    if (!html || !byId("design-part")) return panel.replaceChildren(...fresh.childNodes);
    // A menu that was replaced would close under the hand that has just opened it.
    for (const part of fresh.querySelectorAll("[id]")) {
      const { value, disabled, hidden } = part;
      const shown = byId(part.id);
      const same = part.options ? part.textContent === shown.textContent && sameValues(part, shown) : part.isEqualNode(shown);
      if (!same) shown.replaceChildren(...part.childNodes);
      if (part.options && shown.value !== value) shown.value = value;
      Object.assign(shown, { disabled, hidden });
    }
  }

  return { asked: () => (isOpen() ? { design: 1, guideline } : {}), show };
}

const sameValues = (one, other) => [...one.options].every((each, at) => each.value === other.options[at]?.value);
