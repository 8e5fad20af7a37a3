// Measures what the browser has rendered. Each function runs inside the page.

/** Everything in the drawing that covers, crosses or misses what it should not. */
export function faultsOfDrawing() {
  const { arrows, states } = JSON.parse(document.getElementById("data").textContent);
  const [svg, faults] = [document.querySelector("#chart > svg"), []];
  // Fonts are hinted at the size at which they are shown.
  svg.setAttribute("viewBox", `0 0 ${svg.clientWidth} ${svg.clientHeight}`);
  const find = (selector) => [...svg.querySelectorAll(selector)].map((element) => ({ element, box: element.getBBox(), name: element.parentNode.textContent }));
  const grown = ({ x, y, width, height }, by) => ({ x: x - by, y: y - by, width: width + 2 * by, height: height + 2 * by });
  const meet = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
  const holds = (a, b) => a.x <= b.x && a.y <= b.y && b.x + b.width <= a.x + a.width && b.y + b.height <= a.y + a.height;

  const [boxes, labels] = [find(".state > rect"), find(".label > rect")];
  const solid = [...find(".leaf > rect"), ...labels, ...find(".region > text").map((it) => ({ ...it, box: grown(it.box, -2) }))];
  solid.forEach((a, at) => solid.slice(0, at).forEach((b) => meet(a.box, b.box) && faults.push(`${a.name} covers ${b.name}`)));
  for (const { element, box, name } of find(":is(.state, .label) > text")) {
    if (!holds(element.parentNode.querySelector("rect").getBBox(), grown(box, -1))) faults.push(`${name} leaves its box`);
  }
  const isAbove = (outer, inner) => inner !== undefined && (inner === outer || isAbove(outer, states[inner].parent));
  boxes.forEach((a, id) => boxes.slice(0, id).forEach((b, other) => {
    if (isAbove(other, id) ? !holds(b.box, a.box) : meet(a.box, b.box)) faults.push(`${a.name} is misplaced by ${b.name}`);
  }));

  arrows.forEach(({ from, to, label }, arrow) => {
    const [line, head] = svg.querySelectorAll(`.arrow[data-arrow="${arrow}"] path`);
    const pairs = (path) => [...path.getAttribute("d").matchAll(/(-?[\d.]+) (-?[\d.]+)/g)].map(([, x, y]) => ({ x: +x, y: +y, width: 0, height: 0 }));
    const points = [...pairs(line), pairs(head)[0]];
    const stretches = points.slice(1).map(({ x, y }, at) => {
      const last = points[at];
      return { x: Math.min(x, last.x), y: Math.min(y, last.y), width: Math.abs(x - last.x), height: Math.abs(y - last.y) };
    });
    const [name, crosses] = [`${states[from].name} → ${states[to].name} (${label})`, (box) => stretches.some((stretch) => meet(stretch, box))];
    const own = labels.find(({ element }) => element.parentNode.dataset.arrow === String(arrow));
    if (!holds(boxes[from].box, points[0]) || !holds(boxes[to].box, points.at(-1))) faults.push(`${name} misses an end`);
    if (label && !crosses(own.box)) faults.push(`${name} misses its label`);
    const strangers = boxes.filter((_, id) => !isAbove(id, from) && !isAbove(id, to));
    for (const other of [...solid, ...strangers]) if (other !== own && crosses(other.box)) faults.push(`${name} crosses ${other.name}`);
  });
  return faults;
}

/** The texts whose contrast with their ground is below 4.5, by the formula of WCAG. */
export function faintTexts() {
  const channels = (colour) => colour.match(/[\d.]+/g).map(Number);
  const linear = (value) => (value <= 10.3 ? value / 3294.6 : ((value / 255 + 0.055) / 1.055) ** 2.4);
  const luminance = ([red, green, blue]) => 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue) + 0.05;
  const isFaint = (a, b) => Math.max(luminance(a) / luminance(b), luminance(b) / luminance(a)) < 4.5;
  const ground = (element) => {
    const colour = channels(getComputedStyle(element).backgroundColor);
    return colour[3] === 0 ? ground(element.parentElement) : colour;
  };

  const hasText = (element) => [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
  const shown = [...document.querySelectorAll("body *")].filter((element) => hasText(element) && element.checkVisibility());
  const faint = shown.filter((element) =>
    element instanceof SVGElement
      ? isFaint(...[element, element.parentNode.querySelector("rect, circle")].map((it) => channels(getComputedStyle(it).fill)))
      : isFaint(channels(getComputedStyle(element).color), ground(element))).map((element) => element.textContent);

  // The names on the bars are painted, so each bar's colour is read from its top edge.
  const ink = channels(getComputedStyle(document.body).color);
  for (const canvas of document.querySelectorAll(".lane:not(.ruler) canvas")) {
    const { data } = canvas.width > 0 ? canvas.getContext("2d").getImageData(0, 2, canvas.width, 1) : { data: [] };
    for (let x = 0; x + 12 < data.length; x += 4) {
      const isWide = data[x + 3] === 255 && [0, 1, 2].every((at) => data[x + at] === data[x + 12 + at]);
      if (isWide && isFaint(ink, data.slice(x, x + 3))) faint.push(`a bar of ${canvas.previousSibling.textContent}`);
    }
  }
  return [...new Set(faint)];
}
