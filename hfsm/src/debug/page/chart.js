// The drawing. Rust has laid it out, so this only marks its parts and covers those that are folded.

class Chart {
  /**
   * @param {Recording} recording
   * @param {Controls} controls
   */
  constructor(recording, controls) {
    this.recording = recording;
    this.at = 0;
    const svg = /** @type {SVGSVGElement} */ (byId("chart").firstElementChild);
    this.camera = new Camera(byId("chart"), svg);
    /** @type {SVGGElement[]} */
    this.states = [...svg.querySelectorAll("[data-state]")];
    /** @type {SVGGElement[][]} The line and the label of each. A drawing that is too large has neither. */
    this.arrows = recording.data.arrows.map(() => []);
    /** @type {Map<string, Element[]>} What has each class. */
    this.marked = new Map([["active", this.states.filter((state) => state.classList.contains("active"))]]);
    /** @type {Map<number, boolean>} The regions that the user has folded or unfolded. */
    this.folds = new Map();
    /** @type {Map<number, {toggle: Element, cover: Element}>} */
    this.regions = new Map();
    /** @type {boolean[]} Whether each state lies in a folded region. */
    this.isAway = [];
    /** @type {Part} */
    this.selected = {};

    // The page has its own tips.
    for (const title of svg.querySelectorAll("title")) title.remove();
    for (const part of svg.querySelectorAll("[data-arrow]")) {
      this.arrows[Number(part.dataset.arrow)].push(part);
      const line = part.querySelector("path");
      if (line) draw(part, "path", { class: "reach", d: line.getAttribute("d") ?? "" });
    }
    this.states.forEach((state, id) => {
      Object.assign(state, { id: `state-${id}`, role: "treeitem", ariaLabel: recording.data.states[id].name });
      if (id > 0 && recording.children[id].length > 0) this.addFold(svg, id);
    });
    this.listen(controls);
  }

  /**
   * @param {SVGSVGElement} svg
   * @param {number} id
   */
  addFold(svg, id) {
    const { x, y, width, height } = this.boxOf(id);
    const top = Number(this.states[id].querySelector(".rule")?.getAttribute("d")?.match(/ ([\d.]+)h/)?.[1]);
    const cover = draw(svg, "g", { class: "cover", "data-state": id });
    draw(cover, "rect", { x: x + 2, y: top + 1, width: width - 4, height: y + height - top - 3, rx: 6 });
    draw(cover, "text", { x: x + width / 2, y: (top + y + height) / 2 }, counted(this.recording.children[id].length, "state"));
    const toggle = draw(svg, "g", { class: "toggle", "data-state": id, transform: `translate(${x + 1} ${y + 1})` });
    draw(toggle, "circle", { r: 7 });
    draw(toggle, "text", {}, "−");
    this.regions.set(id, { toggle, cover });
  }

  /** @param {Controls} controls */
  listen(controls) {
    const frame = byId("chart");
    /** @type {(event: Event) => Part} */
    const under = ({ target }) => {
      const { state, arrow } = /** @type {Element} */ (target).closest("[data-state], [data-arrow]")?.dataset ?? {};
      return state ? { state: Number(state) } : arrow ? { arrow: Number(arrow) } : {};
    };
    frame.onclick = (event) => {
      if (this.camera.hasDragged) return;
      if (/** @type {Element} */ (event.target).closest(".toggle")) this.toggleFold(under(event).state);
      else controls.visit(under(event));
    };
    frame.onpointerleave = frame.onpointermove = (event) => {
      const { state, arrow } = event.buttons === 0 ? under(event) : {};
      const { recording } = this;
      const takings = arrow !== undefined && recording.length > 0 ? `\n${recording.describeTakings(arrow)}` : "";
      const isOnName = state !== undefined && /** @type {Element} */ (event.target).matches(".name");
      showTip(event, arrow !== undefined ? recording.describeArrow(arrow) + takings : isOnName ? recording.data.states[state].name : undefined);
      this.point({ arrow });
    };
    /** @param {-1 | 1} by */
    const walk = (by) => () => {
      let state = (this.selected.state ?? -1) + by;
      while (this.isAway[state]) state += by;
      if (this.states[state]) controls.select({ state });
    };
    onKeys(frame, {
      ArrowUp: walk(-1), ArrowDown: walk(1),
      Enter: () => controls.visit(this.selected),
      " ": () => this.toggleFold(this.selected.state),
      "+": () => this.camera.zoom(1.25), "=": () => this.camera.zoom(1.25), "-": () => this.camera.zoom(0.8), 0: () => this.camera.fit(),
      w: () => this.camera.pan(0, -80), a: () => this.camera.pan(-80, 0), s: () => this.camera.pan(0, 80), d: () => this.camera.pan(80, 0),
    });
  }

  /**
   * @param {number} id
   * @returns {Box}
   */
  boxOf(id) {
    const { x, y, width, height } = /** @type {SVGRectElement} */ (this.states[id].querySelector("rect"));
    return { x: x.baseVal.value, y: y.baseVal.value, width: width.baseVal.value, height: height.baseVal.value };
  }

