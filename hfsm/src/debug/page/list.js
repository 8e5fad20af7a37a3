// A list that is one tab stop. The focus stays on the list itself, so it outlives the items.

/** The items added at a time. A step that loops, or a state's stays, can be very many. */
const PAGE_OF_ITEMS = 200;

/** The last items, which always show. They tell how a step that loops has ended. */
const TAIL_OF_ITEMS = 10;

/**
 * @typedef {object} Item
 * @property {string} text
 * @property {string} [kind] Its class.
 * @property {string} [small] A second line.
 * @property {Part} [part] What it points at in the chart.
 * @property {() => void} [act] For a click, or Enter.
 * @property {Item[]} [inner] What a click puts in its place.
 */

class List {
  /**
   * @param {HTMLElement} element
   * @param {Controls} controls
   * @param {HTMLElement} keyboard What has the focus.
   */
  constructor(element, controls, keyboard = element) {
    this.element = element;
    this.controls = controls;
    this.keyboard = keyboard;
    /** @type {Item[]} */
    this.items = [];
    this.current = 0;
    onKeys(keyboard, {
      ArrowUp: () => this.moveTo(this.current - 1, true),
      ArrowDown: () => this.moveTo(this.current + 1, true),
      Enter: () => this.activate(this.current),
    });
    element.onpointerleave = keyboard.onblur = () => controls.point({});
  }

  /** @param {Item[]} items */
  show(items, current = 0) {
    const length = (Math.floor(current / PAGE_OF_ITEMS) + 1) * PAGE_OF_ITEMS;
    const inner = items.slice(length, -TAIL_OF_ITEMS);
    const more = { kind: "more", text: `Show more (${grouped(inner.length)} left)`, inner };
    this.items = inner.length > 0 ? [...items.slice(0, length), more, ...items.slice(-TAIL_OF_ITEMS)] : items;
    this.element.replaceChildren();
    this.items.forEach(({ text, kind = "", small, part, act, inner }, at) => {
      const row = append(this.element, "li", `${kind} ${act || inner ? "acts" : ""}`, text);
      Object.assign(row, { id: `${this.element.id}-${at}`, role: "option" });
      if (small) append(row, "small", "", small);
      // A click that ends the marking of text is no choice.
      row.onclick = () => getSelection()?.isCollapsed === false || this.activate(at);
      row.onpointerenter = () => this.controls.point(part ?? {});
    });
    this.moveTo(current, false);
  }

  /**
   * @param {number} at
   * @param {boolean} points
   */
  moveTo(at, points) {
    this.element.children[this.current]?.classList.remove("current");
    this.current = clamp(at, 0, this.items.length - 1);
    const row = /** @type {HTMLElement | undefined} */ (this.element.children[this.current]);
    this.keyboard.setAttribute("aria-activedescendant", row?.id ?? "");
    if (!row) return;
    row.classList.add("current");
    scrollToShow(this.element, row);
    if (points) this.controls.point(this.items[this.current].part ?? {});
  }

  /** @param {number} at */
  activate(at) {
    const { act, inner } = this.items[at] ?? {};
    this.moveTo(at, false);
    if (inner) this.show([...this.items.slice(0, at), ...inner, ...this.items.slice(at + 1)], at);
    act?.();
  }
}

