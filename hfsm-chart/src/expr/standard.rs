//! Names that ECMAScript defines. The built-in evaluator must not take one for a name with no value.

use std::collections::BTreeSet;
use std::sync::LazyLock;

const GLOBALS: &str = "AggregateError Array ArrayBuffer AsyncDisposableStack Atomics BigInt BigInt64Array \
    BigUint64Array Boolean DataView Date DisposableStack Error EvalError Float16Array Float32Array \
    Float64Array Function In Int16Array Int32Array Int8Array InternalError Iterator JSON Map Math Number \
    Object Promise Proxy RangeError ReferenceError Reflect RegExp Set SharedArrayBuffer String \
    SuppressedError Symbol SyntaxError TypeError URIError Uint16Array Uint32Array Uint8Array \
    Uint8ClampedArray WeakMap WeakSet atob btoa decodeURI decodeURIComponent encodeURI encodeURIComponent escape \
    console eval globalThis isFinite isNaN parseFloat parseInt queueMicrotask unescape";

const OF_EVERY_OBJECT: &str = "__defineGetter__ __defineSetter__ __lookupGetter__ __lookupSetter__ \
    __proto__ constructor hasOwnProperty isPrototypeOf propertyIsEnumerable toLocaleString toString valueOf";

/// Of arrays, text and numbers.
const METHODS: &str = "anchor at big blink bold charAt charCodeAt codePointAt concat copyWithin endsWith \
    entries every fill filter find findIndex findLast findLastIndex fixed flat flatMap fontcolor fontsize \
    forEach includes indexOf isWellFormed italics join keys lastIndexOf link localeCompare map match \
    matchAll normalize padEnd padStart pop push reduce reduceRight repeat replace replaceAll reverse search \
    shift slice small some sort splice split startsWith strike sub substr substring sup toExponential \
    toFixed toLocaleLowerCase toLocaleUpperCase toLowerCase toPrecision toReversed toSorted toSpliced \
    toUpperCase toWellFormed trim trimEnd trimLeft trimRight trimStart unshift values with";

/// Words that start a statement, and so never an expression.
const STATEMENTS: &str = "break case catch const continue debugger default do else enum export extends \
    finally for if return switch throw try var while with";

const OTHER_KEYWORDS: &str =
    "class delete false function import in instanceof new null super this true typeof void";

macro_rules! lists {
    ($list:expr, $name:expr) => {{
        static SET: LazyLock<BTreeSet<&str>> = LazyLock::new(|| $list.split(' ').collect());
        SET.contains($name)
    }};
}

pub(super) fn is_global(name: &str) -> bool {
    lists!(GLOBALS, name) || is_of_every_object(name)
}

pub(crate) fn is_of_every_object(name: &str) -> bool {
    lists!(OF_EVERY_OBJECT, name)
}

pub(crate) fn is_method(name: &str) -> bool {
    lists!(METHODS, name)
}

pub(super) fn is_statement(word: &str) -> bool {
    lists!(STATEMENTS, word)
}

pub(super) fn is_keyword(word: &str) -> bool {
    is_statement(word) || lists!(OTHER_KEYWORDS, word)
}
