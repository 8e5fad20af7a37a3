// The step and the selection, as the part of the address after `#`. A state goes by its name, so that
// an address outlives an edit of the chart.

/** @type {number | undefined} */
let addressTimer;

/**
 * @param {Recording} recording
 * @param {number} at
 * @param {Part} part
 */
function writeAddress(recording, at, { state, arrow }) {
  const [{ states }, fields] = [recording.data, new URLSearchParams()];
  if (recording.length > 0) fields.set("step", String(recording.number(at)));
  if (arrow !== undefined) fields.set("arrow", String(arrow));
  if (state !== undefined) {
    const namesakes = states.slice(0, state).filter(({ name }) => name === states[state].name).length;
    fields.set("state", states[state].name);
    if (namesakes > 0) fields.set("namesake", String(namesakes));
  }
  // Browsers refuse an address that changes in every frame.
  clearTimeout(addressTimer);
  // One that the user has entered meanwhile has yet to be read.
  const { hash } = location;
  addressTimer = setTimeout(() => location.hash === hash && history.replaceState(null, "", `#${fields}`), 100);
}

/**
 * What the address does not have, or the recording lacks, is left out.
 * @param {Recording} recording
 * @returns {{at: number | undefined, part: Part}}
 */
function readAddress(recording) {
  const [{ states, arrows }, fields] = [recording.data, new URLSearchParams(location.hash.slice(1))];
  /** @param {string} name */
  const whole = (name) => (/^\d+$/.test(fields.get(name) ?? "") ? Number(fields.get(name)) : undefined);
  const [step, arrow] = [whole("step"), whole("arrow")];
  const state = [...states.keys()].filter((id) => states[id].name === fields.get("state"))[whole("namesake") ?? 0];
  return {
    at: step === undefined ? undefined : step - recording.number(0),
    part: arrow !== undefined && arrow < arrows.length ? { arrow } : { state },
  };
}

