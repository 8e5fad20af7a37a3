// Writes a chart's data as JSON, and reads it into an engine that has just started. Saved games hold
// this text, so its form is fixed. Shared and circular references stay as they are.

/**
 * @typedef {string | number | boolean | null | [string, (string | number)?]} Written
 * @typedef {object} Entry An object.
 * @property {string} name The global that it was reached from.
 * @property {string} kind
 * @property {Origin} [origin] Where the start made it, if it did.
 * @property {string} [source] The text of a function that was made later.
 * @property {Written[]} items
 * @property {boolean} hasNewItems
 * @property {[string, Written, number, boolean][]} slots Key, value, mode, and whether it has changed.
 * @property {string[]} removed
 * @property {boolean} isClosed
 * @property {Lock} [lock]
 * @property {boolean} [hasNewLock]
 */

/**
 * Keys are listed in the order of their making. So from the first that is new or out of place, each must be defined again.
 * @param {Slot[]} slots
 * @param {Slot[]} oldSlots
 * @returns {(Slot | undefined)[]} For each slot, the old one that it stands for.
 */
function pair(slots, oldSlots) {
  if (slots.length === oldSlots.length && slots.every((slot, at) => slot.key === oldSlots[at].key)) return oldSlots;
  const places = Map.groupBy(oldSlots.keys(), (at) => oldSlots[at].key);
  let last = -1;
  return slots.map(({ key, mode }) => {
    const place = places.get(key)?.find((at) => oldSlots[at].mode === mode) ?? Infinity;
    const hasOrder = mode & ENUMERABLE && typeof key === 'string' && key !== String(Number(key) >>> 0);
    return oldSlots[hasOrder ? (last = place > last ? place : Infinity) : place];
  });
}

/**
 * @param {object} object
 * @param {Shape} shape
 * @param {Set<object>} changed Objects that count as new values wherever they are held.
 * @returns {{ hasNewItems: boolean, isNew: boolean[], removed: (string | symbol)[] }}
 */
function compare(object, { items, slots }, changed) {
  const old = baseline.get(object) ?? { items: [HOLE, HOLE, HOLE], slots: [] };
  /** @type {(now: unknown, then: unknown) => boolean} */
  const differs = (now, then) => !Object.is(now, then) || changed.has(now);
  const paired = pair(slots, old.slots);
  const kept = new Set(paired);
  return {
    hasNewItems: items.length !== old.items.length || items.some((item, at) => differs(item, old.items[at])),
    isNew: slots.map((slot, at) => slot.mode !== paired[at]?.mode || differs(slot.value, paired[at].value)),
    removed: old.slots.filter((slot) => !kept.has(slot) && slot.mode !== PROTOTYPE).map((slot) => slot.key),
  };
}

/**
 * @param {any} object
 * @param {string} kind
 * @param {Set<ArrayBuffer>} buffers Those of the typed arrays so far.
 * @returns {string | undefined} What it is, if that cannot be copied.
 */
function obstacle(object, kind, buffers) {
  if (kind === 'Function') {
    const isRemade = baseline.has(object);
    const source = sourceOf(object);
    if (!isRemade && /^class\b|\[native code\]\s*\}$/.test(source)) return 'a class, or a bound or built-in function';
    const hidden = hiddenVariable(object, isRemade);
    return hidden && `a function that keeps \`${hidden}\` in a closure`;
  }
  if (isTyped(kind)) return buffers.size === buffers.add(object.buffer).size ? 'a view of a shared buffer' : undefined;
  if (!['root', 'Object', 'Array', 'Map', 'Set', 'Date', 'RegExp', 'Error'].includes(kind)) return `a ${kind}`;
  return hasPrivateFields(object) ? 'an object with private fields' : undefined;
}

/**
 * @param {string[]} assigned
 * @returns {{ heap: string, changed: string[], problems: Record<string, string> }}
 */
