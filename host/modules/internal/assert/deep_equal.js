// host/modules/internal/assert/deep_equal.js: structural equality, for `assert` and `util`.

const isObject = (value) => typeof value === "object" && value !== null;
const isListed = (object, key) => Object.prototype.propertyIsEnumerable.call(object, key);
const tagOf = (object) => Object.prototype.toString.call(object);
const kindOf = (object) => native.kindOf(native.proxyTarget(object));

// A text that is the same for values that are strictly equal, and seldom for others.
function digestOf(value, depth = 2) {
  if (!isObject(value)) return typeof value === "function" ? "" : String(value);
  if (depth === 0 || ArrayBuffer.isView(value)) return "";
  if (kindOf(value) === "Date") return `${value.getTime()}`;
  return Object.keys(value).sort().slice(0, 8).map((key) => digestOf(value[key], depth - 1)).join();
}

// Strict comparison uses Object.is, and looks at prototypes and symbols too. Loose comparison uses `==`.
function isDeepEqual(actual, expected, isStrict, skipsPrototypes = false) {
  const assumed = new Map(); // The pairs being compared, which count as equal when a cycle meets them again.

  function equal(left, right) {
    if (Object.is(left, right)) return true;
    if (!isObject(left) || !isObject(right)) return !isStrict && !isObject(left) && !isObject(right) && left == right;
    if (kindOf(left) !== kindOf(right) || tagOf(left) !== tagOf(right)) return false;
    if (isStrict && !skipsPrototypes && Object.getPrototypeOf(left) !== Object.getPrototypeOf(right)) return false;
    if (!assumed.has(left)) assumed.set(left, new Set());
    if (assumed.get(left).has(right)) return true;
    assumed.get(left).add(right);
    const result = haveEqualContents(left, right) && haveEqualProperties(left, right);
    assumed.get(left).delete(right);
    return result;
  }

  function haveEqualContents(left, right) {
    const sameItems = (first, second) => first.length === second.length && first.every((item, index) => equal(item, second[index]));
    const { bytesOf } = require("internal/encoding");
    switch (kindOf(left)) {
      case "Array": return left.length === right.length;
      case "TypedArray": return sameItems(left, right);
      case "ArrayBuffer": case "DataView": return sameItems(bytesOf(left), bytesOf(right));
      case "Date": return Object.is(left.getTime(), right.getTime());
      case "RegExp": return `${left}` === `${right}` && left.lastIndex === right.lastIndex;
      case "Boxed": return Object.is(native.unbox(left), native.unbox(right));
      case "Error": return ["name", "message", "cause", "errors"].every((key) => equal(left[key], right[key]));
      case "Map": case "Set": return left.size === right.size && haveEqualEntries(left, right);
      case "Promise": case "Opaque": return false;
      default: return left[Symbol.toStringTag] !== "URL" || left.href === right.href;
    }
  }

  // Entries under the same key pair up at once. The rest are searched for, each being used once.
  function haveEqualEntries(left, right) {
    const isShared = ([key]) => left.has(key) && right.has(key) && (!left.get || equal(left.get(key), right.get(key)));
    const digestOfEntry = ([key]) => (isStrict ? digestOf(key) : "");
    const candidatesByDigest = Map.groupBy([...right.entries()].filter((entry) => !isShared(entry)), digestOfEntry);
    return [...left.entries()].every((entry) => {
      if (isShared(entry)) return true;
      const candidates = candidatesByDigest.get(digestOfEntry(entry)) ?? [];
      const index = candidates.findIndex((other) => equal(entry[0], other[0]) && equal(entry[1], other[1]));
      return index >= 0 && candidates.splice(index, 1);
    });
  }

  function haveEqualProperties(left, right) {
    const keysOf = (object) => (ArrayBuffer.isView(object) ? native.namedKeys(object) : Reflect.ownKeys(object))
      .filter((key) => isListed(object, key) && (isStrict || typeof key === "string"));
    const keys = keysOf(left);
    return keys.length === keysOf(right).length && keys.every((key) => isListed(right, key) && equal(left[key], right[key]));
  }

  return equal(actual, expected);
}

// Whether `actual` has all that `expected` has. The items of an array must come in the same order.
function includesDeeply(actual, expected, assumed = new Map()) {
  if (!isObject(actual) || !isObject(expected)) return Object.is(actual, expected);
  if (kindOf(actual) !== kindOf(expected)) return false;
  if (assumed.get(expected) === actual) return true;
  assumed.set(expected, actual);
  const includes = (whole, part) => includesDeeply(whole, part, assumed);
  const hasProperties = (keys) => keys.every((key) => key in actual && includes(actual[key], expected[key]));
  const listed = (keys) => keys.filter((key) => isListed(expected, key));

  function hasInOrder(items, wanted) {
    let matched = 0;
    for (const item of items) {
      if (matched < wanted.length && includes(item, wanted[matched])) matched++;
    }
    return matched === wanted.length;
  }

  function hasInAnyOrder(items, wanted) {
    return wanted.every((part) => {
      const index = items.findIndex((item) => includes(item, part));
      return index >= 0 && items.splice(index, 1);
    });
  }

  function hasContents() {
    switch (kindOf(expected)) {
      case "Object": case "Arguments": return actual[Symbol.toStringTag] !== "URL" || actual.href === expected.href;
      case "Map": case "Set": return hasInAnyOrder([...actual], [...expected]);
      case "Error": return hasProperties(["name", "message", "cause", "errors"].filter((key) => expected[key] !== undefined && expected[key] !== ""));
      default: return isDeepEqual(actual, expected, true, true);
    }
  }

  const isList = kindOf(expected) === "Array" || kindOf(expected) === "TypedArray";
  const result = isList
    ? hasInOrder(actual, expected) && hasProperties(listed(native.namedKeys(expected)))
    : hasContents() && hasProperties(listed(Reflect.ownKeys(expected)));
  assumed.delete(expected);
  return result;
}

module.exports = { includesDeeply, isDeepEqual };
