"""The arguments that a function gets: usual ones while it warms up, and odd ones afterwards.

`n` is the number of the round. Each parameter keeps to one family of usual arguments.
"""

from .sorts import Sort

_INSTANCES = [
    ["new @@Base(n & 7, {{1 2 3}})"],
    ["new @@Base(n / 2, 1.5)"],
    ["new @@Base(n & 7, 2)", "new @@Derived(3, n & 3)"],
    ["new @@Base(n & 7, 2)", "new @@Other(4, n & 3)"],
    ["new @@Base(n / 2, n & 3)", "new @@Other(1.5, 2)"],
    ["new @@Base(1, n & 7)", "new @@Derived(2, 0.5)", "new @@Other(n & 3, 4)", "@@origin"],
]
_OBJECTS = [
    *_INSTANCES,
    ["{ x: n & 7, y: {{1 2}}, next: null }"],
    ["{ x: n & 7, y: 2, next: null }", "{ x: 1, y: 3, next: new @@Leaf(n & 3) }"],
    ["{ x: n & 7, y: 2, next: new @@Leaf(1) }", "{ y: 0.5, x: 1, next: null }"],
    ["@@kept", "{ x: 2.5, y: 2, next: null }"],
    ["@@records[n & 7]", "@@records[{{0 3 5}}]"],
]
_ARRAYS = [["{{@@rising @@falling}}.slice()"], ["@@halves.slice()"], ["new Array(16).fill(2)"], ["@@row", "[n, 2, 3]"]]
_TYPED = [
    ["new Int32Array({{@@rising @@rising @@falling}})"],
    ["new Int32Array(@@huge)"],
    ["new Float64Array({{@@inexact @@halves}})"],
    ["new Float32Array({{@@inexact @@halves}})"],
    ["new Uint8Array(@@wide)"],
    ["new Uint8ClampedArray(@@wide)"],
    ["new Int16Array(@@falling)"],
    ["new Uint32Array({{@@rising @@falling}})"],
    ["{{@@words @@shifted}}"],
    ["@@cells"],
]
VARYING = ["n & 7", "{{0 1 2 3 4 5}}"]
_INTS = [
    VARYING,
    ["n % 12", "{{1 2 6 9}}"],
    ["{{1 1 2}}"],
    ["1"],
    ["{{2 4 8}}"],
    ["(n & 7) - 3", "{{-1 1 2}}"],
    ["n * 70001", "n"],
]
_NUMBERS = [["(n & 7) + 0.25", "{{0.5 1.5 -2.25}}"], ["(n & 7) / 2", "{{1 2 0.5}}"], *_INTS[:3]]
_TEXTS = [['{{"quick" "a-1" "brown_fox_jumps_on"}}'], ['{{"" "a" "-o"}}', '"k" + (n & 7)'], ['{{"\\u2603ab" "ok"}}']]

USUAL: dict[Sort, list[list[str]]] = {
    Sort.INT: _INTS,
    Sort.NUMBER: _NUMBERS,
    Sort.BIG: [["BigInt(n & 7)", "{{3n -9n}}"], ["BigInt(n) << 40n", "9223372036854775807n"]],
    Sort.BOOL: [["{{true false}}", "n % 3 === 0"], ["true"], ["false"]],
    Sort.TEXT: _TEXTS,
    Sort.INSTANCE: _INSTANCES,
    Sort.OBJECT: _OBJECTS,
    Sort.LINK: [[*family, "null"] for family in _OBJECTS],
    Sort.ARRAY: _ARRAYS,
    Sort.TYPED: _TYPED,
    Sort.LIST: [*_ARRAYS, *_ARRAYS, *_TYPED],
    Sort.SERIES: [
        ["new Int32Array({{@@rising @@rising @@falling}})"],
        ["wave(Int32Array, 60, 5)"],
        ["new {{Uint8Array Int16Array}}(@@wide)"],
    ],
    Sort.ITERABLE: [*_ARRAYS, ["new Set([n, 2])"], ["@@countdown(n & 3)"], ["[n, 1]", "new Set([1])", "@@cells"]],
    Sort.FUNCTION: [["@@callback"], ["@@makeCounter(n & 3)"], ["@@hooks[{{0 1}}]"], ["@@hooks[n & 7]"]],
    Sort.ANY: [*_NUMBERS, *_TEXTS, ["n & 3", "{{null undefined 0.5}}"], ["n & 3", '{{"a" true null}}', "@@origin"]],
}

