// What a lab needs of the browser's keyboard. It holds no maths and knows no lab.

// Shift+Enter, Ctrl+S and the like keep their meaning inside a lab.
const isForNotebook = (event) =>
  event.ctrlKey || event.metaKey || event.altKey || event.key === "Escape" ||
  (event.shiftKey && event.key === "Enter");

const isReadout = (target) => target.matches(".widget-readout");

// A slider shows a typeset minus that it cannot read back, and it stops reading at a decimal comma.
function makeReadable(readout) {
  readout.textContent = readout.textContent.replace("−", "-").replace(",", ".");
}

// A slider reads its number only on Enter, and would go on showing one that was typed and left.
function pressEnter(readout) {
  readout.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", keyCode: 13, bubbles: true }));
}

function render({ el }) {
  const closing = new AbortController();
  // `el` may not be in the page yet, so the body listens. The notebook listens further out.
  const on = (type, capture, action) =>
    document.body.addEventListener(
      type,
      (event) => el.closest(".nn-lab")?.contains(event.target) && action(event),
      { capture, signal: closing.signal },
    );

  on("keydown", false, (event) => isForNotebook(event) || event.stopPropagation());
  const edited = new Set();
  on("input", true, ({ target }) => isReadout(target) && edited.add(target));
  on("keydown", true, ({ key, target }) => {
    if (key === "Enter" && edited.delete(target)) makeReadable(target);
  });
  on("focusout", true, ({ target }) => edited.has(target) && pressEnter(target));
  return () => closing.abort();
}

export default { render };
