// Users' text reaches the page through `textContent`, `title` and the canvas, never as markup.

/**
 * Appends a new element.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Element} parent
 * @param {Tag} tag
 */
function append(parent, tag, className = "", text = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent: text }));
}

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
const input = (id) => /** @type {HTMLInputElement} */ (byId(id));

const grouped = new Intl.NumberFormat("en").format;

/**
 * @param {number} count
 * @param {string} noun
 */
const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/**
 * Appends a new element of the drawing.
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function draw(parent, tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = text;
  return parent.appendChild(element);
}

/** @param {string} id */
const isPressed = (id) => byId(id).ariaPressed === "true";

/**
 * Scrolls `scroller` alone, where `scrollIntoView` would move a narrow page too.
 * @param {HTMLElement} scroller
 * @param {HTMLElement} item
 * @param {number} hidden The height at the top that something else covers.
 */
function scrollToShow(scroller, { offsetTop, offsetHeight }, hidden = 0) {
  scroller.scrollTop = Math.min(offsetTop - hidden, Math.max(scroller.scrollTop, offsetTop + offsetHeight - scroller.clientHeight));
}

/**
 * Shows `text` beside the pointer, or hides the tip if there is none.
 * @param {MouseEvent} event
 * @param {string} [text]
 */
function showTip({ clientX, clientY }, text) {
  const tip = byId("tip");
  tip.hidden = text === undefined;
  if (text === undefined) return;
  tip.textContent = text;
  tip.style.left = "0";
  tip.style.left = `${clamp(clientX + 12, 0, document.body.clientWidth - tip.offsetWidth)}px`;
  tip.style.top = `${Math.max(0, clientY - tip.offsetHeight - 10)}px`;
}

/**
 * Runs what `actions` has for a key. No other part of the page then sees the key.
 * @param {HTMLElement} element
 * @param {Record<string, () => unknown>} actions By the key's name, such as `Shift ArrowLeft`.
 */
function onKeys(element, actions) {
  element.addEventListener("keydown", (event) => {
    const isTyped = event.target instanceof HTMLInputElement && event.target !== element;
    const key = event.shiftKey && event.key.length > 1 ? `Shift ${event.key}` : event.key;
    if (isTyped || event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(actions, key)) return;
    event.preventDefault();
    event.stopPropagation();
    actions[key]();
  });
}

/**
 * Makes a toolbar one tab stop, in which the arrows move between the buttons.
 * @param {HTMLElement} toolbar
 */
function rove(toolbar) {
  const buttons = [...toolbar.querySelectorAll("button")];
  let at = 0;
  const mark = () => buttons.forEach((button, place) => (button.tabIndex = place === at ? 0 : -1));
  /** @param {number} by */
  const move = (by) => () => {
    at = (at + by + buttons.length) % buttons.length;
    mark();
    buttons[at].focus();
  };
  mark();
  onKeys(toolbar, { ArrowLeft: move(-1), ArrowUp: move(-1), ArrowRight: move(1), ArrowDown: move(1) });
  // After a click, the arrows still move through the steps.
  toolbar.onmousedown = (event) => event.preventDefault();
}

