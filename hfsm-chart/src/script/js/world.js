// What scripts see of the world. Time and chance come from the host, so that runs repeat.

// A chart may have data of these names.
const { Array, BigInt, Date, Error, Function, JSON, Map, Math, Number } = globalThis;
const { Object, RangeError, Reflect, RegExp, Set, String, Symbol, TypeError } = globalThis;
/** @type {(source: string) => unknown} Under another name, `eval` runs in the global scope. */
const evaluate = globalThis.eval;

/**
 * Defines a global that is no part of the chart's data.
 * @param {string} name
 * @param {unknown} value
 * @returns {void}
 */
function provide(name, value) {
  Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
}

for (const name of ['DOMException', 'FinalizationRegistry', 'WeakRef', 'performance']) delete globalThis[name];
Math.random = host.random;
provide('In', (/** @type {unknown} */ name) => host.isActive(String(name).toWellFormed()));

// Local time is UTC.
for (const name of Object.getOwnPropertyNames(Date.prototype)) {
  if (/^[gs]etUTC/.test(name)) Date.prototype[name.replace('UTC', '')] = Date.prototype[name];
}
for (const part of ['', 'Date', 'Time']) {
  const [from, until] = { '': [0, undefined], Date: [0, 16], Time: [17, undefined] }[part];
  /** @this {Date} @returns {string} */
  const text = function () { return this.toUTCString().slice(from, until); };
  Date.prototype[`to${part}String`] = Date.prototype[`toLocale${part}String`] = text;
}
Date.prototype.getTimezoneOffset = () => 0;
delete Date.prototype.getYear;
delete Date.prototype.setYear;

/**
 * @param {unknown} source A date, with or without a zone.
 * @returns {number}
 */
function parseDate(source) {
  const text = String(source).trim();
  const isZoned = /(Z|GMT|UTC?|[ECMP][SD]T|:\d\d(\.\d+)? ?[+-]\d\d:?\d\d)( |[+-]|$)/i.test(text);
  if (isZoned || /^[+-]?\d{4,6}(-\d\d){0,2}$/.test(text)) return Date.parse(text);
  return Date.parse(text + (/\dT\d/.test(text) ? 'Z' : ' GMT'));
}

/**
 * @param {...any} parts
 * @returns {Date | string}
 */
function HostDate(...parts) {
  if (!new.target) return new Date(host.now()).toString();
  const [first = parts.length ? NaN : host.now()] = parts;
  const time = parts.length > 1 ? Date.UTC(...parts) : typeof first === 'string' ? parseDate(first) : first;
  return Reflect.construct(Date, [time], new.target);
}
for (const [key, value] of Object.entries({
  name: 'Date', prototype: Date.prototype, now: host.now, parse: parseDate, UTC: Date.UTC,
})) Object.defineProperty(HostDate, key, { value });
Date.prototype.constructor = HostDate;
provide('Date', HostDate);

provide('console', {});
for (const key of ['debug', 'error', 'info', 'log', 'warn']) {
  /** @type {(...parts: unknown[]) => void} */
  const value = (...parts) => {
    const texts = parts.map((part) => (isObject(part) ? JSON.stringify(plain(part, false)) : String(part)));
    if (!host.log(texts.join(' ').toWellFormed())) {
      throw new RangeError(`the console is past its limit of ${host.size} bytes`);
    }
  };
  Object.defineProperty(console, key, { value, writable: true, configurable: true });
}
