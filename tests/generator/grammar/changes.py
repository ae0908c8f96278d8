"""Rules that redefine what optimized code takes for granted: shapes, prototypes, constants and builtins."""

from ..rules import Rule, Topic, calling
from ..sorts import Sort
from .core import constant

_ATTRIBUTE = "{{enumerable enumerable writable}}: {{true false}}"

# These are part of a function's ordinary work, and also happen between its calls.
_OF_ONE_OBJECT: list[Rule | str] = [
    Rule('Object.defineProperty($var_object, "{{x y}}", { value: $number });', 2),
    Rule('Object.defineProperty($var_object, "{{x y}}", { value: $number, ' + _ATTRIBUTE + " });", 2),
    Rule('Object.defineProperty($var_object, "{{x y}}", { ' + _ATTRIBUTE + " });", 2),
    'Object.defineProperty($var_object, "{{x y}}", { get: () => poke(4), set(value) { this.tag = value; } });',
    "delete $var_object.{{x y z tag}};",
    "{ delete $var_object1.y; $var_object1.y = $number; }",
    "$var_object.{{z extra}} = $number;",
    "Object.assign($var_object, { {{x y z}}: $number });",
    "$var_instance.{{size scale}} = $function;",
    Rule("Object.{{freeze seal preventExtensions}}($var_object);", 0.5),
    Rule("Object.setPrototypeOf($var_instance, {{@@Base @@Derived @@Other}}.prototype);", 0.5),
]

_OF_THE_UNIT: list[Rule | str] = [
    Rule("{{@@Base @@Derived @@Other}}.prototype.{{size scale}} = $function;", 4),
    "delete @@Derived.prototype.{{size scale}};",
    "@@Base.prototype.{{z extra}} = $number;",
    'Object.defineProperty(@@Base.prototype, "{{half x extra}}", { get: () => 1, set(value) { note(value); } });',
    "Object.setPrototypeOf(@@Derived.prototype, @@Other.prototype);",
    Rule("$set_number = {{1.5 (-0) undefined 2147483648}};", 3),
    Rule("$var_object.{{x y}} = {{0.5 (-0) null undefined 4294967296}};", 3),
    "@@settings.{{scale extra}} = $number;",
    '@@phrase = "na\\u00efve \\u2603";',
    "@@callback = $function;",
    "@@hooks[$int & 7] = $function;",
    "@@total = (first) => first;",
    "@@grid[2][1] = {{0.5 null}};",
    "$var_array[{{1 20}}] = {{0.5 undefined}};",
    "delete $var_array[1];",
    "$var_array.length = {{0 3}};",
    "Object.{{freeze seal preventExtensions}}($var_array);",
    '{ @@table.delete(1); @@table.set("k", 3); }',
    '{ @@keys[2] = 0; @@keys[5] = ["ha", "lf"].join(""); }',
    "{ delete @@records[0].x; @@records[1].z = 2; }",
]

# The units that follow have to live with these, so they are rare.
_OF_THE_BUILTINS: list[Rule | str] = [
    Rule("Math.{{abs floor sqrt max}} = (value) => value;", 0.5),
    Rule("{{Array Object}}.prototype[1] = 99;", 0.5),
    Rule("Array.prototype.constructor = { [Symbol.species]: function () { return [7, 7, 7]; } };", 0.3),
    Rule("Array.prototype[Symbol.iterator] = function* () { yield this[1]; yield this[0]; };", 0.2),
]

REDEFINITION = Topic("redefinition", [Sort.OBJECT, Sort.INSTANCE], {
    Sort.CHANGE: [*_OF_ONE_OBJECT, *_OF_THE_UNIT, *_OF_THE_BUILTINS],
    Sort.OBJECT: [Rule("({ x: $number, y: $number })", 3)],
    Sort.NUMBER: [
        Rule("$var_object.{{x y}}", 6),
        calling("$var_instance.scale($number)", 2),
        calling("$var_instance1.scale(($var_instance1.{{scale size}} = $function, $number))"),
        "($var_object.{{x z extra}} = $number)",
    ],
    Sort.STATEMENT: [
        *_OF_ONE_OBJECT,
        constant(Sort.OBJECT, 4),
        calling("if ($var_int === {{13 40}}) { $change }"),
        # A change for a while, which leaves the object with the layout that it had.
        '{ Object.defineProperty($var_object1, "x", { value: $number, {{enumerable writable}}: false }); $block'
        'Object.defineProperty($var_object1, "x", { enumerable: true, writable: true }); }',
        "{ $var_object1.extra = $number; $block delete $var_object1.extra; }",
    ],
})
