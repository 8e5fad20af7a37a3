// The objects that a chart's start has made, and what each held then. A copy repeats the start, and
// so needs only to know what has changed since.

/**
 * @typedef {{ key: string | symbol, value: unknown, mode: number }} Slot
 * @typedef {'freeze' | 'seal' | 'preventExtensions'} Lock The method of `Object` that has closed it.
 * @typedef {{ kind: string, items: unknown[], slots: Slot[], lock?: Lock }} Shape
 * @typedef {string | number} Origin A root's name, or a place in `paths`.
 */

const [WRITABLE, ENUMERABLE, CONFIGURABLE, GETTER, SETTER, PROTOTYPE] = [1, 2, 4, 8, 16, 32];
const HOLE = Symbol('hole');
const GENERATORS = [function* () {}, async function* () {}].map((maker) => Object.getPrototypeOf(maker.prototype));

/** @type {Record<string, unknown>} The scripts' top-level `let`, `const` and `class`. */
const lexicals = Object.create(null);

/** @type {WeakSet<object>} Each `_event`. Its accessors stand for plain values. */
const events = new WeakSet();

/** @type {Map<object, string>} What the language provides. Only what is added to one, or replaced, is data. */
const roots = new Map([[globalThis, 'var'], [lexicals, 'let']]);
for (const name of Object.getOwnPropertyNames(globalThis)) {
  for (const [value, path] of [[globalThis[name], name], [globalThis[name]?.prototype, `${name}.prototype`]]) {
    if (isObject(value) && !roots.has(value)) roots.set(value, path);
  }
}

/**
 * The engine makes a built-in method when it is first read, so only those that the chart names are watched.
 * @type {Map<object, [string, unknown][]>} The members of each root that a script may replace, as they were provided.
 */
const provided = new Map();
for (const [root, path] of roots) {
  const isNamed = (/** @type {string} */ key) => root === globalThis || host.hasText(`${path}.${key}`);
  if (!isNamed('')) continue;
  const members = Object.getOwnPropertyNames(root).filter(isNamed).map((key) => [key, Object.getOwnPropertyDescriptor(root, key)]);
  provided.set(root, members.filter(([, found]) => found.writable).map(([key, found]) => [key, found.value]));
}

/** @type {Map<object, Shape & { origin: Origin, parent?: object }>} */
const baseline = new Map();
/** @type {[Origin, string | number][]} How each object was reached: from where, and by which step. */
const paths = [];

/**
 * @param {unknown} value
 * @returns {value is object}
 */
function isObject(value) {
  return typeof value === 'function' || (typeof value === 'object' && value !== null);
}

/** @type {(callable: Function) => string} */
const sourceOf = (callable) => Function.prototype.toString.call(callable);

/**
 * @param {object} object
 * @returns {string} Its built-in class.
 */
function kindOf(object) {
  if (host.isProxy(object)) return 'Proxy';
  if (typeof object === 'function') return 'Function';
  if (Array.isArray(object)) return object.length > 8 * host.size ? 'huge array' : 'Array';
  // A prototype has the tag of its instances, and none of their hidden parts.
  const isPrototype = Object.hasOwn(object, 'constructor') || Object.hasOwn(object, Symbol.toStringTag)
    || GENERATORS.includes(Object.getPrototypeOf(object));
  return isPrototype ? 'Object' : Object.prototype.toString.call(object).slice(8, -1);
}

/**
 * @param {string} kind
 * @returns {boolean}
 */
function isTyped(kind) {
  return /^(Big)?(Int|Uint|Float)\w+Array$/.test(kind);
}

/**
 * @param {any} object
 * @param {string} kind
 * @returns {unknown[]} What it holds beside its properties.
 */
function itemsOf(object, kind) {
  switch (kind) {
    case 'Array': return Array.from(object, (item, at) => (at in object ? item : HOLE));
    case 'Map': return [...Map.prototype.entries.call(object)].flat();
    case 'Set': return [...Set.prototype.values.call(object)];
    case 'Date': return [Date.prototype.getTime.call(object)];
    case 'RegExp': return [object.source, object.flags];
    default: return isTyped(kind) ? Array.from(object) : [];
  }
}

/**
 * @param {any} root
 * @returns {string[]} The keys of its data. An assignment to a built-in, as in `var escape = 1`, leaves it hidden from `Object.keys`.
 */
function keysOfRoot(root) {
  const replaced = (provided.get(root) ?? []).filter((member) => {
    const found = Object.getOwnPropertyDescriptor(root, member[0]);
    if (!found || Object.is(found.value, member[1])) return false;
    // It stays data if it gets its first value back.
    member[1] = HOLE;
    return !found.enumerable;
  });
  return [...Object.keys(root), ...replaced.map(([key]) => key)];
}

/**
 * @param {object} object
 * @returns {Shape}
 */