_ODD_NUMBERS = [
    "{{0 -1 -1 2 3 5 13 13 16 40 255 65536}}",
    "{{0 -1 2 3 5 13 40}}",
    "{{2147483647 -2147483648 2147483648 4294967295 2**53}}",
    "{{-0 0.5 -7.25 1e21 NaN Infinity -Infinity}}",
    "{{true false null undefined}}",
    "{ valueOf: () => poke(note(6)) }",
]
_ODD_INSTANCES = [
    "new {{@@Base @@Derived @@Other @@Relay}}({{1.5 -0 NaN 2147483647 null undefined}}, {{2 0.5}})",
    "Object.{{freeze seal}}(new @@Base(3, 3))",
    "{ __proto__: @@Base.prototype, y: 7, x: 8, next: null }",
    "Object.assign(new @@Derived(1, 1), { {{size scale}}: () => 9 })",
    'Object.defineProperty(new @@Base(0, 0), "x", { get: () => poke(n & 7) })',
    "without(new @@Derived(1, 1), {{'x' 'y'}})",
    "new Proxy(new @@Base(2, 2), {})",
]
_ODD_OBJECTS = [
    *_ODD_INSTANCES,
    "@@kept",
    "{ {{x y}}: 0.5 }",
    "{ x: 1, y: 2, next: {{null undefined 7 @@kept}} }",
    "null",
]
_ODD_ARRAYS = [
    "[]",
    "[1, , 3, , 5, 6]",
    "[null, 2, undefined, 4.5]",
    "{{@@inexact @@huge}}.slice()",
    "Object.{{freeze seal}}([1, {{2 2.5}}])",
]
_ODD_TYPED = [
    *(family[0] for family in _TYPED),
    "new {{Int8Array Int32Array Float64Array}}({{0 1 7}})",
    "new {{Float64Array Float32Array}}(new Uint8Array(128).fill({{255 127}}).buffer)",
]
_ODD_TEXTS = ['{{"" "" "x" "\\ud83d\\ude00" "na\\u00efve" "3"}}', '"sixteen_letters_" + "and_" + n']

ODD: dict[Sort, list[str]] = {
    Sort.INT: _ODD_NUMBERS,
    Sort.NUMBER: _ODD_NUMBERS,
    Sort.BIG: ["{{0n -1n 2n**63n -(2n**63n) 2n**70n 3}}", "{ valueOf: () => poke(2n) }"],
    Sort.BOOL: ["{{true false true false 0 1 null}}"],
    Sort.TEXT: _ODD_TEXTS,
    Sort.INSTANCE: _ODD_INSTANCES,
    Sort.OBJECT: _ODD_OBJECTS,
    Sort.LINK: [*_ODD_OBJECTS, "undefined"],
    Sort.ARRAY: _ODD_ARRAYS,
    Sort.TYPED: _ODD_TYPED,
    Sort.LIST: [*_ODD_ARRAYS, *_ODD_ARRAYS, *_ODD_TYPED],
    Sort.SERIES: ["wave({{Int32Array Int32Array Uint32Array Float64Array}}, {{0 60 3000}}, {{46341 2**30 2**31-1}})"],
    Sort.ITERABLE: [*_ODD_ARRAYS, "Int8Array.of(n, 1)", "[n, , 4].values()", "@@countdown(3)", "null"],
    Sort.FUNCTION: ["@@hooks[{{3 5 6 7}}]", "{{Math.abs @@checked undefined}}", "() => 0.5"],
    Sort.ANY: [*_ODD_NUMBERS, *_ODD_TEXTS, "@@kept"],
}

# Long enough for a sum of int32s to pass 2^53.
LONG_SERIES = "wave(Int32Array, {{9e6 1e7}}, {{2**31-1 2**31-3 -(2**31-1)}})"
