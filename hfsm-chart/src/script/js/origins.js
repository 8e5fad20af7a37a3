// Finds the objects of an earlier start among those of this one. A property is known by its name. An
// item's place may change in an edit, so an item is known by its print: a digest of how it started.

/** @typedef {Record<number, string>} Prints Those of items and functions, by origin. */

/** @type {Prints | undefined} */
let ownPrints;

/** @returns {Prints} */
function prints() {
  if (ownPrints) return ownPrints;
  const [all, digests] = [{}, new Map()];
  /** @type {(text: string) => string} */
  const digest = (text) => host.digest(text.toWellFormed());
  // What an object holds comes after it.
  for (const [object, { kind, items, slots, origin }] of [...baseline].reverse()) {
    if (kind === 'root') break;
    /** @type {(value: unknown) => string} A method may be edited without making its object another. */
    const describe = (value) => {
      if (typeof value === 'function') return 'function';
      if (!isObject(value)) return `${typeof value} ${String(value)}`;
      return baseline.get(value).parent === object ? digests.get(value) : 'shared';
    };
    const parts = [kind, items.map(describe), slots.map((slot) => [stepOf(slot), describe(slot.value)])];
    digests.set(object, digest(kind === 'Function' ? sourceOf(object) : JSON.stringify(parts)));
    if (kind === 'Function' || typeof paths[origin][1] === 'number') all[origin] = digests.get(object);
  }
  for (const { kind, items } of baseline.values()) {
    for (let at = 1; kind === 'Map' && at < items.length; at += 2) {
      const [key, origin] = [items[at - 1], baseline.get(items[at])?.origin];
      if (all[origin] && !isObject(key)) all[origin] = digest(`${String(key)} ${all[origin]}`);
    }
  }
  return (ownPrints = all);
}

/**
 * @param {Iterable<object>} objects Of this start.
 * @returns {Map<string | undefined, object[]>} Each list has its first object last.
 */
function byPrint(objects) {
  return Map.groupBy([...new Set(objects)].reverse(), (object) => prints()[baseline.get(object).origin]);
}

/**
 * @param {[Origin, string | number][]} oldPaths
 * @param {Prints | undefined} oldPrints Without them, each item is taken to be where it was.
 * @returns {Map<Origin, object | undefined>}
 */
function findOrigins(oldPaths, oldPrints) {
  const found = new Map([...roots].map(([root, name]) => [name, root]));
  const parts = new Map([...baseline].map(([object, shape]) => [object, partsOf(shape)]));
  const [unclaimed, known] = [new Map(), new Set(Object.values(oldPrints ?? {}))];
  const functions = oldPrints && byPrint([...baseline.keys()].filter((object) => typeof object === 'function'));
  const wasEdited = new Set();

  /** @type {(holder: object, step: number, print: string) => object | undefined} */
  const findItem = (holder, step, print) => {
    const items = baseline.get(holder).items;
    if (!unclaimed.has(holder)) unclaimed.set(holder, byPrint(items.filter(isObject)));
    return unclaimed.get(holder).get(print)?.pop();
  };
  oldPaths.forEach(([parent, step], at) => {
    const [holder, print] = [found.get(parent), oldPrints?.[at]];
    const isItem = print !== undefined && typeof step === 'number';
    let object = holder && isItem ? findItem(holder, step, print) : parts.get(holder)?.get(step);
    if (!object && (isItem || wasEdited.has(parent))) {
      wasEdited.add(at);
      // A function cannot be made from a snapshot, so it is looked for wherever it now is.
      if (functions.get(print)?.length === 1) [object] = functions.get(print);
    }
    found.set(at, object);
  });

  // A list of functions of which only the text differs has had them edited in place.
  const lists = Map.groupBy(oldPaths.keys(), (at) => typeof oldPaths[at][1] === 'number' && found.get(oldPaths[at][0]));
  for (const [holder, origins] of oldPrints ? lists : []) {
    const items = baseline.get(holder)?.items;
    if (items?.filter(isObject).length !== origins.length) continue;
    /** @type {(at: number) => boolean} */
    const isInPlace = (at) => {
      const item = items[oldPaths[at][1]];
      return found.get(at) ? found.get(at) === item : typeof item === 'function' && !known.has(prints()[baseline.get(item).origin]);
    };
    if (origins.every(isInPlace)) origins.forEach((at) => found.set(at, items[oldPaths[at][1]]));
  }
  return found;
}
