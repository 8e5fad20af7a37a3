// The states, as nested boxes.

/** The class that a kind of line gives to its state. */
const MARKS = new Map([["enter", "entered"], ["leave", "left"], ["refusal", "refused"]]);

class Boxes {
  /**
   * @param {Recording} recording
   * @param {(id: number) => void} onPick
   */
  constructor(recording, onPick) {
    const { states, arrows } = recording.data;
    this.recording = recording;
    /** @type {HTMLElement[]} */
    this.boxes = [];
    /** @type {HTMLElement[]} */
    const lists = [];
    /** @type {HTMLElement[]} */
    const insides = [];

    states.forEach(({ name, kind, parent }, id) => {
      const box = append(parent === undefined ? byId("boxes") : insides[parent], "div", `state ${kind}`);
      append(box, "button", "", name).onclick = () => onPick(id);
      lists[id] = append(box, "ul", "arrows");
      if (recording.children[id].length > 0) {
        box.classList.add("region");
        insides[id] = append(box, "div", "children");
      }
      this.boxes.push(box);
    });
    for (const { from, to, label } of arrows) {
      const item = append(lists[from], "li", "", `→ ${states[to].name}  ${label}`);
      this.pointFrom(item, to);
    }
  }

  /**
   * Outlines a state while the mouse is over `element`.
   * @param {HTMLElement} element
   * @param {number} id
   */
  pointFrom(element, id) {
    element.onmouseenter = () => this.boxes[id].classList.add("pointed");
    element.onmouseleave = () => this.boxes[id].classList.remove("pointed");
  }

  /**
   * @param {number} at
   * @param {Line[]} lines
   */
  show(at, lines) {
    this.boxes.forEach((box, id) => {
      box.classList.toggle("active", this.recording.isActive(id, at));
      box.classList.remove("pointed", ...MARKS.values());
    });
    for (const { kind, state } of lines) {
      const mark = MARKS.get(kind);
      if (mark && state !== undefined) this.boxes[state].classList.add(mark);
    }
    const entered = lines.findLast((line) => line.kind === "enter")?.state;
    if (entered !== undefined) this.boxes[entered].firstElementChild?.scrollIntoView({ block: "nearest" });
  }
}

