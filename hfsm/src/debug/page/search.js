// Finds a state by a part of its name.

/**
 * @param {State[]} states
 * @param {Controls} controls
 */
function listenToSearch(states, controls) {
  const [box, found] = [input("search"), byId("found")];
  const list = new List(found, controls, box);
  /** @param {boolean} isOpen */
  const open = (isOpen) => ([found.hidden, box.ariaExpanded] = [!isOpen, String(isOpen)]);

  /**
   * @param {number} state
   * @returns {Item}
   */
  function itemOf(state) {
    const { name, parent } = states[state];
    const act = () => {
      byId("chart").focus({ preventScroll: true });
      controls.select({ state });
    };
    return { text: name, small: parent === undefined ? undefined : `in ${states[parent].name}`, part: { state }, act };
  }

  box.oninput = box.onfocus = () => {
    const wanted = box.value.trim().toLowerCase();
    const names = states.map(({ name }) => name.toLowerCase());
    const ids = [...names.keys()].filter((id) => wanted !== "" && names[id].includes(wanted));
    ids.sort((a, b) => Number(names[b] === wanted) - Number(names[a] === wanted));
    open(wanted !== "");
    list.show(ids.length > 0 ? ids.map(itemOf) : [{ kind: "more", text: "No state has such a name." }]);
  };
  box.addEventListener("blur", () => open(false));
  found.onmousedown = (event) => event.preventDefault();
}