  /**
   * Gives a class to these elements, and takes it from those that had it.
   * @param {string} name
   * @param {Element[]} elements
   */
  mark(name, elements) {
    const kept = new Set(elements);
    for (const element of this.marked.get(name) ?? []) if (!kept.has(element)) element.classList.remove(name);
    for (const element of elements) element.classList.toggle(name, true);
    this.marked.set(name, elements);
  }

  /** @param {Part} part */
  elementsOf({ state, arrow }) {
    return arrow !== undefined ? this.arrows[arrow] : state !== undefined ? [this.states[state]] : [];
  }

  /** @param {Part} part */
  point(part) {
    this.mark("pointed", this.elementsOf(part));
  }

  /** @param {Part} part */
  select(part) {
    this.selected = part;
    this.mark("selected", this.elementsOf(part));
    byId("chart").setAttribute("aria-activedescendant", part.state === undefined ? "" : `state-${part.state}`);
    this.fold();
  }

  /**
   * Opens the regions round a part, and brings it into view.
   * @param {Part} part
   */
  reveal({ state, arrow }) {
    const { states, arrows } = this.recording.data;
    const ends = arrow !== undefined ? [arrows[arrow].from, arrows[arrow].to] : state !== undefined ? [state] : [];
    if (ends.length === 0) return;
    for (const id of this.folds.keys()) {
      if (ends.some((end) => this.recording.contains(id, states[end].parent))) this.folds.delete(id);
    }
    this.fold();
    const boxes = ends.map((end) => this.boxOf(end));
    const label = arrow === undefined ? undefined : this.arrows[arrow][1]?.getBBox();
    this.camera.reveal([around(label ? [...boxes, label] : boxes), label ?? boxes[0]]);
  }

  /** @param {number} at */
  show(at) {
    const { recording, states } = this;
    const { lines, taken } = recording.step(at);
    /** @param {string} wanted */
    const named = (wanted) => lines.flatMap(({ kind, state }) => (kind === wanted && state !== undefined ? [state] : []));
    const active = [...states.keys()].filter((id) => recording.isActive(id, at));
    const marks = { active, entered: named("enter"), left: named("leave"), refused: named("refusal") };
    this.at = at;
    for (const [name, ids] of Object.entries(marks)) this.mark(name, ids.map((id) => states[id]));
    this.mark("taken", taken.flatMap((arrow) => this.arrows[arrow]));
    this.fold();
    if (!isPressed("follow")) return;

    /** @param {number[]} ids */
    const leaves = (ids) => ids.filter((id) => recording.children[id].length === 0).map((id) => this.boxOf(id));
    const news = leaves([...marks.refused, ...marks.entered]);
    const lit = taken.flatMap((arrow) => this.arrows[arrow]).map((part) => part.getBBox()).filter(({ height }) => height > 0);
    // With nothing new to show, a view that has an active state stays.
    const least = [...news, ...lit.slice(-1), ...this.nearest(leaves(active))].slice(0, 1);
    const wishes = [[this.camera.whole], [...leaves(active), ...news, ...lit], [...news, ...lit], news, least];
    this.camera.reveal(wishes.filter((wish) => wish.length > 0).map(around));
  }

  /**
   * The one of `boxes` that is nearest to the middle of the view, if there are any.
   * @param {Box[]} boxes
   */
  nearest(boxes) {
    /** @param {Box} box */
    const distance = ({ x, y }) => Math.hypot(x - this.camera.x, y - this.camera.y);
    return boxes.sort((a, b) => distance(a) - distance(b)).slice(0, 1);
  }

  /** @param {number | undefined} id */
  toggleFold(id) {
    if (id === undefined || !this.regions.has(id)) return;
    this.folds.set(id, this.states[id].ariaExpanded === "true");
    this.fold();
  }

  fold() {
    const { recording, isAway } = this;
    const { states, arrows } = recording.data;
    const foldsInactive = isPressed("fold");
    const holder = this.selected.state === undefined ? undefined : states[this.selected.state].parent;
    /** @type {(number | undefined)[]} The outermost folded region that is or holds each state. */
    const foldOf = [];
    /** @type {Element[]} */
    const away = [];
    states.forEach(({ parent }, id) => {
      foldOf[id] = parent === undefined ? undefined : foldOf[parent];
      isAway[id] = foldOf[id] !== undefined;
      if (isAway[id]) away.push(this.states[id]);
      const { toggle, cover } = this.regions.get(id) ?? {};
      if (!toggle || !cover) return;
      const isFolded = this.folds.get(id) ?? (foldsInactive && !recording.isActive(id, this.at) && !recording.contains(id, holder));
      if (isAway[id]) away.push(toggle);
      if (isAway[id] || !isFolded) away.push(cover);
      else foldOf[id] = id;
      if (this.states[id].ariaExpanded === String(!isFolded)) return;
      this.states[id].ariaExpanded = String(!isFolded);
      /** @type {Element} */ (toggle.lastChild).textContent = isFolded ? "+" : "−";
    });
    arrows.forEach(({ from, to }, arrow) => {
      if ((isAway[from] || isAway[to]) && foldOf[from] === foldOf[to]) away.push(...this.arrows[arrow]);
    });
    this.mark("away", away);
  }
}

