// A ruler, and a lane for each region. Only lanes in sight are painted, and the work for each is
// bounded by its width, however long the recording is.

/** The fewest steps that zooming in leaves in view. */
const CLOSEST = 10;

/** @typedef {{region: number, row: HTMLElement, canvas: HTMLCanvasElement, stays: Stay[], ends: number[]}} Lane */

/** @param {string} name */
const themed = (name) => getComputedStyle(document.body).getPropertyValue(name);

/**
 * Clears a canvas, and gives it a pixel for each on the screen.
 * @param {HTMLCanvasElement} canvas
 */
function prepare(canvas) {
  const { clientWidth: width, clientHeight: height } = canvas;
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = "11px system-ui, sans-serif";
  return { pen, width, height };
}

class Timeline {
  /**
   * @param {Recording} recording
   * @param {Controls} controls
   */
  constructor(recording, controls) {
    this.recording = recording;
    this.at = 0;
    /** @type {number | undefined} */
    this.selected = undefined;
    /** The lanes keep their order while the pointer works among them. */
    this.isPointed = false;
    /** The first step in view, and how many are. */
    this.first = 0;
    this.span = recording.length;
    /** @type {Map<Element, Lane>} */
    this.lanes = new Map();
    /** @type {Set<Lane>} */
    this.inSight = new Set();

    const ruler = append(byId("lanes"), "div", "lane ruler");
    this.range = append(ruler, "span");
    this.ruler = append(ruler, "canvas");
    this.ruler.title = "Green: a change. Amber: an event or note. Red: a refusal, error or warning.";
    this.addLanes(0, 0);
    this.load(recording);

    const watcher = new IntersectionObserver((entries) => {
      for (const { target, isIntersecting } of entries) {
        const lane = /** @type {Lane} */ (this.lanes.get(target));
        if (isIntersecting) this.paintLane(lane);
        else lane.canvas.width = 0;
        this.inSight[isIntersecting ? "add" : "delete"](lane);
      }
    }, { root: byId("scroller"), rootMargin: "100px" });
    for (const row of this.lanes.keys()) watcher.observe(row);
    new ResizeObserver(() => this.paint()).observe(this.ruler);
    matchMedia("(prefers-color-scheme: dark)").onchange = () => this.paint();
    this.listen(controls);
  }

  /**
   * @param {number} region
   * @param {number} depth
   */
  addLanes(region, depth) {
    const { data, children } = this.recording;
    if (children[region].length === 0 && depth > 0) return;
    const row = append(byId("lanes"), "div", "lane");
    const label = append(row, "span", "", data.states[region].name);
    label.title = data.states[region].name;
    label.style.paddingLeft = `${Math.min(depth, 8) * 8}px`;
    this.lanes.set(row, { region, row, canvas: append(row, "canvas"), stays: [], ends: [] });
    for (const child of children[region]) this.addLanes(child, depth + 1);
  }

  /**
   * Takes a recording of the same states. A view of all the steps stays one.
   * @param {Recording} recording
   */
  load(recording) {
    const span = this.span === this.recording.length ? recording.length : Math.min(this.span, recording.length);
    this.recording = recording;
    for (const lane of this.lanes.values()) {
      // All the branches of an orthogonal region are active with it, so its lane shows itself.
      const shown = recording.data.states[lane.region].kind === "composite" ? recording.children[lane.region] : [lane.region];
      lane.stays = shown.flatMap((state) => recording.stays(state)).sort((a, b) => a.start - b.start || a.end - b.end);
      lane.ends = lane.stays.map((stay) => stay.end);
    }
    this.view(this.first, span);
  }

  /**
   * @param {Lane | undefined} lane
   * @param {number} at
   */
  stayIn(lane, at) {
    const stay = lane?.stays[countUpTo(lane.ends, at)];
    return stay && stay.start <= at ? stay : undefined;
  }

