// host/modules/internal/inspect.js: shows any value as text, the way Node does. Calls no getter unless asked to.

const customSymbol = Symbol.for("nodejs.util.inspect.custom");
const { getOwnPropertyDescriptor, getPrototypeOf, hasOwn } = Object;

const defaultOptions = {
  depth: 2, colors: false, showHidden: false, customInspect: true, getters: false, sorted: false,
  compact: 3, breakLength: 80, maxArrayLength: 100, maxStringLength: 10000,
};
const lineMargin = 9; // Room that a one-line object leaves for the name before it.
const styles = {
  special: "cyan", number: "yellow", bigint: "yellow", boolean: "yellow", undefined: "grey", null: "bold",
  string: "green", symbol: "green", date: "magenta", regexp: "red", module: "underline",
};
const colors = {
  reset: [0, 0], bold: [1, 22], dim: [2, 22], italic: [3, 23], underline: [4, 24], inverse: [7, 27],
  blink: [5, 25], hidden: [8, 28], strikethrough: [9, 29], doubleunderline: [21, 24], framed: [51, 54], overlined: [53, 55],
  gray: [90, 39], grey: [90, 39], bgGray: [100, 49], bgGrey: [100, 49],
};
["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"].forEach((name, index) => {
  colors[name] = [30 + index, 39];
  colors[name + "Bright"] = [90 + index, 39];
  const background = `bg${name[0].toUpperCase()}${name.slice(1)}`;
  colors[background] = [40 + index, 49];
  colors[`${background}Bright`] = [100 + index, 49];
});