function shapeOf(object) {
  const kind = roots.has(object) ? 'root' : kindOf(object);
  if (kind === 'Proxy' || kind === 'huge array') return { kind, items: [], slots: [] };
  const items = itemsOf(object, kind);
  let keys = kind === 'root' ? keysOfRoot(object) : Reflect.ownKeys(object);
  if (kind === 'Array') keys = keys.slice(keys.indexOf('length') + 1);
  else if (kind === 'Function') keys = keys.filter((key) => key !== 'length' && key !== 'name');
  else if (isTyped(kind)) keys = keys.slice(items.length);

  /** @type {Slot[]} */
  const slots = kind === 'root' ? [] : [{ key: '', value: Object.getPrototypeOf(object), mode: PROTOTYPE }];
  for (const key of keys) {
    const found = Object.getOwnPropertyDescriptor(object, key);
    const mode = (found.writable && WRITABLE) | (found.enumerable && ENUMERABLE) | (found.configurable && CONFIGURABLE);
    if (object === lexicals) slots.push({ key, value: lexicals[key], mode: mode | WRITABLE });
    else if (events.has(object)) slots.push({ key, value: object[key], mode });
    else if ('value' in found) slots.push({ key, value: found.value, mode });
    else slots.push({ key, value: found.get, mode: mode | GETTER }, { key, value: found.set, mode: mode | SETTER });
  }
  if (Object.isExtensible(object)) return { kind, items, slots };
  const lock = isTyped(kind) || !Object.isSealed(object) ? 'preventExtensions' : Object.isFrozen(object) ? 'freeze' : 'seal';
  return { kind, items, slots, lock };
}

/**
 * @param {Slot} slot
 * @returns {string} What tells it from the other slots of its object.
 */
function stepOf(slot) {
  return `${slot.mode & (GETTER | SETTER | PROTOTYPE)} ${String(slot.key)}`;
}

/**
 * @param {Shape} shape
 * @returns {Map<string | number, object>} The objects in it, each by its step.
 */
function partsOf(shape) {
  const parts = new Map();
  shape.items.forEach((item, at) => isObject(item) && parts.set(at, item));
  shape.slots.forEach((slot) => isObject(slot.value) && parts.set(stepOf(slot), slot.value));
  return parts;
}

/**
 * Nothing lists the lexical names of the global scope, so each word of the scripts is tried.
 * @param {string} source
 * @returns {void}
 */
function findLexicals(source) {
  if (!/\b(let|const|class)\b/.test(source)) return;
  for (const name of new Set(source.match(/[\p{ID_Start}_$][\p{ID_Continue}$]*/gu))) {
    try {
      const get = Function(`return ${name}`);
      const set = Function('$new_value', `'use strict'; ${name} = $new_value`);
      get();
      if (name in globalThis && !isLexical(name)) continue;
      Object.defineProperty(lexicals, name, { get, set, enumerable: true, configurable: true });
    } catch {
      // It is a keyword, or no global.
    }
  }
}

/**
 * @param {string} name A property of the global object, which a lexical name may hide.
 * @returns {boolean}
 */
function isLexical(name) {
  try {
    if (Object.hasOwn(globalThis, name)) evaluate(`var ${name}`);
    return false;
  } catch {
    return true;
  }
}

/** @type {Map<string, { value: unknown, shapes: Map<object, Shape> }>} The data that was bound after the start, as it was then. */
const lateData = new Map();

/**
 * @param {string} name
 * @returns {void}
 */
function markLateData(name) {
  const [value, shapes] = [scopeOf(name)[name], new Map()];
  /** @type {(part: unknown) => unknown} */
  const add = (part) => isObject(part) && !baseline.has(part) && !shapes.has(part) && shapes.set(part, shapeOf(part));
  add(value);
  for (const shape of shapes.values()) partsOf(shape).forEach(add);
  lateData.set(name, { value, shapes });
}

/** @returns {string[]} The late data that still has its first value. */
function untouchedLateData() {
  /** @type {(shape: Shape) => unknown[]} */
  const flat = ({ items, slots }) => [items.length, ...items, ...slots.flatMap((slot) => [slot.key, slot.value, slot.mode])];
  /** @type {(row: [object, Shape]) => boolean} */
  const isAsItWas = ([object, shape]) => {
    const [now, then] = [flat(shapeOf(object)), flat(shape)];
    return now.length === then.length && now.every((part, at) => Object.is(part, then[at]));
  };
  return [...lateData.keys()].filter((name) => {
    const { value, shapes } = lateData.get(name);
    return Object.is(scopeOf(name)[name], value) && [...shapes].every(isAsItWas);
  });
}

/** @returns {void} */
function markBaseline() {
  for (const [object, origin] of roots) baseline.set(object, { ...shapeOf(object), origin });
  for (const [parent, shape] of baseline) {
    for (const [step, object] of partsOf(shape)) {
      if (baseline.has(object)) continue;
      baseline.set(object, { ...shapeOf(object), origin: paths.push([shape.origin, step]) - 1, parent });
    }
  }
}