  /** @param {Controls} controls */
  listen(controls) {
    const lanes = byId("lanes");
    /** @param {MouseEvent} event */
    const under = ({ clientX }) => {
      const { left, width } = this.ruler.getBoundingClientRect();
      return this.first + clamp(Math.floor(((clientX - left) / width) * this.span), 0, this.span - 1);
    };
    /** @param {MouseEvent} event */
    const barUnder = (event) =>
      event.target instanceof HTMLCanvasElement ? this.stayIn(this.lanes.get(event.target.parentElement ?? lanes), under(event)) : undefined;
    lanes.onpointerdown = (event) => {
      if (event.button !== 0 || !(event.target instanceof HTMLCanvasElement)) return;
      const bar = barUnder(event);
      this.isPointed = true;
      lanes.setPointerCapture(event.pointerId);
      controls.goTo(under(event));
      if (bar) controls.select({ state: bar.state });
    };
    lanes.onpointermove = (event) => {
      if (lanes.hasPointerCapture(event.pointerId)) controls.goTo(under(event));
      const bar = barUnder(event);
      showTip(event, bar && `${this.recording.data.states[bar.state].name}\n${this.recording.describeStay(bar)}`);
      controls.point({ state: bar?.state });
    };
    lanes.onpointerup = () => (this.isPointed = false);
    lanes.onpointerleave = (event) => {
      showTip(event);
      controls.point({});
    };
    lanes.addEventListener("wheel", (event) => {
      if (event.ctrlKey || event.metaKey) this.zoom(event.deltaY < 0 ? 0.8 : 1.25, under(event));
      else if (Math.abs(event.deltaX) <= Math.abs(event.deltaY)) return;
      else this.view(this.first + Math.sign(event.deltaX) * Math.ceil(this.span / 20), this.span);
      event.preventDefault();
    }, { passive: false });

    /** @param {-1 | 1} by */
    const walk = (by) => () => {
      const bars = new Set([...this.lanes.values()].flatMap((lane) => this.stayIn(lane, this.at)?.state ?? []));
      const state = [...bars][[...bars].indexOf(this.selected ?? -1) + by];
      if (state !== undefined) controls.select({ state });
    };
    onKeys(byId("scroller"), { ArrowUp: walk(-1), ArrowDown: walk(1) });
  }

  /** @param {number} at */
  show(at) {
    this.at = at;
    if (at < this.first || at >= this.first + this.span) this.view(at - this.span / 2, this.span);
    const [scroller, lanes] = [byId("scroller"), [...this.lanes.values()]];
    const active = lanes.filter(({ region, row }) => row.classList.toggle("active", this.recording.isActive(region, at)));
    this.placeCursor();
    if (this.selected !== undefined) this.paint();
    if (this.isPointed) return;
    // Where the lanes do not all fit, the active ones go to the top.
    const raised = new Set(isPressed("follow") && scroller.scrollHeight > scroller.clientHeight ? active : []);
    for (const lane of lanes) lane.row.classList.toggle("raised", raised.has(lane));
    if (raised.size === 0) return;
    const last = active[active.length - 1].row;
    const changed = active.filter((lane) => this.stayIn(lane, at)?.start === at);
    scroller.scrollTop = Math.min(scroller.scrollTop, last.offsetTop + last.offsetHeight - scroller.clientHeight);
    for (const lane of changed.reverse()) this.revealLane(lane);
  }

  /** @param {Lane} lane */
  revealLane({ row }) {
    scrollToShow(byId("scroller"), row, this.ruler.offsetHeight + 2);
  }

  /** @param {Part} part */
  select({ state }) {
    this.selected = state;
    const parent = state === undefined ? undefined : this.recording.data.states[state].parent;
    const lane = [...this.lanes.values()].find(({ region }) => region === parent);
    if (lane && !this.isPointed) this.revealLane(lane);
    this.paint();
  }

  /** @param {number} factor How many times as many steps to show. */
  zoom(factor, around = this.at) {
    const span = Math.min(this.recording.length, Math.max(CLOSEST, Math.round(this.span * factor)));
    this.view(around + 0.5 - ((around + 0.5 - this.first) / this.span) * span, span);
  }

