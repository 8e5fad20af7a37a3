// Finds what a function keeps out of sight, which no copy could have. The host judges its text.

/** @type {WeakMap<Function, unknown[]>} The target, `this` and arguments of each bound function. */
const bindings = new WeakMap();
const { bind } = Function.prototype;
Function.prototype.bind = {
  /** @this {Function} @param {...unknown} parts @returns {Function} */
  bind(...parts) {
    const bound = Reflect.apply(bind, this, parts);
    bindings.set(bound, [this, ...parts]);
    return bound;
  },
}.bind;

/** @type {{ texts: Set<string>, members: Set<unknown> } | undefined} The functions of the start, and those that instances hold. */
let started;
/** @type {Map<string, string | undefined>} */
const verdicts = new Map();
/** @type {Map<string, boolean>} */
const privateClasses = new Map();

/**
 * @template T
 * @param {Map<string, T>} answers
 * @param {string} key
 * @param {() => T} ask
 * @returns {T}
 */
function remembered(answers, key, ask) {
  if (!answers.has(key)) answers.set(key, ask());
  return answers.get(key);
}

/** @returns {{ texts: Set<string>, members: Set<unknown> }} */
function startedFunctions() {
  if (started) return started;
  const [texts, members] = [new Set(), new Set()];
  for (const [object, { kind, slots }] of baseline) {
    if (kind === 'Function') texts.add(sourceOf(object));
    if (kind !== 'root' && slots[0]?.value !== Object.prototype) slots.forEach((slot) => members.add(slot.value));
  }
  return (started = { texts, members });
}

/**
 * @param {Function} callable
 * @param {boolean} isRemade Whether a copy makes it again by the start, with its scope as it was then.
 * @returns {string | undefined} A variable that a copy would lose.
 */
function hiddenVariable(callable, isRemade) {
  for (const [at, part] of bindings.get(callable)?.entries() ?? []) {
    if (!isObject(part) || baseline.has(part)) continue;
    const hidden = typeof part === 'function' ? hiddenVariable(part, isRemade) : at === 1 ? 'this' : 'arguments';
    if (hidden) return hidden;
  }
  const { texts, members } = startedFunctions();
  const [source, isMember] = [sourceOf(callable), members.has(callable)];
  const ask = () => host.hiddenVariable(source, isRemade, isMember, (/** @type {string} */ text) => texts.has(text));
  return remembered(verdicts, `${isRemade} ${isMember} ${source}`, ask);
}

/**
 * @param {object} object
 * @returns {boolean} Whether it is of a class with `#private` members.
 */
function hasPrivateFields(object) {
  for (let above = Object.getPrototypeOf(object); above && !roots.has(above); above = Object.getPrototypeOf(above)) {
    const maker = Object.getOwnPropertyDescriptor(above, 'constructor')?.value;
    const source = typeof maker === 'function' ? sourceOf(maker) : '';
    if (source.startsWith('class') && remembered(privateClasses, source, () => host.hasPrivateMembers(source))) return true;
  }
  return false;
}
