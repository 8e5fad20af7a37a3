// What the interpreter calls. An operand comes as its text or, if it has none, as a value.

/** @typedef {string | undefined} Text */

/** @type {Map<string, Function>} */
const compiled = new Map();
/** @type {unknown[][]} The items of each `<foreach>` that is running. */
const loops = [];
/** @type {unknown} */
let currentEvent;

/**
 * @param {string} body
 * @returns {Function}
 */
function compile(body) {
  if (!compiled.has(body)) {
    // Only a host that makes up expressions gets here.
    if (compiled.size >= 100000) compiled.clear();
    compiled.set(body, evaluate(`(function ($value) { ${body} })`));
  }
  return compiled.get(body);
}

/** @type {(text: string) => string} It may end in a comment. */
const bracketed = (text) => (text.includes('//') ? `(${text}\n)` : `(${text})`);

/** @type {(text: string) => string} */
const reading = (text) => `return ${bracketed(text)}`;

/** @type {(text: string) => string} It is strict, so that an undeclared name is an error. */
const writing = (text) => `'use strict'; ${bracketed(text)} = $value()`;

/**
 * @param {Text} text
 * @param {unknown} value
 * @returns {unknown}
 */
function operand(text, value) {
  return text === undefined ? value : compile(reading(text))();
}

/**
 * @param {string} name
 * @returns {any} What holds that global.
 */
function scopeOf(name) {
  return name in lexicals ? lexicals : globalThis;
}

/**
 * Copies a value as a tree of plain data, within the limits of a chart's values.
 * @param {unknown} root
 * @param {boolean} mustBeWhole If not, what has no such form is described.
 * @param {string} [name]
 * @returns {unknown}
 */
function plain(root, mustBeWhole, name = 'the value') {
  let room = host.size;
  /** @type {unknown[]} */
  const open = [];
  /** @type {(what: string, path: string) => string} */
  const describe = (what, path) => {
    if (mustBeWhole) throw new TypeError(`\`${name}${path}\` is ${what}, which cannot be copied`);
    return `[${what}]`;
  };
  /** @type {(value: any, path: string) => unknown} */
  const copy = (value, path) => {
    room -= (open.length > 0) + (typeof value === 'string' ? value.length : 0);
    if (room < 0 || open.length > host.depth) {
      throw new RangeError(`the value is past a limit: ${host.size} elements and bytes, or ${host.depth} deep`);
    }
    if (typeof value === 'string' && !value.isWellFormed() && mustBeWhole) return describe('text with half a character', path);
    if (typeof value === 'symbol' || typeof value === 'bigint') return describe(`a ${typeof value}`, path);
    if (!isObject(value)) return value;
    if (open.includes(value)) return describe('a circular reference', path);
    const kind = kindOf(value);
    if (kind === 'Date') return value.toJSON();
    if (kind === 'Error') return String(value);
    const isList = kind === 'Array' || isTyped(kind);
    if (!isList && kind !== 'Object' && kind !== 'Proxy') return describe(`a ${kind === 'Function' ? 'function' : kind}`, path);
    open.push(value);
    const result = isList
      ? Array.from(value, (item, at) => copy(item, isObject(item) ? `${path}[${at}]` : path))
      : Object.fromEntries(Object.keys(value).map((key) => ((room -= key.length), [key, copy(value[key], `${path}.${key}`)])));
    open.pop();
    return result;
  };
  return copy(root, '');
}

/**
 * Outside strict code, a write to a plain read-only property would fail without a word.
 * @param {string} name
 * @param {() => unknown} get
 * @returns {PropertyDescriptor}
 */
function readOnly(name, get) {
  return { get, set() { throw new TypeError(`\`${name}\` is read-only`); } };
}

const api = {
  /** @type {(text: string) => void} */
  checkExpression: (text) => void Function(reading(text)),
  /** @type {(text: string) => void} */
  checkLocation: (text) => void Function(writing(text)),
  /** @type {(source: string) => void} */
  checkScript: (source) => void Function(source),

  /** @type {(data: string[], system: object, scripts: string[]) => void} */
  declare(data, system, scripts) {
    Object.defineProperty(globalThis, '_event', readOnly('_event', () => currentEvent));
    for (const [name, value] of Object.entries(system)) Object.defineProperty(globalThis, name, readOnly(name, () => value));
    for (const name of data) {
      Reflect.defineProperty(globalThis, name, { value: undefined, writable: true, enumerable: true, configurable: true });
    }
    for (const source of scripts) {
      try {
        evaluate(`throw 0; ${source}`);
      } catch {
        // That has declared its functions and run nothing, so that a `<data>` can call them.
      }
    }
  },
  /** @type {(source: string) => void} */
  runTopLevel: (source) => host.run(source),
  /** @type {(scripts: string[]) => void} */
  mark(scripts) {
    scripts.forEach(findLexicals);
    markBaseline();
  },
  save,
  load,

  /** @type {(source: string) => void} Its `let` is its own, so that it can run again. Its `var` is global. */
  run: (source) => void evaluate(`;${source}`),
  /** @type {(event: object | undefined) => void} */
  setEvent(event) {
    currentEvent = event;
    if (!event) return;
    for (const [key, value] of Object.entries(event)) Object.defineProperty(event, key, readOnly(`_event.${key}`, () => value));
    events.add(Object.freeze(event));
  },
  /** @type {(mustBeWhole: boolean, text: Text, value: unknown) => unknown} */
  value: (mustBeWhole, text, value) => plain(operand(text, value), mustBeWhole, text),
  /** @type {(_: unknown, text: Text, value: unknown) => boolean} */
  holds: (_, text, value) => !!operand(text, value),
  /** @type {(location: string, text: Text, value: unknown) => void} */
  assign: (location, text, value) => void compile(writing(location))(() => operand(text, value)),
  /** @type {(name: string, text: Text, value: unknown) => void} */
  bind(name, text, value) {
    scopeOf(name)[name] = operand(text, value);
    if (baseline.size) markLateData(name);
  },
  /** @type {(name: string, value: unknown) => void} */
  set: (name, value) => void (scopeOf(name)[name] = value),
  /** @type {(name: string, mustBeWhole: boolean) => unknown} */
  get: (name, mustBeWhole) => plain(scopeOf(name)[name], mustBeWhole, name),

  /** @type {(_: unknown, text: Text, value: unknown) => number} */
  beginLoop(_, text, value) {
    const items = operand(text, value);
    if (!Array.isArray(items)) throw new TypeError(`\`${text}\` is not an array`);
    loops.push([...items]);
    return items.length;
  },
  /** @type {(round: number, item: string, index: Text) => void} */
  beginRound(round, item, index) {
    scopeOf(item)[item] = loops.at(-1)[round];
    if (index !== undefined) scopeOf(index)[index] = round;
  },
  /** @type {() => void} */
  endLoop: () => void loops.pop(),
};
