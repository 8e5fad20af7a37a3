// The recording, and the questions that the views ask of it. Steps are counted from 0 here.

/** @typedef {{name: string, kind: string, parent?: number}} State */
/** @typedef {{from: number, to: number, label: string}} Arrow */
/** @typedef {{kind: string, text: string, value?: string, place?: string, state?: number, arrow?: number}} Line */
/** @typedef {{lines: number[], flipped: number[], taken: number[], omitted: number}} Step */
/**
 * @typedef {object} Data What `data.rs` writes. A state, an arrow, a line or a step is named by its index.
 * @property {string} name
 * @property {State[]} states Parents come before their children.
 * @property {[parent: number, state: number][]} initials Where each composite starts, which may be far below it.
 * @property {Arrow[]} arrows
 * @property {Line[]} lines Each distinct line. One of the kind `data` has a name and its new value.
 * @property {Step[]} steps Each distinct step. `flipped` became active or inactive in it.
 * @property {[step: number, count: number][]} runs The steps in order. Only one that moves nothing repeats.
 * @property {number[]} activeAtStart
 * @property {Record<string, string>} dataAtStart
 * @property {number} dropped The steps before the first that is here.
 */
/** @typedef {{state: number, start: number, end: number}} Stay The state is active after each step from `start` until before `end`. */
/** @typedef {{state?: number, arrow?: number}} Part Something in the chart: one of the two, or neither. */

/**
 * How many of the sorted `values` are at most `limit`.
 * @param {number[]} values
 * @param {number} limit
 */
function countUpTo(values, limit) {
  let [low, high] = [0, values.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (values[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

class Recording {
  /** @param {Data} data */
  constructor(data) {
    this.data = data;
    this.length = 0;
    /** @type {number[]} The first step of each run. */
    this.starts = [];
    /** @type {number[][]} For each state, the steps at which its stays start. -1 is before the first step. */
    this.entries = data.states.map(() => []);
    /** @type {number[][]} And those at which they end. */
    this.exits = data.states.map(() => []);
    /** @type {number[][]} For each arrow, the steps that take it. */
    this.takings = data.arrows.map(() => []);
    /** @type {Map<string, {steps: number[], values: string[]}>} Each change of each item of data. */
    this.values = new Map(Object.entries(data.dataAtStart).map(([name, value]) => [name, { steps: [-1], values: [value] }]));
    /** @type {number[][]} */
    this.children = data.states.map(() => []);

    data.states.forEach(({ parent }, id) => parent === undefined || this.children[parent].push(id));
    for (const id of data.activeAtStart) this.entries[id].push(-1);
    for (const [step, count] of data.runs) {
      this.follow(data.steps[step], this.length);
      this.starts.push(this.length);
      this.length += count;
    }
    this.changes = this.runsWith(["switch"]);
    this.refusals = this.runsWith(["refusal", "warning", "error"]);
    this.events = this.runsWith(["event", "note"]);
  }

  /**
   * @param {Step} step
   * @param {number} at
   */
  follow({ lines, flipped, taken }, at) {
    const [touched, flips] = [new Set(flipped), new Set(flipped)];
    for (const line of lines) {
      const { kind, text, value = "", state } = this.data.lines[line];
      if (state !== undefined && (kind === "enter" || kind === "switch")) touched.add(state);
      if (kind !== "data") continue;
      const changes = this.values.get(text) ?? { steps: [], values: [] };
      this.values.set(text, changes);
      changes.steps.push(at);
      changes.values.push(value);
    }
    for (const id of touched) {
      // One that has not flipped has left and come back, or has come and gone.
      const [wasActive, hasFlipped] = [this.entries[id].length > this.exits[id].length, flips.has(id)];
      if (wasActive || !hasFlipped) this.exits[id].push(at);
      if (!wasActive || !hasFlipped) this.entries[id].push(at);
    }
    for (const arrow of taken) this.takings[arrow].push(at);
  }

  /**
   * Whether the state is active after the step.
   * @param {number} id
   * @param {number} at
   */
  isActive(id, at) {
    return countUpTo(this.entries[id], at) > countUpTo(this.exits[id], at);
  }

  /**
   * Whether `inner` is `outer` or lies below it.
   * @param {number} outer
   * @param {number | undefined} inner
   */
  contains(outer, inner) {
    while (inner !== undefined && inner > outer) inner = this.data.states[inner].parent;
    return inner === outer;
  }

  /**
   * @param {number} state
   * @returns {Stay[]}
   */
  stays(state) {
    return this.entries[state].map((start, nth) => ({ state, start: Math.max(0, start), end: this.exits[state][nth] ?? this.length }));
  }

  /** @param {number} at */
  step(at) {
    const [step] = this.data.runs[countUpTo(this.starts, at) - 1] ?? [];
    const { lines = [], taken = [], omitted = 0 } = this.data.steps[step] ?? {};
    return { lines: lines.map((line) => this.data.lines[line]), taken, omitted };
  }

  /**
   * The step after the last repeat of this one.
   * @param {number} at
   */
  endOfRun(at) {
    return this.starts[countUpTo(this.starts, at)] ?? this.length;
  }

  /**
   * The nearest step before or after `at` that lies in one of `runs`.
   * @param {number[]} runs
   * @param {number} at
   * @param {-1 | 1} direction
   * @returns {number | undefined}
   */
  nearest(runs, at, direction) {
    const earlier = countUpTo(runs, at + direction);
    const last = earlier > 0 ? Math.min(at + direction, this.endOfRun(runs[earlier - 1]) - 1) : undefined;
    return direction < 0 || last === at + 1 ? last : runs[earlier];
  }

  /**
   * The step's number as the user counts: from 1, with the dropped steps.
   * @param {number} at
   */
  number(at) {
    return this.data.dropped + at + 1;
  }

  /**
   * The first step of each run that has a line of one of these kinds.
   * @param {string[]} kinds
   */
  runsWith(kinds) {
    const lines = this.data.lines.map(({ kind }) => kinds.includes(kind));
    const steps = this.data.steps.map((step) => step.lines.some((line) => lines[line]));
    return this.starts.filter((_, run) => steps[this.data.runs[run][0]]);
  }

  /** @param {Stay} stay */
  describeStay({ start, end }) {
    const [first, last] = [start, end - 1].map((at) => grouped(this.number(at)));
    if (end === start) return `step ${first}: passed through`;
    const steps = end === start + 1 ? `step ${first}` : `steps ${first} – ${last}`;
    return `${steps}: ${counted(end - start, "step")}${end === this.length ? " so far" : ""}`;
  }

  /** @param {number} arrow */
  describeArrow(arrow) {
    const { from, to, label } = this.data.arrows[arrow];
    return `${this.data.states[from].name} → ${this.data.states[to].name}${label ? `: ${label}` : ""}`;
  }

  /** @param {number} arrow */
  describeTakings(arrow) {
    const steps = this.takings[arrow];
    const first = steps.slice(0, 5).map((at) => grouped(this.number(at)));
    if (steps.length === 0) return "never taken";
    return `taken in ${counted(steps.length, "step")}: ${first.join("; ")}${steps.length > 5 ? "; …" : ""}`;
  }
}

/**
 * @typedef {object} Controls What a view can ask of the page.
 * @property {(at: number | undefined) => void} goTo
 * @property {(part: Part) => void} select Selects it and brings it into view.
 * @property {(part: Part) => void} visit Selects it and goes to its stay or its step; to the next if it was selected.
 * @property {(part: Part) => void} point Outlines it in the chart.
 */

