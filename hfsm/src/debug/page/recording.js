// The recording, and the questions that the views ask of it. Steps are counted from 0 here.

/** @typedef {{name: string, kind: string, parent?: number}} State */
/** @typedef {{kind: string, text: string, state?: number}} Line */
/** @typedef {{lines: number[], flipped: number[], omitted: number}} Step */
/**
 * @typedef {object} Data What `mod.rs` writes. A state is named by its index.
 * @property {string} name
 * @property {State[]} states Parents come before their children.
 * @property {{from: number, to: number, label: string}[]} arrows
 * @property {Line[]} lines Each distinct line.
 * @property {Step[]} steps Each distinct step. `flipped` became active or inactive in it.
 * @property {[step: number, count: number][]} runs The steps in order, with their repeats.
 * @property {number[]} activeAtStart
 * @property {number} dropped The steps before the first that is here.
 */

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
    /** @type {number[][]} For each state, the steps at which it became active, inactive, and so on. */
    this.flips = data.states.map(() => []);
    /** @type {number[][]} */
    this.children = data.states.map(() => []);

    data.states.forEach(({ parent }, id) => parent === undefined || this.children[parent].push(id));
    for (const id of data.activeAtStart) this.flips[id].push(-1);
    for (const [step, count] of data.runs) {
      this.starts.push(this.length);
      for (const id of data.steps[step].flipped) this.flips[id].push(this.length);
      this.length += count;
    }
    this.changes = this.runsWith((line) => line.kind === "switch");
    this.refusals = this.runsWith((line) => line.kind === "refusal" || line.kind === "warning");
    this.events = this.runsWith((line) => line.kind === "event" || line.kind === "note");
  }

  /**
   * Whether the state is active after the step.
   * @param {number} id
   * @param {number} at
   */
  isActive(id, at) {
    return countUpTo(this.flips[id], at) % 2 === 1;
  }

  /** @param {number} at */
  step(at) {
    const { lines, omitted } = this.data.steps[this.data.runs[countUpTo(this.starts, at) - 1][0]];
    return { lines: lines.map((line) => this.data.lines[line]), omitted };
  }

  /**
   * The step after the last repeat of this one.
   * @param {number} at
   */
  endOfRun(at) {
    return this.starts[countUpTo(this.starts, at)] ?? this.length;
  }

  /**
   * The step's number as the user counts: from 1, with the dropped steps.
   * @param {number} at
   */
  number(at) {
    return this.data.dropped + at + 1;
  }

  /**
   * The first step of each run that has such a line.
   * @param {(line: Line) => boolean} test
   */
  runsWith(test) {
    const lines = this.data.lines.map(test);
    const steps = this.data.steps.map((step) => step.lines.some((line) => lines[line]));
    return this.starts.filter((_, run) => steps[this.data.runs[run][0]]);
  }
}

