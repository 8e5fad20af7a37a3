// A ruler, and a lane for each region. Only lanes in sight are painted, and the work for each is
// bounded by its width, however long the recording is.

/** The fewest steps that zooming in leaves in view. */
const CLOSEST = 10;

/** @typedef {{start: number, end: number, state: number, hue: number}} Stay */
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
   * @param {(at: number) => void} onScrub
   */
  constructor(recording, onScrub) {
    this.recording = recording;
    this.at = 0;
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
    this.ruler.title = "Green: a change. Amber: an event or note. Red: a refusal or warning.";
    this.addLanes(0, 0);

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
    this.listen(onScrub);
  }

  /**
   * @param {number} region
   * @param {number} depth
   */
  addLanes(region, depth) {
    const { data, children, flips, length } = this.recording;
    if (children[region].length === 0 && depth > 0) return;
    /** @type {Stay[]} */
    const stays = [];
    // All the branches of an orthogonal region are active with it, so its lane shows itself.
    const shown = data.states[region].kind === "composite" ? children[region] : [region];
    shown.forEach((state, place) => {
      for (let flip = 0; flip < flips[state].length; flip += 2) {
        const [start, end = length] = [Math.max(0, flips[state][flip]), flips[state][flip + 1]];
        stays.push({ start, end, state, hue: 210 + 137.5 * place + 25 * depth });
      }
    });
    stays.sort((a, b) => a.start - b.start || a.end - b.end);

    const row = append(byId("lanes"), "div", "lane");
    const label = append(row, "span", "", data.states[region].name);
    label.title = data.states[region].name;
    label.style.paddingLeft = `${Math.min(depth, 8) * 8}px`;
    this.lanes.set(row, { region, row, canvas: append(row, "canvas"), stays, ends: stays.map((stay) => stay.end) });
    for (const child of children[region]) this.addLanes(child, depth + 1);
  }

  /** @param {(at: number) => void} onScrub */
  listen(onScrub) {
    const lanes = byId("lanes");
    /** @param {MouseEvent} event */
    const under = ({ clientX }) => {
      const { left, width } = this.ruler.getBoundingClientRect();
      return this.first + clamp(Math.floor(((clientX - left) / width) * this.span), 0, this.span - 1);
    };
    lanes.onpointerdown = (event) => {
      if (event.button !== 0 || !(event.target instanceof HTMLCanvasElement)) return;
      lanes.setPointerCapture(event.pointerId);
      onScrub(under(event));
    };
    lanes.onpointermove = (event) => lanes.hasPointerCapture(event.pointerId) && onScrub(under(event));
    lanes.addEventListener("wheel", (event) => {
      if (event.ctrlKey || event.metaKey) this.zoom(event.deltaY < 0 ? 0.8 : 1.25, under(event));
      else if (Math.abs(event.deltaX) <= Math.abs(event.deltaY)) return;
      else this.view(this.first + Math.sign(event.deltaX) * Math.ceil(this.span / 20), this.span);
      event.preventDefault();
    }, { passive: false });
  }

  /** @param {number} at */
  show(at) {
    this.at = at;
    if (at < this.first || at >= this.first + this.span) this.view(at - this.span / 2, this.span);
    for (const { region, row } of this.lanes.values()) row.classList.toggle("active", this.recording.isActive(region, at));
    this.placeCursor();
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
    for (let x = 0; x < width; ) {
      const stay = stays[countUpTo(ends, this.first + (x + 0.001) / scale)];
      if (!stay) break;
      const left = Math.max(x, Math.floor((stay.start - this.first) * scale));
      x = Math.max(left + 1, Math.min(width, Math.ceil((stay.end - this.first) * scale)));
      pen.fillStyle = `hsl(${stay.hue} 55% ${lightness})`;
      pen.fillRect(left, 0, x - left - (x - left > 4 ? 1 : 0), height);
      if (x - left < 24) continue;
      pen.save();
      pen.beginPath();
      pen.rect(left, 0, x - left - 3, height);
      pen.clip();
      pen.fillStyle = ink;
      pen.fillText(this.recording.data.states[stay.state].name, left + 4, 13.5);
      pen.restore();
    }
  }
}

