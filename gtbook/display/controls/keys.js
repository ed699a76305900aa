// A plain key that is pressed inside a control belongs to the control, not to JupyterLab, where
// "x" cuts the cell. Chords such as Ctrl+S and Shift+Enter still belong to JupyterLab.
// It matches its shortcuts on the focused element, so that element must carry the attribute.

globalThis.gtbookKeys ??= (event) => {
  if (!event.target.closest?.(".gt-control, .gt-canvas")) return;
  const isChord = event.ctrlKey || event.metaKey || event.altKey || (event.shiftKey && event.key === "Enter");
  event.target.toggleAttribute("data-lm-suppress-shortcuts", !isChord && event.key !== "Escape");
};
addEventListener("keydown", globalThis.gtbookKeys, true);
