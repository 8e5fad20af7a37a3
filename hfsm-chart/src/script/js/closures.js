// Finds the variables that a function keeps out of sight, which no copy could have. The language
// gives no way to ask, so this goes by the function's text.

const NAME = String.raw`[\p{ID_Start}_$][\p{ID_Continue}$]*`;

/** @type {string[]} Every script and expression of the chart that can hold a function. */
let sources = [];
/** @type {{ code: string, names: Set<string> } | undefined} */
let whole;
/** @type {Map<string, string | undefined>} */
const verdicts = new Map();

/**
 * @param {string} source
 * @returns {string} The same, without comments and quoted text.
 */
function codeOf(source) {
  return source.replace(/\/\/.*|\/\*[^]*?\*\/|'(\\.|[^'\\\n])*'|"(\\.|[^"\\\n])*"/g, ' ');
}

/**
 * @param {string} code
 * @returns {Set<string>} Its variables, parameters, functions and classes, at any depth.
 */
function declaredIn(code) {
  /** @type {(pattern: string, text?: string) => string[]} */
  const all = (pattern, text = code) => [...text.matchAll(new RegExp(pattern, 'gu'))].map((match) => match[1]);
  const variables = all(String.raw`\b(?:var|let|const)\b(?=((?:,\s*|[^;\n])*))`).flatMap((list) => {
    const outside = list.replace(/=\s*(\[[^\]]*\]|\{[^}]*\})|\([^()]*\)/g, '=');
    return all(String.raw`(?:^|[,{[])\s*(${NAME})`, outside);
  });
  const parameters = all(String.raw`(?<!\b(?:if|for|switch|while|with)\s*)\(([^()]*)\)\s*(?:=>|\{)`);
  return new Set([
    ...variables,
    ...parameters.flatMap((list) => all(`(${NAME})`, list)),
    ...all(String.raw`(${NAME})\s*=>`),
    ...all(String.raw`\b(?:function|class)\b[\s*]*(${NAME})`),
  ]);
}

/**
 * @param {string} name
 * @returns {string} The text of the chart's first function of that name.
 */
function functionNamed(name) {
  const head = String.raw`\bfunction\s+${RegExp.escape(name)}\s*\(|\b${RegExp.escape(name)}\s*=\s*(function\b|[\w$(), ]+=>)`;
  const start = whole.code.search(new RegExp(head));
  let depth = 0;
  for (let at = start; start >= 0 && at < whole.code.length; at++) {
    const letter = whole.code[at];
    if (letter === '{') depth++;
    if (letter === '}' ? --depth <= 0 : letter === ';' && depth === 0) return whole.code.slice(start, at + 1);
  }
  return '';
}

/**
 * @param {string} code The text of a function.
 * @param {boolean} isRemade Whether a copy makes it again by the start, with its scope as it was then.
 * @param {Set<string>} seen
 * @returns {string | undefined}
 */
function hiddenIn(code, isRemade, seen) {
  const own = declaredIn(code);
  for (const match of code.matchAll(new RegExp(String.raw`(?<![\w$]|[^.]\.)${NAME}`, 'gu'))) {
    const [name] = match;
    if (own.has(name) || !whole.names.has(name) || name in globalThis || name in lexicals) continue;
    const before = code.slice(Math.max(match.index - 40, 0), match.index);
    const after = code.slice(match.index + name.length, match.index + name.length + 200);
    if (/[{,]\s*$/.test(before) && /^\s*:/.test(after)) continue;
    const isChanged = /(\+\+|--|\bdelete)\s*$/.test(before)
      || /^(\s*\.[\w$]+|\[[^\]]*\])*\s*(([-+*/%&|^]|\*\*|<<|>>>?|&&|\|\||\?\?)?=(?![=>])|\+\+|--|\.(add|clear|copyWithin|delete|fill|next|pop|push|reverse|set\w*|shift|sort|splice|unshift)\()/.test(after);
    if (isChanged || !isRemade) return name;
    const further = !seen.has(name) && hiddenIn(functionNamed(name), true, seen.add(name));
    if (further) return further;
  }
  return undefined;
}

/**
 * @param {Function} callable
 * @param {boolean} isRemade
 * @returns {string | undefined} A variable of an outer function that a copy would lose.
 */
function hiddenVariable(callable, isRemade) {
  const source = Function.prototype.toString.call(callable);
  const key = `${isRemade} ${source}`;
  if (!verdicts.has(key)) {
    if (!whole) {
      const code = sources.map(codeOf).join(';\n');
      whole = { code, names: declaredIn(code) };
    }
    const code = codeOf(source);
    const isArrow = /^(async\s*)?([\w$]+|\([^]*?\))\s*=>/.test(code);
    verdicts.set(key, !isRemade && isArrow && /\bthis\b/.test(code) ? 'this' : hiddenIn(code, isRemade, new Set()));
  }
  return verdicts.get(key);
}

/**
 * @param {object} object
 * @returns {boolean} Whether it is of a class with `#private` members.
 */
function hasPrivateFields(object) {
  for (let above = Object.getPrototypeOf(object); above && !roots.has(above); above = Object.getPrototypeOf(above)) {
    const maker = Object.getOwnPropertyDescriptor(above, 'constructor')?.value;
    const source = typeof maker === 'function' ? Function.prototype.toString.call(maker) : '';
    if (source.startsWith('class') && /\.#/.test(codeOf(source))) return true;
  }
  return false;
}