  /**
   * @param {number} first
   * @param {number} span
   */
  view(first, span) {
    this.first = clamp(Math.round(first), 0, this.recording.length - span);
    this.span = span;
    this.paint();
    this.placeCursor();
  }

  placeCursor() {
    const share = (this.at + 0.5 - this.first) / this.span;
    byId("cursor").hidden = share < 0 || share > 1;
    byId("cursor").style.setProperty("--at", String(share));
  }

  paint() {
    if (this.span === 0) return;
    const [from, to] = [this.first, this.first + this.span - 1].map((at) => grouped(this.recording.number(at)));
    this.range.textContent = `${from} – ${to}`;
    this.paintRuler();
    for (const lane of this.inSight) this.paintLane(lane);
  }

  paintRuler() {
    const { pen, width } = prepare(this.ruler);
    const { recording, first, span } = this;
    const [scale, offset] = [width / span, recording.number(first)];

    const least = Math.max(1, 90 / scale);
    const power = 10 ** Math.floor(Math.log10(least));
    const every = power * ([1, 2, 5].find((times) => times * power >= least) ?? 10);
    pen.fillStyle = themed("--faint");
    for (let number = Math.ceil(offset / every) * every; number < offset + span; number += every) {
      const x = Math.floor((number - offset + 0.5) * scale);
      pen.fillRect(x, 2, 1, 12);
      pen.fillText(grouped(number), x + 4, 12);
    }

    /** @type {[number[], string, number, number][]} */
    const rows = [[recording.events, "--event", 17, 5], [recording.changes, "--active", 23, 7], [recording.refusals, "--refusal", 15, 15]];
    for (const [steps, colour, top, height] of rows) {
      pen.fillStyle = themed(colour);
      for (let next = Math.max(0, countUpTo(steps, first) - 1); steps[next] < first + span; ) {
        const length = (recording.endOfRun(steps[next]) - steps[next]) * scale;
        const breadth = Math.max(colour === "--refusal" ? 6 : 2, length - 1);
        pen.fillRect((steps[next] - first) * scale + (length - breadth) / 2, top, breadth, height);
        // Of the marks within one pixel only the last can reach beyond it.
        next = Math.max(next + 1, countUpTo(steps, steps[next] + 1 / scale) - 1);
      }
    }
  }

  /** @param {Lane} lane */
  paintLane({ canvas, stays, ends }) {
    const { pen, width, height } = prepare(canvas);
    const [scale, lightness, ink] = [width / this.span, themed("--bar-lightness"), themed("--text")];
    const picked = themed("--picked");
    for (let x = 0; x < width; ) {
      const stay = stays[countUpTo(ends, this.first + (x + 0.001) / scale)];
      if (!stay) break;
      const left = Math.max(x, Math.floor((stay.start - this.first) * scale));
      x = Math.max(left + 1, Math.min(width, Math.ceil((stay.end - this.first) * scale)));
      pen.fillStyle = `hsl(${70 + 137.5 * stay.state} 50% ${lightness})`;
      pen.fillRect(left, 0, x - left - (x - left > 4 ? 1 : 0), height);
      if (stay.state === this.selected) {
        // Each of its stays is underlined, and the present one framed.
        pen.fillStyle = pen.strokeStyle = picked;
        pen.lineWidth = 2;
        pen.fillRect(left, height - 2, x - left, 2);
        if (stay.start <= this.at && this.at < stay.end) pen.strokeRect(left + 1, 1, x - left - 2, height - 2);
      }
      if (x - left < 24) continue;
      pen.save();
      pen.beginPath();
      pen.rect(left, 0, x - left - 3, height);
      pen.clip();
      pen.fillStyle = ink;
      pen.fillText(this.recording.data.states[stay.state].name, left + 4, 12.5);
      pen.restore();
    }
  }
}

