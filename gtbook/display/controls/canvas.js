// Shows one SVG picture, reports clicks on it, and steps through changes to its marks.
// Stepping needs no kernel, so this file also serves steppers that are saved as HTML.

const PLAY_MS = 900;
const LEAST_SCALE = 0.7; // A wider picture scrolls instead of shrinking further.

function add(parent, tag, properties = {}, label = "") {
  const element = Object.assign(parent.appendChild(document.createElement(tag)), properties);
  if (label) element.setAttribute("aria-label", label);
  return element;
}

// Even the same text, if it is written again, has to be laid out again.
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

// Change only what differs. The browser then has little to lay out and to paint again.
function update(old, wanted) {
  const children = [...old.childNodes], wantedChildren = [...wanted.childNodes];
  for (const extra of children.slice(wantedChildren.length)) extra.remove();
  wantedChildren.forEach((child, i) => {
    const present = children[i];
    if (!present) return old.append(child);
    if (present.isEqualNode(child)) return;
    if (!child.attributes || present.nodeName !== child.nodeName) return present.replaceWith(child);
    for (const name of present.getAttributeNames()) if (!child.hasAttribute(name)) present.removeAttribute(name);
    for (const { name, value, namespaceURI } of child.attributes) {
      if (present.getAttribute(name) !== value) present.setAttributeNS(namespaceURI, name, value);
    }
    update(present, child);
  });
}

