// Which part of the drawing is in view.

/** @typedef {{x: number, y: number, width: number, height: number}} Box In the drawing's units. */

/** The smallest scale that the view takes by itself: below it, labels are hard to read. */
const LEGIBLE = 0.7;

/**
 * @param {Box[]} boxes
 * @returns {Box}
 */
const around = (boxes) =>
  boxes.reduce((a, b) => {
    const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
    return { x, y, width: Math.max(a.x + a.width, b.x + b.width) - x, height: Math.max(a.y + a.height, b.y + b.height) - y };
  });

class Camera {
  /**
   * @param {HTMLElement} frame
   * @param {SVGSVGElement} svg
   */
  constructor(frame, svg) {
    this.svg = svg;
    const { width, height } = svg.viewBox.baseVal;
    this.whole = { x: 0, y: 0, width, height };
    /** The point in the middle of the view. */
    this.x = width / 2;
    this.y = height / 2;
    this.scale = clamp(this.scaleFor(this.whole), LEGIBLE, 1.25);
    /** Whether the pointer has moved the view since it was pressed. */
    this.hasDragged = false;
    this.isHeld = false;
    new ResizeObserver(() => this.apply()).observe(frame);
    this.listen(frame);
  }

  /** @param {HTMLElement} frame */
  listen(frame) {
    /** @type {PointerEvent | undefined} */
    let last;
    frame.addEventListener("pointerdown", (event) => ([last, this.hasDragged] = [event, false]));
    frame.addEventListener("pointermove", (event) => {
      if (event.buttons !== 1 || event.pointerId !== last?.pointerId) return;
      const [right, down] = [last.clientX - event.clientX, last.clientY - event.clientY];
      if (!this.hasDragged && Math.hypot(right, down) < 4) return;
      frame.setPointerCapture(event.pointerId);
      [last, this.hasDragged] = [event, true];
      this.pan(right, down);
    });
    frame.addEventListener("pointerup", () => (last = undefined));
    frame.addEventListener("wheel", (event) => {
      event.preventDefault();
      const { left, top, width, height } = this.svg.getBoundingClientRect();
      if (!event.ctrlKey && !event.metaKey) return this.pan(event.deltaX, event.deltaY);
      this.zoom(2 ** clamp(-event.deltaY / 100, -0.3, 0.3), event.clientX - left - width / 2, event.clientY - top - height / 2);
    }, { passive: false });
  }

  /** @param {Box} box */
  scaleFor({ width, height }) {
    return Math.min(this.svg.clientWidth / width, this.svg.clientHeight / height);
  }

  /**
   * @param {number} right In pixels of the screen.
   * @param {number} down
   */
  pan(right, down) {
    this.x += right / this.scale;
    this.y += down / this.scale;
    this.apply();
  }

  /**
   * The point that lies so many pixels `right` and `down` from the middle stays where it is.
   * @param {number} factor
   */
  zoom(factor, right = 0, down = 0) {
    const scale = clamp(this.scale * factor, Math.min(0.5, this.scaleFor(this.whole)), 4);
    const growth = scale / this.scale - 1;
    this.scale = scale;
    this.pan(right * growth, down * growth);
  }

  fit() {
    [this.x, this.y, this.scale] = [this.whole.width / 2, this.whole.height / 2, Math.min(2, this.scaleFor(this.whole))];
    this.apply();
  }

  /**
   * Moves as little as it can to show the first of `boxes` that fits, or else the top left of the last.
   * @param {Box[]} boxes
   */
  reveal(boxes) {
    const box = boxes.find((box) => this.scaleFor(box) >= this.scale) ?? boxes.at(-1);
    if (!box || this.isHeld) return;
    /** @type {(middle: number, half: number, start: number, length: number, end: number) => number} */
    const along = (middle, half, start, length, end) => {
      if (start >= middle - half && start + length <= middle + half) return middle;
      const margin = clamp(half - length / 2, 10, 80);
      return 2 * half >= end ? end / 2 : clamp(Math.min(start - margin + half, Math.max(middle, start + length + margin - half)), half, end - half);
    };
    this.x = along(this.x, this.svg.clientWidth / this.scale / 2, box.x, box.width, this.whole.width);
    this.y = along(this.y, this.svg.clientHeight / this.scale / 2, box.y, box.height, this.whole.height);
    this.apply();
  }

  /**
   * Keeps `job` from moving the view.
   * @param {() => void} job
   */
  hold(job) {
    this.isHeld = true;
    job();
    this.isHeld = false;
  }

  apply() {
    const [width, height] = [this.svg.clientWidth / this.scale, this.svg.clientHeight / this.scale];
    [this.x, this.y] = [clamp(this.x, 0, this.whole.width), clamp(this.y, 0, this.whole.height)];
    const view = `${this.x - width / 2} ${this.y - height / 2} ${width} ${height}`;
    // Even an equal value would have the whole drawing laid out and painted again.
    if (view !== this.svg.getAttribute("viewBox")) this.svg.setAttribute("viewBox", view);
  }
}

