// What there is to say of the selected state or arrow.

/**
 * @param {string} title
 * @param {Item[]} items
 * @returns {Item[]}
 */
const headed = (title, items) => [{ kind: "heading", text: `${title} (${grouped(items.length)})` }, ...items];

class Facts {
  /** @param {Controls} controls */
  constructor(controls) {
    this.controls = controls;
    this.list = new List(byId("facts"), controls);
  }

  /**
   * @param {Recording} recording
   * @param {Part} part
   */
  show(recording, { state, arrow }) {
    byId("selection").hidden = state === undefined && arrow === undefined;
    if (arrow !== undefined) {
      byId("selection-title").textContent = recording.describeArrow(arrow);
      this.list.show(this.ofArrow(recording, arrow));
    } else if (state !== undefined) {
      byId("selection-title").textContent = recording.data.states[state].name;
      this.list.show(this.ofState(recording, state));
    }
  }

  /**
   * @param {Recording} recording
   * @param {number} arrow
   */
  ofArrow(recording, arrow) {
    const { states, arrows } = recording.data;
    /** @type {(word: string, state: number) => Item} */
    const end = (word, state) => ({ text: `${word} ${states[state].name}`, part: { state }, act: () => this.controls.select({ state }) });
    const steps = recording.takings[arrow].map((at) => ({ kind: "taking", text: `step ${grouped(recording.number(at))}`, act: () => this.controls.goTo(at) }));
    return [end("from", arrows[arrow].from), end("to", arrows[arrow].to), ...(recording.length > 0 ? headed("Taken", steps) : [])];
  }

  /**
   * The states round it that bring it along when they are entered.
   * @param {Recording} recording
   * @param {number} state
   * @returns {Item[]}
   */
  defaultEntries(recording, state) {
    const { states, initials } = recording.data;
    const starts = initials.filter(([outer, first]) => outer < state && recording.contains(state, first)).map(([outer]) => outer);
    const { parent } = states[state];
    if (parent !== undefined && states[parent].kind === "orthogonal" && states[state].kind !== "pseudo") starts.push(parent);
    return [...new Set(starts)].map((outer) => ({
      kind: "way-in",
      text: `when ${states[outer].name} starts`,
      part: { state: outer },
      act: () => this.controls.select({ state: outer }),
    }));
  }

  /**
   * The ways out include those that take the state along: of the regions round it, and of the states that run beside it.
   * @param {Recording} recording
   * @param {number} state
   */
  ofState(recording, state) {
    /** @type {(kind: string, test: (arrow: Arrow) => boolean) => Item[]} */
    const ways = (kind, test) =>
      recording.data.arrows.flatMap((it, arrow) => {
        if (!test(it)) return [];
        const small = recording.length > 0 ? recording.describeTakings(arrow) : undefined;
        return [{ kind, text: recording.describeArrow(arrow), small, part: { arrow }, act: () => this.controls.select({ arrow }) }];
      });
    /** @param {number} id */
    const isInside = (id) => recording.contains(state, id);
    /** @type {(arrow: Arrow) => boolean} */
    const isInherited = ({ from, to }) => {
      const { states } = recording.data;
      let shared = state;
      while (!recording.contains(shared, from)) shared = states[shared].parent ?? 0;
      return shared === from ? from !== to && !isInside(to) : states[shared].kind === "orthogonal" && !recording.contains(shared, to);
    };
    const arrivals = ways("way-in", (it) => isInside(it.to) && (!isInside(it.from) || (it.from === state && it.to === state)));
    const stays = recording.stays(state).map((stay) => ({ kind: "stay", text: recording.describeStay(stay), act: () => this.controls.goTo(stay.start) }));
    return [
      ...headed("Ways in", [...this.defaultEntries(recording, state), ...arrivals]),
      ...headed("Ways out", ways("way-out", (it) => isInherited(it) || (isInside(it.from) && (!isInside(it.to) || (it.from === state && it.to === state))))),
      ...(recording.length > 0 ? headed("Stays", stays) : []),
    ];
  }
}