function render({ model, el }) {
  const root = add(el, "div", { className: "gt-canvas", tabIndex: -1 });
  const bar = add(root, "div", { className: "gt-bar" });
  const transport = add(bar, "span", { className: "gt-transport" });
  const sentence = add(root, "div", { className: "gt-sentence" });
  sentence.setAttribute("aria-live", "polite");
  const asking = askingPanel(bar, root, () => { pause(); showStep(); }, () => jump(model.get("index") + 1));
  const panes = add(root, "div", { className: "gt-panes" });
  const view = add(panes, "div", { className: "gt-view", role: "group" });
  const table = add(root, "div", { className: "gt-table", innerHTML: model.get("table") });
  const showSource = sourcePanel(panes, goByLine);
  const button = (parent, textContent, onclick) => add(parent, "button", { textContent, onclick });

  let nodes = new Map(), shown = new Map(), zoom = null, timer = null, inFocus = 0, lastPick = null, measuring = 0;
  let restyled = null; // the picture whose nodes the steps restyle
  const last = () => model.get("steps").length - 1;

  function go(index, stop = -1) {
    model.set("stop", stop);
    model.set("index", Math.max(0, Math.min(last(), index)));
    model.save_changes();
  }

  function stopOnShow() {
    const { stops, stop_of_step } = model.get("lines"), index = model.get("index");
    return stops?.[model.get("stop")]?.[0] === index ? model.get("stop") : stop_of_step?.[index];
  }

  function goByLine(by) {
    const { stops } = model.get("lines"), index = model.get("index"), from = stopOnShow();
    pause();
    if (from < 0 && index > 0) return go(index + by); // past the lines that were kept
    const stop = from + by;
    if (stops[stop]) go(stops[stop][0], stop);
    else go(by < 0 ? 0 : index + 1);
  }

  function pause() {
    clearInterval(timer);
    timer = null;
    write(play, "Play");
  }

  function start() {
    if (model.get("index") >= last()) go(0);
    play.textContent = "Pause";
    timer = setInterval(() => {
      if (asking.holds()) return pause();
      go(model.get("index") + 1);
      if (model.get("index") >= last()) pause();
    }, PLAY_MS);
  }

  const jump = (index) => { pause(); go(index); };
  const play = button(transport, "Play", () => (timer ? pause() : start()));
  button(transport, "Back", () => jump(model.get("index") - 1));
  const advance = () => asking.holds() || jump(model.get("index") + 1);
  const forward = button(transport, "Forward", advance);
  const slider = add(transport, "input", { type: "range", min: 0 }, "Step");
  slider.oninput = () => jump(Number(slider.value));
  const counter = add(transport, "span", { className: "gt-counter" });
  const zoomButton = button(bar, "Fit", () => resize(zoom === "fit" ? "full" : "fit"));

  zoomButton.hidden = true;

  function resize(choice = zoom) {
    const svg = view.firstElementChild;
    if (!svg) return;
    zoom = choice;
    const natural = svg.viewBox.baseVal.width, least = { fit: 0, full: 1 }[zoom] ?? LEAST_SCALE;
    Object.assign(svg.style, { width: `${natural}px`, minWidth: `${natural * least}px` });
    write(zoomButton, zoom === "fit" ? "Full size" : "Fit");
    measure();
  }

  // To measure is to lay out the whole page, so it waits until the page is about to be drawn.
  function measure() {
    cancelAnimationFrame(measuring);
    measuring = requestAnimationFrame(() => {
      const natural = view.firstElementChild?.viewBox.baseVal.width ?? 0;
      zoomButton.hidden = !view.clientWidth || view.clientWidth > natural * 0.9;
      reveal();
    });
  }

  function paint(n, [look, value, note], now) {
    const node = nodes.get(n);
    for (const group of node.groups) group.setAttribute("class", now ? `${look} now` : look);
    node.spans.forEach((span, i) => write(span, (value ?? node.blank)[i]));
    write(node.note, note);
  }

  function showStep() {
    if (last() < 0) return;
    const steps = model.get("steps"), index = Math.max(0, Math.min(last(), model.get("index")));
    const frame = model.get("frames")[index];
    if (frame) {
      view.innerHTML = frame[0];
      view.setAttribute("aria-label", frame[1]);
    }
    const marks = new Map(), [words, now, , fact] = steps[index];
    for (let i = 0; i <= index; i++) for (const [n, mark] of steps[i][2]) marks.set(n, mark);
    for (const n of nodes.keys()) {
      const mark = marks.get(n) ?? ["", null, ""], key = JSON.stringify([mark, n === now]);
      if (shown.get(n) !== key) paint(n, mark, n === now);
      shown.set(n, key);
    }
    sentence.textContent = `${asking.replyAt(index)} ${(asking.isOn() && fact) || words}`.trim();
    view.classList.toggle("gt-asking", asking.isOn());
    if (last() > 0) asking.show(model.get("questions"), index, forward);
    write(counter, `${index} of ${last()}`);
    slider.value = index;
    showSource(model.get("lines"), stopOnShow(), index === 0);
    inFocus = now ?? 0;
    measure();
  }

  // Scroll a picture that does not fit to the node that is lit, or else to its root.
  function reveal() {
    const element = nodes.get(inFocus)?.groups[1].firstElementChild;
    if (!element || view.querySelector(":focus")) return;
    const at = element.getBoundingClientRect(), frame = view.getBoundingClientRect();
    if (at.left < frame.left || at.right > frame.right) {
      view.scrollLeft += at.left + at.width / 2 - frame.left - frame.width / 2;
    }
    if (at.top < frame.top || at.bottom > frame.bottom) {
      view.scrollTop += at.top - frame.top - frame.height / 2;
    }
  }

  function draw() {
    update(view, Object.assign(document.createElement("template"), { innerHTML: model.get("svg") }).content);
    nodes = new Map();
    shown = new Map();
    for (const group of view.querySelectorAll("[data-n]")) {
      const n = Number(group.dataset.n), spans = [...group.querySelectorAll(".value tspan")];
      nodes.set(n, {
        groups: [...(nodes.get(n)?.groups ?? []), group],
        spans,
        blank: spans.map((span) => span.textContent),
        note: group.querySelector(".note"),
      });
    }
  }

  function showPicture() {
    const hasFocus = view.contains(document.activeElement);
    if (hasFocus) lastPick = document.activeElement.dataset.pick ?? lastPick;
    const toRestyle = last() >= 0 && !model.get("frames").length ? model.get("svg") : null;
    const isNew = !toRestyle || toRestyle !== restyled; // New steps for the same tree need no new picture.
    if (isNew) draw();
    restyled = toRestyle;
    view.tabIndex = model.get("svg") ? 0 : -1; // The keys can then scroll a wide picture.
    view.setAttribute("aria-label", model.get("alt"));
    if (hasFocus) { // While there is nothing to pick, as when the machine thinks, the view holds it.
      const picks = [...view.querySelectorAll("[data-pick]")];
      (picks.find((pick) => pick.dataset.pick === lastPick) ?? picks[0] ?? view).focus({ preventScroll: true });
    }
    transport.hidden = last() < 1;
    sentence.hidden = last() < 1 && !model.get("steps")[0]?.[0];
    view.classList.toggle("gt-stepping", last() > 0);
    slider.max = last();
    pause();
    resize();
    inFocus = 0;
    if (isNew) asking.show({}, 0, forward);
    showStep();
  }

  function lightCell() {
    table.querySelector("[aria-current]")?.removeAttribute("aria-current");
    table.querySelectorAll("td")[model.get("cell")]?.setAttribute("aria-current", "true");
  }

  view.onclick = view.onkeydown = (event) => {
    const pick = event.target.closest("[data-pick]");
    if (!pick || (event.type === "keydown" && ![" ", "Enter"].includes(event.key))) return;
    event.preventDefault();
    if (!event.repeat) model.send({ pick: pick.dataset.pick });
  };

  root.onkeydown = (event) => {
    const across = { ArrowLeft: -1, ArrowRight: 1 }[event.key], down = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (last() < 1 || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.target.closest(".gt-code, .gt-stack") && event.shiftKey) return; // These then scroll.
    if (across > 0) advance();
    else if (across) jump(model.get("index") - 1);
    else if (down && model.get("lines").stops) goByLine(down);
    else return;
    event.preventDefault();
  };

  const watcher = new ResizeObserver(() => {
    measure();
    keepLabelled(el.closest(".gt-control"));
  });
  watcher.observe(root);
  watcher.observe(view);
  for (const name of ["svg", "steps"]) model.on(`change:${name}`, showPicture);
  for (const name of ["index", "stop", "lines", "questions"]) model.on(`change:${name}`, showStep);
  model.on("change:cell", lightCell);
  model.on("msg:custom", () => { pause(); start(); });
  showPicture();
  lightCell();
  return () => { pause(); watcher.disconnect(); };
}

export default { render };