const paint = (text, color) => `\x1b[${colors[color][0]}m${text}\x1b[${colors[color][1]}m`;
// A terminal's control sequences, its commands (such as links) and its short escapes.
const terminalControl = /(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\x9c]*(?:\x07|\x1b\\|\x9c)|\x1b[()#]?[0-Z^-~]/g;
const withoutColors = (text) => text.replace(terminalControl, "");
const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const numberText = (number) => (Object.is(number, -0) ? "-0" : `${number}`);
const readGetter = (prototype, key, object) => getOwnPropertyDescriptor(prototype, key).get.call(object);
const typedArrayPrototype = getPrototypeOf(Uint8Array.prototype);

// In terminal columns.
function widthOf(text) {
  if (/^[ -~]*$/.test(text)) return text.length;
  let width = 0;
  for (const character of withoutColors(text).normalize()) width += native.columnWidth(character.codePointAt(0));
  return width;
}

const shortEscapes = { "\b": "\\b", "\t": "\\t", "\n": "\\n", "\f": "\\f", "\r": "\\r", "\\": "\\\\" };
function escapeCharacter(character) {
  const digits = character.charCodeAt(0).toString(16);
  return shortEscapes[character] ?? (digits.length > 2 ? `\\u${digits}` : `\\x${digits.toUpperCase().padStart(2, "0")}`);
}
const escapeText = (text) => text.replace(/[\0-\x1f\x7f-\x9f\\\ud800-\udfff]/gu, escapeCharacter);

// Picks a quotation mark that needs no escape, if there is one.
function quote(text) {
  const escaped = escapeText(text);
  const mark = ["'", '"', "`"].find((mark) => !text.includes(mark) && (mark !== "`" || !text.includes("${")));
  return mark ? mark + escaped + mark : `'${escaped.replaceAll("'", "\\'")}'`;
}

// Null for an object without a prototype.
function constructorName(object) {
  for (let holder = object; holder !== null; holder = getPrototypeOf(holder)) {
    const constructor = getOwnPropertyDescriptor(holder, "constructor")?.value;
    if (typeof constructor !== "function" || constructor.name === "") continue;
    if (Object.prototype.isPrototypeOf.call(constructor.prototype ?? {}, object)) return String(constructor.name);
  }
  const prototype = getPrototypeOf(object);
  return prototype === null ? null : `Object <${inspect(prototype, { depth: getPrototypeOf(prototype) ? -1 : 0 })}>`;
}

// Lays short items out in columns, aiming at a roughly square block. Returns the rows, or the items if that is no use.
function arrangeInColumns(items, alignsRight, hasRemark, room, compact) {
  const count = items.length - (hasRemark ? 1 : 0);
  const widths = items.slice(0, count).map(widthOf);
  const total = widths.reduce((sum, width) => sum + width + 2, 0);
  const cell = widths.reduce((widest, width) => Math.max(widest, width), 0) + 2;
  if (cell * 3 >= room || (total / cell <= 5 && cell > 8)) return items;
  const typicalCell = Math.max(cell - 3 - Math.sqrt(cell - total / items.length), 1);
  const columns = Math.min(
    Math.round(Math.sqrt(2.5 * typicalCell * count) / typicalCell), Math.floor(room / cell), compact * 4, 15);
  if (columns <= 1) return items;
  const columnWidths = Array(columns).fill(0);
  widths.forEach((width, index) => (columnWidths[index % columns] = Math.max(columnWidths[index % columns], width)));
  const rows = [];
  for (let start = 0; start < count; start += columns) {
    const row = items.slice(start, Math.min(start + columns, count));
    rows.push(row.map((item, column) => {
      const padding = " ".repeat(columnWidths[column] - widths[start + column]);
      if (column === row.length - 1) return alignsRight ? padding + item : item;
      return alignsRight ? `${padding}${item}, ` : `${item}, ${padding}`;
    }).join(""));
  }
  return hasRemark ? [...rows, items[count]] : rows;
}

class Inspector {
  ancestors = [];
  cycleNumbers = new Map();
  indentation = 0;
  latestLevel = 0; // Of the object that was opened most recently.

  constructor(options) {
    this.options = { ...defaultOptions, ...options };
    for (const limit of ["depth", "maxArrayLength", "maxStringLength"]) this.options[limit] ??= Infinity;
  }

  style(text, kind) {
    return this.options.colors && styles[kind] ? paint(text, styles[kind]) : text;
  }

  digits(text) {
    if (!this.options.numericSeparator || text.includes("e")) return text;
    return text.split(".").map((part, index) => part.replace(index === 0 ? /\B(?=(\d{3})+$)/g : /(?<=^(\d{3})+)\B/g, "_")).join(".");
  }

  string(text) {
    const { maxStringLength, breakLength, compact } = this.options;
    const cut = text.length - maxStringLength;
    if (cut > 0) text = text.slice(0, maxStringLength);
    const wraps = compact !== true && text.length > 16 && text.length > breakLength - this.indentation - 4;
    const lines = (wraps ? text.split(/(?<=\n)/) : [text]).map((line) => this.style(quote(line), "string"));
    return lines.join(` +\n${" ".repeat(this.indentation + 2)}`) + (cut > 0 ? `... ${plural(cut, "more character")}` : "");
  }

  value(value, level) {
    if (value === null) return this.style("null", "null");
    switch (typeof value) {
      case "string": return this.string(value);
      case "number": return this.style(this.digits(numberText(value)), "number");
      case "bigint": return this.style(`${this.digits(`${value}`)}n`, "bigint");
      case "object": case "function": break;
      default: return this.style(String(value), typeof value);
    }
    const proxyParts = this.options.showProxy && native.proxyParts(value);
    if (proxyParts) return this.layOut("Proxy [", proxyParts.map((part) => this.member(part, level)), "]", level, false, false);
    const object = native.proxyTarget(value);
    if (object === null) return this.style("<Revoked Proxy>", "special");
    const custom = this.options.customInspect && object[customSymbol];
    if (typeof custom === "function" && custom !== inspect && object.constructor?.prototype !== object) {
      const depth = this.options.depth - level;
      const result = custom.call(value, depth, { ...this.options, depth, stylize: this.style.bind(this) }, inspect);
      if (typeof result === "string") return result.replaceAll("\n", `\n${" ".repeat(this.indentation)}`);
      if (result !== value) return this.value(result, level);
    }
    if (!this.ancestors.includes(object)) return object === value ? this.object(object, level) : `Proxy(${this.object(object, level)})`;
    if (!this.cycleNumbers.has(object)) this.cycleNumbers.set(object, this.cycleNumbers.size + 1);
    return this.style(`[Circular *${this.cycleNumbers.get(object)}]`, "special");
  }

  member(value, level) {
    this.indentation += 2;
    const text = this.value(value, level + 1);
    this.indentation -= 2;
    return text;
  }

  propertyValue(object, key, level) {
    let descriptor;
    try {
      descriptor = getOwnPropertyDescriptor(object, key) ?? { value: object[key] };
    } catch {
      return this.style("<uninitialized>", "special"); // A module's binding.
    }
    if (!descriptor.get && !descriptor.set) return this.member(descriptor.value, level);
    const label = !descriptor.get ? "Setter" : descriptor.set ? "Getter/Setter" : "Getter";
    if (!this.options.getters || !descriptor.get) return this.style(`[${label}]`, "special");
    const value = object[key];
    return Object(value) === value ? `[${label}] ${this.member(value, level)}` : `[${label}: ${this.member(value, level)}]`;
  }

  property(object, key, level, isListed) {
    let name = key;
    if (typeof key === "symbol") name = this.style(escapeText(key.toString()), "symbol");
    else if (key === "__proto__") name = "['__proto__']";
    else if (!/^[A-Za-z_]\w*$/.test(key)) name = this.style(quote(key), "string");
    return `${isListed ? name : `[${name}]`}: ${this.propertyValue(object, key, level)}`;
  }

  withRemark(items, omitted) {
    return omitted > 0 ? [...items, `... ${plural(omitted, "more item")}`] : items;
  }

  elements(array, length, level) {
    const items = [];
    let index = 0;
    let present;
    while (index < length && items.length < this.options.maxArrayLength) {
      if (hasOwn(array, index)) {
        items.push(this.propertyValue(array, index++, level));
        continue;
      }
      present ??= Object.getOwnPropertyNames(array).map(Number);
      const next = present.find((other) => other > index) ?? length;
      items.push(this.style(`<${plural(next - index, "empty item")}>`, "undefined"));
      index = next;
    }
    return this.withRemark(items, length - index);
  }

  entries(iterator, size, show) {
    const items = [];
    for (const entry of iterator) {
      if (items.length >= this.options.maxArrayLength) break;
      items.push(show(entry));
    }
    return this.withRemark(items, size - items.length);
  }

  bytes(buffer) {
    const shown = new Uint8Array(buffer, 0, Math.min(buffer.byteLength, this.options.maxArrayLength));
    const omitted = buffer.byteLength - shown.length;
    const digits = Array.from(shown, (byte) => byte.toString(16).padStart(2, "0")).join(" ");
    return `${this.style("[Uint8Contents]", "special")}: <${digits}${omitted ? ` ... ${plural(omitted, "more byte")}` : ""}>`;
  }

  functionLabel(callable, name, tag) {
    const ownName = (hasOwn(callable, "name") && String(callable.name)) || "";
    if (/^class[\s{][^]*\}$/.test(Function.prototype.toString.call(callable))) {
      const parent = getPrototypeOf(callable)?.name;
      return `[class ${ownName || "(anonymous)"}${parent ? ` extends ${parent}` : ""}]`;
    }
    const type = /^(Async)?(Generator)?Function$/.test(name) ? name : "Function";
    const label = `[${type}${name === null ? " (null prototype)" : ""}${ownName ? `: ${ownName}` : " (anonymous)"}]`;
    return label + (name !== null && name !== type ? ` ${name}` : "") + (tag ? ` [${tag}]` : "");
  }

  errorLabel(error, name) {
    let text = typeof error.stack === "string" && error.stack ? error.stack : Error.prototype.toString.call(error);
    const claimed = String(error.name);
    // A subclass that sets no `name` would pass for its parent.
    if (name && claimed.endsWith("Error") && text.startsWith(claimed) && /^($|[:\n])/.test(text.slice(claimed.length)) && name !== claimed) {
      text = (name.includes(claimed) ? name : `${name} [${claimed}]`) + text.slice(claimed.length);
    }
    if (!text.includes("\n    at ")) text = `[${text}]`;
    return text.replaceAll("\n", `\n${" ".repeat(this.indentation)}`);
  }

  // How to show an object: a `label` that can stand alone, or a `prefix` before its brackets; its own `items`.
  describe(object, kind, name, tag, level) {
    const prefix = (fallback, size = "") =>
      `${name === null ? `[${fallback}${size}: null prototype]` : name + size} ${tag && (name ?? fallback) !== tag ? `[${tag}] ` : ""}`;
    const labelled = (expected, text, style) => ({ label: this.style((name === expected ? "" : prefix(expected)) + text, style) });
    const member = (value) => this.member(value, level);
    const list = (prefix, length) => ({ prefix, isList: true, size: length, items: () => this.elements(object, length, level) });
    const collection = (Type, iterate, show) => {
      const size = readGetter(Type.prototype, "size", object);
      return { prefix: prefix(kind, `(${size})`), size, items: () => this.entries(iterate.call(object), size, show) };
    };
    switch (kind) {
      case "Array": return list(name === "Array" && !tag ? "" : prefix("Array", `(${object.length})`), object.length);
      case "TypedArray": {
        const length = readGetter(typedArrayPrototype, "length", object);
        return list(prefix(tag, `(${length})`), length);
      }
      case "Set": return collection(Set, Set.prototype.values, member);
      case "Map": return collection(Map, Map.prototype.entries, ([key, value]) => `${member(key)} => ${member(value)}`);
      case "Function": return { label: this.style(this.functionLabel(object, name, tag), "special") };
      case "RegExp": return labelled("RegExp", RegExp.prototype.toString.call(new RegExp(object)), "regexp");
      case "Date": return labelled("Date", new Date(object).toJSON() ?? "Invalid Date", "date");
      case "Error": return { label: this.errorLabel(object, name) };
      case "Boxed": {
        const primitive = native.unbox(object);
        const type = Object(primitive).constructor.name;
        const shown = inspect(primitive, { breakLength: Infinity });
        return { label: this.style(`[${type}${name === type ? "" : ` (${name})`}: ${shown}]`, typeof primitive) };
      }
      case "Promise": {
        const [state, result] = native.promiseState(object);
        const mark = state === "fulfilled" ? [] : [this.style(`<${state}>`, "special")];
        return { prefix: prefix(kind), size: 1, items: () => [[...mark, ...(state === "pending" ? [] : [member(result)])].join(" ")] };
      }
      case "ArrayBuffer":
        return { prefix: prefix(kind), size: 1, hidden: ["byteLength"], items: () => [object.detached ? "(detached)" : this.bytes(object)] };
      case "DataView": return { prefix: prefix(kind), hidden: ["byteLength", "byteOffset", "buffer"] };
      case "Module": return { prefix: "[Module: null prototype] " };
      case "Arguments": return { prefix: "[Arguments] " };
    }
    if (object instanceof Error) return { label: this.errorLabel(object, name) };
    if (object instanceof WeakMap || object instanceof WeakSet) {
      return { prefix: prefix(name), size: 1, items: () => [this.style("<items unknown>", "special")] };
    }
    const [iterator, givesEntries] = native.copyIterator(object) ?? [];
    if (iterator) {
      const rest = [...iterator];
      const title = givesEntries ? tag.replace("Iterator", "Entries") : tag;
      return { prefix: `[${title}] `, size: rest.length, items: () => this.elements(rest, rest.length, level) };
    }
    return { prefix: name === "Object" && !tag ? "" : prefix("Object") };
  }

  object(object, level) {
    const { showHidden, depth, sorted } = this.options;
    const kind = native.kindOf(object);
    const name = constructorName(object);
    const isListed = (key) => kind === "Module" ? typeof key === "string" : Object.prototype.propertyIsEnumerable.call(object, key);
    let tag = object[Symbol.toStringTag];
    if (typeof tag !== "string" || tag === name || isListed(Symbol.toStringTag)) tag = "";
    const { label = "", prefix = "", isList = false, size = 0, hidden = [], items } = this.describe(object, kind, name, tag, level);

    let keys = isList || kind === "Boxed" ? native.namedKeys(object) : Reflect.ownKeys(object);
    if (!showHidden) keys = keys.filter(isListed);
    if (kind === "Error" || object instanceof Error) {
      keys = keys.filter((key) => !["name", "message", "stack"].includes(key) || !label.includes(object[key]));
      keys.push(...["cause", "errors"].filter((key) => hasOwn(object, key) && !keys.includes(key)));
    }
    keys.unshift(...hidden);
    const brackets = isList ? "[]" : "{}";
    if (size === 0 && keys.length === 0) return label || prefix + brackets;
    if (level > depth) {
      const summary = name === null ? `${kind === "Module" ? kind : "Object"}: null prototype` : name + (tag ? ` [${tag}]` : "");
      return kind === "RegExp" ? label : this.style(`[${summary}]`, "special");
    }

    this.ancestors.push(object);
    this.latestLevel = level;
    const own = items?.() ?? [];
    const properties = keys.map((key) => this.property(object, key, level, isListed(key)));
    this.ancestors.pop();
    let parts = [...own, ...properties];
    if (sorted) parts = isList ? [...own, ...properties.sort()] : parts.sort(sorted === true ? undefined : sorted);
    const reference = this.cycleNumbers.has(object) ? this.style(`<ref *${this.cycleNumbers.get(object)}>`, "special") + " " : "";
    const opening = `${reference}${label && label + " "}${prefix}${brackets[0]}`;
    return this.layOut(opening, parts, brackets[1], level, isList && object, label !== "");
  }

  // One line is for the innermost few levels, and only if it fits.
  layOut(opening, parts, closing, level, list, hasLabel) {
    const { breakLength, maxArrayLength } = this.options;
    const compact = this.options.compact === true ? Infinity : Number(this.options.compact);
    let rows = parts;
    if (list && parts.length > 6 && compact >= 1 && compact !== Infinity && !parts.some((part) => part.includes("\n"))) {
      const isNumeric = parts.every((part, index) => typeof list[index] === "number" || typeof list[index] === "bigint");
      rows = arrangeInColumns(parts, isNumeric, parts.length > maxArrayLength, breakLength - this.indentation, compact);
    }
    if (rows === parts && this.latestLevel - level < compact) {
      const line = `${opening} ${parts.join(", ")} ${closing}`;
      const length = this.options.colors ? withoutColors(line).length : line.length;
      if (length + this.indentation + lineMargin - hasLabel <= breakLength && !line.includes("\n")) return line;
    }
    const newLine = `\n${" ".repeat(this.indentation)}`;
    return `${opening}${newLine}  ${rows.join(`,${newLine}  `)}${newLine}${closing}`;
  }
}

function inspect(value, options, depth = defaultOptions.depth, colors = false) {
  return new Inspector(typeof options === "boolean" ? { showHidden: options, depth, colors } : options).value(value, 0);
}
Object.assign(inspect, { custom: customSymbol, colors, styles });
Object.defineProperty(inspect, "defaultOptions", { get: () => defaultOptions, set: (options) => Object.assign(defaultOptions, options) });

const languageClasses = new Set([Object, Array, Error, Date, RegExp, Map, Set, Promise, Number, String, Boolean, Symbol, BigInt, typedArrayPrototype.constructor]);

// Whether its `toString` or Symbol.toPrimitive is not one of the language's own.
function hasOwnWayToString(object) {
  for (let holder = native.proxyTarget(object); holder !== null; holder = getPrototypeOf(holder)) {
    if (!hasOwn(holder, "toString") && !hasOwn(holder, Symbol.toPrimitive)) continue;
    const isErrorWithCode = Error.isError(holder);
    return !isErrorWithCode && !languageClasses.has(getOwnPropertyDescriptor(holder, "constructor")?.value);
  }
  return false;
}

function formatOne(letter, value, options) {
  const numeric = (convert) => (typeof value === "symbol" ? "NaN" : inspect(convert(value), options));
  switch (letter) {
    case "s":
      if (typeof value === "number" || typeof value === "bigint") return inspect(value);
      if (typeof value !== "object" || value === null || hasOwnWayToString(value)) return String(value);
      return inspect(value, { ...options, depth: 0, colors: false });
    case "d": return numeric(typeof value === "bigint" ? BigInt : Number);
    case "i": return numeric(typeof value === "bigint" ? BigInt : parseInt);
    case "f": return numeric(parseFloat);
    case "o": return inspect(value, { ...options, showHidden: true, depth: 4 });
    case "O": return inspect(value, options);
    case "c": return "";
  }
  try {
    return `${JSON.stringify(value)}`;
  } catch (error) {
    if (String(error?.message).includes("circular")) return "[Circular]";
    throw error;
  }
}

function formatWithOptions(options, ...values) {
  let used = 1;
  if (typeof values[0] === "string" && values.length > 1) {
    values[0] = values[0].replace(/%([sdifjoOc%])/g, (whole, letter) => {
      if (letter === "%") return "%";
      return used < values.length ? formatOne(letter, values[used++], options) : whole;
    });
    values.splice(1, used - 1);
  }
  return values.map((value) => (typeof value === "string" ? value : inspect(value, options))).join(" ");
}

module.exports = { inspect, formatWithOptions, widthOf, withoutColors, paint };