function save(assigned) {
  const shapes = new Map([...baseline.keys()].map((object) => [object, shapeOf(object)]));
  const [changed, none] = [new Set(), new Set()];
  for (const [object, shape] of shapes) {
    const { hasNewItems, isNew, removed } = compare(object, shape, none);
    if (!hasNewItems && !isNew.includes(true) && !removed.length) continue;
    for (let at = object; !roots.has(at) && !changed.has(at); at = baseline.get(at).parent) changed.add(at);
  }

  const [problems, ids, buffers] = [Object.create(null), new Map(), new Set()];
  /** @type {(name: string, what: string) => Written} */
  const refuse = (name, what) => ((problems[name] ??= `cannot be copied: it holds ${what}`), ['undefined']);
  /** @type {(value: any, name: string) => Written} */
  const write = (value, name) => {
    if (value === HOLE) return ['hole'];
    if (value === undefined) return ['undefined'];
    if (typeof value === 'symbol') return refuse(name, 'a symbol');
    if (typeof value === 'bigint') return ['bigint', String(value)];
    if (Object.is(value, -0)) return ['number', '-0'];
    if (typeof value === 'number' && !Number.isFinite(value)) return ['number', String(value)];
    if (!isObject(value)) return value;
    if (!ids.has(value)) {
      const shape = shapes.get(value) ?? shapeOf(value);
      const what = obstacle(value, shape.kind, buffers);
      if (what) refuse(name, what);
      if (what && !baseline.has(value)) return ['undefined'];
      ids.set(value, { id: ids.size, shape, name });
    }
    return ['object', ids.get(value).id];
  };
  for (const [root, name] of roots) if (shapes.get(root).slots.length || baseline.get(root).slots.length) write(root, name);

  /** @type {Entry[]} */
  const entries = [];
  const [changedGlobals, untouched] = [[], untouchedLateData().filter((name) => !assigned.includes(name))];
  for (const [object, { shape, name }] of ids) {
    const { hasNewItems, isNew, removed } = compare(object, shape, changed);
    const isScope = object === globalThis || object === lexicals;
    const slots = shape.slots.flatMap(({ key, value, mode }, at) => {
      const owner = isScope ? key : name;
      const hasChanged = isNew[at] || (isScope && assigned.includes(key));
      if (isScope && hasChanged && !untouched.includes(key)) changedGlobals.push(key);
      if (!hasChanged && (typeof key === 'symbol' || typeof value === 'symbol')) return [];
      if (typeof key === 'symbol') return refuse(owner, 'a symbol') && [];
      return [[key, write(value, owner), mode, hasChanged]];
    });
    if (removed.some((key) => typeof key === 'symbol')) refuse(name, 'a symbol');
    const origin = baseline.get(object)?.origin;
    const source = shape.kind === 'Function' && origin === undefined ? sourceOf(object) : undefined;
    // Its text alone does not give it the name of the variable that it was assigned to.
    if (source !== undefined) slots.push(['name', write(object.name, name), CONFIGURABLE, true]);
    const items = shape.items.map((item) => (typeof item === 'symbol' && !hasNewItems ? ['hole'] : write(item, name)));
    const { lock } = shape;
    const closing = { isClosed: !!lock, lock, hasNewLock: lock && lock !== baseline.get(object)?.lock };
    entries.push({ name, kind: shape.kind, origin, source, items, hasNewItems, slots, removed, ...closing });
  }
  // A function that is no longer held may have changed a variable that it shares with one that is.
  for (const [object, { kind, origin }] of baseline) {
    const what = kind === 'Function' && !ids.has(object) && obstacle(object, kind, buffers);
    if (!what) continue;
    let [above, step] = paths[origin];
    while (typeof above === 'number') [above, step] = paths[above];
    refuse(step.replace(/^\d+ /, ''), what);
  }
  return { heap: JSON.stringify({ paths, prints: prints(), entries, untouched }), changed: changedGlobals, problems };
}

/**
 * @param {Entry} entry
 * @returns {object | undefined} An empty object of its kind.
 */
function make({ kind, items, source }) {
  if (source !== undefined) {
    try {
      return evaluate(`(${source}\n)`);
    } catch {
      const [method] = Object.values(Object.getOwnPropertyDescriptors(evaluate(`({${source}\n})`)));
      return method.value ?? method.get ?? method.set;
    }
  }
  if (isTyped(kind)) return new globalThis[kind](items.length);
  const Kind = { Object, Array, Map, Set, Date, RegExp, Error }[kind];
  return Kind && new Kind();
}

/**
 * @param {any} object
 * @param {string} kind
 * @param {any[]} items
 * @returns {void}
 */
function putItems(object, kind, items) {
  if (kind === 'Array') {
    Reflect.set(object, 'length', 0);
    Reflect.set(object, 'length', items.length);
    items.forEach((item, at) => item === HOLE || Reflect.set(object, at, item));
  } else if (kind === 'Map') {
    object.clear();
    for (let at = 0; at < items.length; at += 2) object.set(items[at], items[at + 1]);
  } else if (kind === 'Set') {
    object.clear();
    items.forEach((item) => object.add(item));
  } else if (kind === 'Date') {
    object.setTime(items[0]);
  } else if (kind === 'RegExp') {
    object.compile(...items);
  } else if (isTyped(kind)) {
    object.set(items.slice(0, object.length));
  }
}

/**
 * @param {any} object
 * @param {Slot} slot
 * @returns {boolean} Whether the object now has it.
 */
