// Compares small random expressions, optimized after ordinary operands, with the interpreter on extreme ones.
// Usage: hunch --deterministic --expose-internals tests/optimizer/expressions.js [COUNT [SEED]]
const [count = 300, firstSeed = 1] = process.argv.slice(2).map(Number);
let seed = 0;
const below = (limit) => ((seed = (Math.imul(seed, 1664525) + 1013904223) | 0) >>> 8) % limit;
const pick = (choices) => choices[below(choices.length)];

const leaves = ["a", "a", "a", "b", "b", "b", "0", "0", "1", "-1", "2", "3", "31", "32", "255", "0.5", "-0", "2147483647"];
const forms = [
  ...["+", "-", "*", "/", "%", "+", "-", "*", "%", "&", "|", "^", "<<", ">>", ">>>", "**", "&&", "||"].map((op) => `((#) ${op} #)`),
  ...["<", "<=", "===", "!=="].map((op) => `(# ${op} # ? # : #)`),
  ...["abs", "floor", "ceil", "round", "trunc", "sign", "fround", "clz32", "sqrt"].map((name) => `Math.${name}(#)`),
  ...["min", "max", "imul"].map((name) => `Math.${name}(#, #)`),
  "(- #)", "~#", "(# | 0)", "(# >>> 0)", "Math.floor(# / 4)", "(+!#)", "(t = #, t * t)", "(t = #, t - t)", "(t = #, t++, t)",
];
const uses = [
  "#", "#", "1 / #", "# | 0", "# < #", "# >= 0", "!#", "isNaN(#)", "Number.isInteger(#)", "Object.is(#, 0)", "typeof #", "'' + #",
  ...["floats", "singles", "bytes", "clamped", "words", "list"].flatMap((array) => [`(${array}[1] = #, ${array}[1])`, `${array}[#]`]),
  "# in list", "'abcdefgh'.charCodeAt(#)", "'abcdefgh'.slice(#)", "[#][0]", "({ x: # }).x", "String.fromCharCode(#)",
  "(() => { switch (#) { case 0: return 5; case 1: case 2: case 3: return 6; } })()",
  "(() => { let s = #; for (let i = 0; i < 3; i++) s = #; return s; })()",
];
const expand = (form, depth) => form.replace(/#/g, () => (depth === 0 || below(5) === 0 ? pick(leaves) : expand(pick(forms), depth - 1)));
const ordinary = [[6, 3], [4, 2], [7, 1], [5, 2.5], [1.5, 3.25], [2, 2]];
const extreme = [0, -0, 1, -1, -3, 8, 32, 0.5, -0.5, -0.2, 2.5, 65536, 46341, 2 ** 31 - 1, -(2 ** 31), 2 ** 31, 2 ** 32 + 5, 2 ** 53, NaN, -Infinity];

function create(expression) {
  return new Function(`const values = [0, 1, 2, 3, 4, 5, 6, 7], list = [...values];
    const [floats, singles, bytes, clamped, words] =
        [Float64Array, Float32Array, Int8Array, Uint8ClampedArray, Uint32Array].map((Type) => new Type(values));
    return (a, b) => { let t; return ${expression}; };`)();
}

let mismatches = 0;
for (let number = firstSeed; number < firstSeed + count; number++) {
  seed = Math.imul(number, 0x9e3779b1);
  const expression = expand(pick(uses), 1 + below(3)), usual = pick(ordinary);
  const interpreted = create(expression), optimized = create(expression);
  optimized(...usual);
  $hunch.optimize(optimized);
  for (let round = 0; round < 15; round++) {
    // Code that exits only now and then is kept.
    for (let i = 0; i < 10; i++) optimized(...usual);
    const operands = [pick([pick(extreme), pick(extreme), usual[0]]), pick([pick(extreme), usual[1]])];
    const expected = interpreted(...operands), actual = optimized(...operands);
    if (Object.is(actual, expected)) continue;
    console.log(`seed ${number}: ${expression} of`, operands, "gave", actual, "and not", expected);
    mismatches++;
    break;
  }
}
console.log(`${count - mismatches} expressions agreed, ${mismatches} did not`);
process.exitCode = mismatches > 0 ? 1 : 0;
