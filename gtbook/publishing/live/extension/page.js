// Finding one's way, on any screen.

// A menu chooses the item that the pointer has moved to, and a finger arrives without moving.
function letFingersUseMenus() {
  const onTouch = (type, react) => {
    const isOurs = (event) => event.pointerType === "touch" && event.target.closest?.(".lm-Menu");
    addEventListener(type, (event) => isOurs(event) && react(event), { capture: true });
  };
  onTouch("pointerdown", (event) => {
    event.target.dispatchEvent(new PointerEvent("pointermove", event));
    // Otherwise the tap goes on to click what lay under the menu.
    event.target.addEventListener("touchend", (end) => end.preventDefault(), { once: true });
  });
  onTouch("pointerleave", (event) => event.stopPropagation()); // It would close a submenu.
}

// JupyterLite would go by way of its list of files, and forget the section on the way.
function followLinksDirectly(app) {
  intercept(app, (name, args) => {
    const isLink = name === "application:handle-local-link" && args.path.endsWith(".ipynb");
    return isLink ? () => void open(addressOf(args.path) + (args.id ?? "")) : null;
  });
}

// The site keeps its theme under "mode". A choice in JupyterLite's own menu lasts until that changes.
function followTheSitesTheme(app) {
  const mode = localStorage.getItem("mode"), key = `gtbook-theme ${config.baseUrl}`;
  const isDark = mode === "dark" || (mode !== "light" && matchMedia("(prefers-color-scheme: dark)").matches);
  const theme = isDark ? "JupyterLab Dark" : "JupyterLab Light";
  if ((localStorage.getItem(key) ?? "JupyterLab Light") === theme) return;
  localStorage.setItem(key, theme);
  app.restored.then(() => app.commands.execute("apputils:change-theme", { theme }));
}

// On a phone, the badges for a notebook's trust and for its kernel would push the menus out of reach.
function makeRoomForTheMenus() {
  const badges = "#menu-panel :is(.jp-NotebookTrustedStatus, .jp-NotebookKernelStatus)";
  const rule = `@media (max-width: 520px) { ${badges} { display: none; } }`;
  document.head.append(Object.assign(document.createElement("style"), { textContent: rule }));
}

// Cells grow as they are drawn, so the heading is held in view until the reader takes over.
function scrollToSection({ shell }) {
  if (!location.hash) return;
  const heading = `[data-jupyter-id="${CSS.escape(decodeURIComponent(location.hash.slice(1)))}"]`;
  const hold = new ResizeObserver(() => document.querySelector(heading)?.scrollIntoView());
  shell.currentChanged.connect(() => hold.observe(shell.currentWidget.content.viewportNode));
  for (const type of ["pointerdown", "wheel", "keydown"]) {
    addEventListener(type, () => hold.disconnect(), { capture: true, once: true });
  }
}

function tellOfNewerVersion(app) {
  app.shell.currentChanged.connect(async () => {
    const context = app.shell.currentWidget?.context;
    if (!context) return;
    await context.ready;
    const [mine, latest] = [context.model.metadata?.gtbook_version, versions[context.path]];
    if (mine && latest && mine !== latest) {
      notify(app, "This is your own copy. There is a newer version: rename yours to get it.");
    }
  });
}

function tellOnceWhereWorkLives(app) {
  const key = `gtbook-welcomed ${config.baseUrl}`;
  if (localStorage.getItem(key)) return;
  localStorage.setItem(key, "yes");
  notify(app, "Your work is saved in this browser only. File ▸ Download keeps a copy.");
}
