// What one step did, and the data after it.

/** The kinds of line that explain nothing by themselves. */
const ROUTINE = ["call", "leave"];

/** The kinds that tell why. */
const CAUSES = ["request", "refusal", "report", "transition", "switch", "error"];

/**
 * Groups each stretch of routine lines. The call that made a request or refusal stays in sight.
 * @param {Item[]} items
 * @returns {Item[]}
 */
function foldCalls(items) {
  /** @type {Item[][]} */
  const groups = [];
  let isOpen = false;
  items.forEach((item, at) => {
    const isRoutine = ROUTINE.includes(item.kind ?? "") && !["request", "refusal", "report"].includes(items[at + 1]?.kind ?? "");
    const last = groups.at(-1);
    if (isRoutine && isOpen && last?.[0].kind === item.kind) last?.push(item);
    else groups.push([item]);
    isOpen = isRoutine;
  });
  /** @param {Item[]} inner */
  const summary = (inner) => ({ kind: "more", text: `▸ ${inner.length} calls: ${inner.slice(0, 3).map(({ text }) => text).join(", ")}`, inner });
  return groups.flatMap((group) => (group.length > 2 ? [summary(group)] : group));
}

class Details {
  /** @param {Controls} controls */
  constructor(controls) {
    this.controls = controls;
    this.lines = new List(byId("lines"), controls);
    this.values = new List(byId("values"), controls);
  }

  /**
   * @param {Recording} recording
   * @param {number} at
   */
  show(recording, at) {
    const { lines, omitted } = recording.step(at);
    /** @param {string[]} kinds */
    const has = (kinds) => lines.some(({ kind }) => kinds.includes(kind));
    let items = lines.filter(({ kind }) => kind !== "data").map((line) => this.itemOf(line));
    if (has(CAUSES) && isPressed("fold-calls")) items = foldCalls(items);
    if (omitted > 0) items.push({ kind: "warning", text: `The recorder had no room for ${counted(omitted, "more record")}.` });
    if (has(["begin"]) && !has(["end", "warning"])) items.push({ kind: "warning", text: "This call did not return." });

    byId("step-title").textContent = `Step ${grouped(recording.number(at))}`;
    this.showData(recording, at);
    // In a long step, the cause matters more than the callbacks before it.
    const cause = items.findIndex(({ kind = "" }) => CAUSES.includes(kind));
    byId("lines").scrollTop = 0;
    this.lines.show(items, cause < PAGE_OF_ITEMS ? Math.max(0, cause) : 0);
  }

  /**
   * @param {Line} line
   * @returns {Item}
   */
  itemOf({ kind, text, value, place, state, arrow }) {
    const part = arrow === undefined ? { state } : { arrow };
    const act = state === undefined ? undefined : () => this.controls.select(part);
    return { kind, text: value ? `${text}: ${value}` : text, small: place, part, act };
  }

  /**
   * A click on an item goes to its next change.
   * @param {Recording} recording
   * @param {number} at
   */
  showData(recording, at) {
    const items = [...recording.values].flatMap(([name, { steps, values }]) => {
      const last = countUpTo(steps, at) - 1;
      if (last < 0) return [];
      const hasChanged = steps[last] === at && last > 0;
      const act = () => this.controls.goTo(steps[last + 1] ?? steps[0]);
      return [{ kind: hasChanged ? "changed" : "data", text: `${name} = ${values[last]}`, small: hasChanged ? `was ${values[last - 1]}` : undefined, act }];
    });
    byId("data-section").hidden = recording.values.size === 0;
    const changed = items.findIndex(({ kind }) => kind === "changed");
    this.values.show(items, changed < 0 || document.activeElement === byId("values") ? this.values.current : changed);
  }
}