function putSlot(object, { key, value, mode }) {
  if (mode & PROTOTYPE) return Reflect.setPrototypeOf(object, isObject(value) ? value : null);
  // An edit may have turned a `var` into a `let`, or back.
  const isScope = object === globalThis || object === lexicals;
  if (isScope && key in lexicals) {
    try {
      if (!Object.is(lexicals[key], value)) lexicals[key] = value;
      return true;
    } catch {
      return false;
    }
  }
  const content = mode & GETTER ? { get: value } : mode & SETTER ? { set: value } : { value, writable: !!(mode & WRITABLE) };
  const flags = { enumerable: !!(mode & ENUMERABLE), configurable: !!(mode & CONFIGURABLE) };
  const holder = isScope ? globalThis : object;
  return Reflect.defineProperty(holder, key, { ...content, ...flags }) || Reflect.set(holder, key, value);
}

/**
 * @param {{ paths: [Origin, string | number][], entries: Entry[] }} saved
 * @returns {[Entry, Function][]} The global functions that a later script made, and that the start now makes instead.
 */
function movedFunctions({ paths: oldPaths, entries }) {
  const globals = entries.find((entry) => entry.origin === 'var')?.slots ?? [];
  return globals.flatMap(([key, written]) => {
    const entry = Array.isArray(written) && written[0] === 'object' ? entries[written[1]] : undefined;
    const callable = entry?.source === undefined ? undefined : scopeOf(key)[key];
    if (typeof callable !== 'function' || host.hasText(entry.source)) return [];
    const wasOfStart = oldPaths.some(([parent, step]) => (parent === 'var' || parent === 'let') && step === `0 ${key}`);
    return wasOfStart ? [] : [[entry, callable]];
  });
}

/**
 * @param {string} text
 * @param {boolean} isEdited Whether another version of the chart has saved it.
 * @returns {Record<string, string>} The globals that have lost something, and what.
 */
function load(text, isEdited) {
  /** @type {{ paths: [Origin, string | number][], prints?: Prints, entries: Entry[], untouched?: string[] }} */
  const saved = JSON.parse(text) ?? { paths: [], entries: [] };
  const found = findOrigins(saved.paths, isEdited ? saved.prints : undefined);
  /** @type {(entry: Entry) => object | undefined} */
  const remade = ({ origin, kind }) => (baseline.get(found.get(origin))?.kind === kind ? found.get(origin) : undefined);

  const [lost, objects] = [Object.create(null), new Map()];
  const byOrigin = new Map(saved.entries.map((entry) => [entry.origin, entry]));
  /** @type {Set<Entry>} */
  const refilled = new Set();
  /** @type {(entry: Entry) => object | undefined} */
  const objectOf = (entry) => {
    if (objects.has(entry)) return objects.get(entry);
    objects.set(entry, remade(entry) ?? make(entry));
    // An item that the file no longer has, but that is still in use, stays in its list.
    for (let at = entry.origin; objects.get(entry) && typeof at === 'number' && !found.get(at); at = saved.paths[at][0]) {
      const [parent, step] = saved.paths[at];
      const list = typeof step === 'number' && byOrigin.get(parent);
      if (list && !list.hasNewItems && remade(list)) refilled.add(list);
    }
    return objects.get(entry);
  };
  /** @type {(written: Written, name: string) => unknown} */
  const read = (written, name) => {
    if (!Array.isArray(written)) return written;
    const [form, content] = written;
    if (form === 'hole') return HOLE;
    if (form === 'number') return Number(content);
    if (form === 'bigint') return BigInt(content);
    if (form !== 'object') return undefined;
    const object = objectOf(saved.entries[content]);
    if (!object) lost[name] = 'held a function that the scripts no longer have';
    return object;
  };
  saved.entries.filter(remade).forEach(objectOf);
  if (isEdited) movedFunctions(saved).forEach(([entry, callable]) => objects.set(entry, callable));

  /** @type {(entry: Entry) => void} */
  const fill = (entry) => putItems(objects.get(entry), entry.kind, entry.items.map((item) => read(item, entry.name)));
  for (const [entry, object] of objects) {
    if (!object) continue;
    const isFresh = !baseline.has(object);
    if (isFresh || entry.hasNewItems) fill(entry);
    if (object !== lexicals) entry.removed.forEach((key) => Reflect.deleteProperty(object, key));
    for (const [key, written, mode, hasChanged] of entry.slots) {
      if (!isFresh && !hasChanged) continue;
      const name = object === globalThis || object === lexicals ? key : entry.name;
      if (!putSlot(object, { key, value: read(written, name), mode })) lost[name] = 'can no longer be given its saved value';
    }
    for (const list of refilled) {
      list.hasNewItems = refilled.delete(list);
      fill(list);
    }
  }
  for (const [entry, object] of objects) {
    if (!object || !entry.isClosed) continue;
    const isFresh = !baseline.has(object);
    // Some snapshots do not say how it was closed.
    const { lock = entry.kind === 'Array' && isFresh ? 'freeze' : 'preventExtensions', hasNewLock = true } = entry;
    if (isFresh || hasNewLock) Object[lock](object);
  }
  saved.untouched?.forEach(markLateData);
  return lost;
}
