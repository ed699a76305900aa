// What all controls need in order to work from the keyboard, and with a screen reader.
// Every control loads this file, so the listeners are added only by the first.

const CONTROL = ".gt-control, .gt-canvas";

// A plain key that is pressed inside a control belongs to the control, not to JupyterLab, where
// "x" cuts the cell. Chords such as Ctrl+S and Shift+Enter still belong to JupyterLab.
// It matches its shortcuts on the focused element, so that element must carry the attribute.
function keepKeys(event) {
  const isChord = event.ctrlKey || event.metaKey || event.altKey || (event.shiftKey && event.key === "Enter");
  event.target.toggleAttribute("data-lm-suppress-shortcuts", !isChord && event.key !== "Escape");
  // A text box reports Enter before it reports its text, and the kernel needs the text first.
  if (event.key === "Enter" && event.target.type === "text") {
    event.target.dispatchEvent(new Event("change", { bubbles: true }));
  }
}

// A reader who picks one leaf after another goes on typing in the same box, so that keeps the keys.
function isTypingBeside(event) {
  const box = document.activeElement;
  return box.type === "text" && event.target.closest("[data-pick]")?.closest(".gt-control")?.contains(box);
}

function leaveFocus(event) {
  if (isTypingBeside(event)) event.preventDefault();
}

// A click on plain text would leave the keys with JupyterLab, so the nearest picture takes them.
function takeFocus(event) {
  const control = event.target.closest(CONTROL);
  if (control.contains(document.activeElement) || isTypingBeside(event) || event.target.closest("label")) return;
  (control.querySelector(".gt-canvas") ?? control).focus({ preventScroll: true });
}

// After a move, the same button stands for another move, which the reader has not yet seen.
function refuseSecondMove(event) {
  if (event.target.closest(".gt-waiting") || (event.detail > 1 && event.target.closest(".gt-moves, [data-pick]"))) {
    event.stopPropagation();
  }
}

if (!globalThis.gtbookListens) {
  globalThis.gtbookListens = true;
  const listeners = [["keydown", keepKeys], ["mousedown", leaveFocus], ["click", takeFocus], ["click", refuseSecondMove]];
  for (const [type, listener] of listeners) {
    addEventListener(type, (event) => event.target.closest?.(CONTROL) && listener(event), true);
  }
}

// ipywidgets gives its sliders no names, and has no way to mark a text as one to be read out.
function labelWidgets(control) {
  for (const status of control.querySelectorAll(".gt-status:not([role])")) status.role = "status";
  for (const handle of control.querySelectorAll(".noUi-handle:not([aria-label])")) {
    const slider = handle.closest(".widget-slider"), readout = slider.querySelector(".widget-readout");
    handle.ariaLabel = slider.querySelector(".widget-label").textContent;
    const tellValue = () => (handle.ariaValueText = readout.textContent);
    new MutationObserver(tellValue).observe(readout, { childList: true });
    tellValue();
  }
}

const labelled = new WeakSet();

function keepLabelled(control) {
  if (!control || labelled.has(control)) return;
  labelled.add(control);
  new MutationObserver(() => labelWidgets(control)).observe(control, { childList: true, subtree: true });
  labelWidgets(control);
}
