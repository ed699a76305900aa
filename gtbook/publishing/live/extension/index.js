// What the live edition adds to JupyterLite's pages. It imports nothing, so it needs no bundler.
(() => {
  const config = JSON.parse(document.getElementById("jupyter-config-data").textContent);
  const { versions, stillClass, widgetType } = config.gtbook;

  const SAVE_EVERY = 2000; // milliseconds

  const addressOf = (path) => {
    const page = path.endsWith(".ipynb") ? "notebooks" : "edit";
    return `${config.baseUrl}${page}/index.html?${new URLSearchParams({ path })}`;
  };

  function notify(app, message, label = "Read more", address = `${config.baseUrl}../index.html`) {
    const commandId = "gtbook-live:open";
    if (!app.commands.hasCommand(commandId)) {
      app.commands.addCommand(commandId, { execute: (args) => void open(args.address) });
    }
    const options = { autoClose: false, actions: [{ label, commandId, args: { address } }] };
    app.restored.then(() => app.commands.execute("apputils:notify", { message, options }));
  }

  // As publishing/saving.py does on a server. A saved widget reopens as "model not found".
  function saveControlsAsStills({ serviceManager: { contents } }) {
    const save = contents.save.bind(contents);
    contents.save = (path, model) => {
      for (const { data } of model?.content?.cells?.flatMap((cell) => cell.outputs ?? []) ?? []) {
        if (String(data?.["text/html"]).includes(`class="${stillClass}"`)) delete data[widgetType];
      }
      return save(path, model);
    };
  }

  // A notebook may be open in two tabs. JupyterLab's own saving would then ask whether to overwrite
  // the other tab's work, in a dialog that the next Shift+Enter accepts. So we save in its place.
  function saveWithoutOverwriting(app) {
    const { contents } = app.serviceManager;
    const stored = (path) => contents.get(path, { content: false }).catch(() => null);
    const watched = new WeakSet();

    async function keepACopy({ path, model, contentsModel: { type } }) {
      let [copy, number, kept] = [path, 0, null];
      while (await stored(copy)) copy = path.replace(/(\.\w+)?$/, `-copy-${++number}$1`);
      // The reader may still be typing.
      while (kept !== model.toString()) {
        kept = model.toString();
        const [format, content] = type === "notebook" ? ["json", model.toJSON()] : ["text", kept];
        await contents.save(copy, { type, format, content });
      }
      const message = `This now shows newer work from another tab. What was here is in ${copy}.`;
      notify(app, message, "Open the copy", addressOf(copy));
    }

    // The tab that saved first keeps the name. The other shows that work, and loses none of its own.
    async function saveOrCatchUp(context, save) {
      const file = await stored(context.path);
      if (!file || file.last_modified === context.contentsModel.last_modified) {
        return context.model.dirty ? save() : undefined;
      }
      if (context.model.dirty) await keepACopy(context);
      await context.revert();
      context.model.dirty = false;
    }

    app.shell.currentChanged.connect(async () => {
      const context = app.shell.currentWidget?.context;
      if (!context || watched.has(context)) return;
      watched.add(context);
      await context.ready;
      const save = context.save.bind(context);
      const step = () => saveOrCatchUp(context, save);
      // Saves take turns within this tab, and among tabs too where the site is served over HTTPS.
      const inTurn = () => navigator.locks?.request(addressOf(context.path), step) ?? step();
      let last = Promise.resolve();
      context.save = () => (last = last.then(inTurn, inTurn));
      addEventListener("focus", () => context.save());
      while (!context.isDisposed) {
        await context.save().catch(console.error); // JupyterLab has told the reader already.
        await new Promise((wake) => setTimeout(wake, SAVE_EVERY));
      }
    });
  }

  // After File ▸ Rename, the page would take an address that only a Jupyter server can answer.
  function keepAnAddressThatReloads() {
    const pushState = history.pushState.bind(history);
    history.pushState = (state, title, url) => {
      const [, name] = String(url).match(/\/(?:notebooks|edit)\/(?!index\.html)([^/?]+)$/) ?? [];
      pushState(state, title, name ? addressOf(decodeURIComponent(name)) : url);
    };
  }

  // Nothing can interrupt this kernel, so the Stop button offers a restart.
  function restartOnStop({ commands }) {
    commands.commandExecuted.connect((_, { id }) => {
      if (id === "notebook:interrupt-kernel" || id === "kernelmenu:interrupt") {
        commands.execute("notebook:restart-kernel");
      }
    });
  }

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
  function followLinksDirectly({ commands }) {
    const execute = commands.execute.bind(commands);
    commands.execute = async (name, args) => {
      const isLink = name === "application:handle-local-link" && args.path.endsWith(".ipynb");
      if (!isLink) return execute(name, args);
      open(addressOf(args.path) + (args.id ?? ""));
    };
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

  const plugins = [
    saveControlsAsStills,
    saveWithoutOverwriting,
    keepAnAddressThatReloads,
    restartOnStop,
    letFingersUseMenus,
    followLinksDirectly,
    scrollToSection,
    tellOfNewerVersion,
    tellOnceWhereWorkLives,
  ].map((activate) => ({ id: `gtbook-live:${activate.name}`, autoStart: true, activate }));

  // This is how JupyterLite finds an extension.
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["gtbook-live"] = {
    init() {},
    get: async () => () => ({ __esModule: true, default: plugins }),
  };
})();
