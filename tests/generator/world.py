"""The variables and small functions that rules mention as `@@name`. A unit declares those that it uses."""

from dataclasses import replace

from .composer import Composer
from .scope import Scope, Variable
from .sorts import Sort
from .tree import Phrase

SHARED_WEIGHT = 0.3


def _ramp(name: str, first: float, step: float) -> str:
    elements = [round(first + index * step, 1) for index in range(16)]
    return f"const @@{name} = {elements};"


_DECLARATIONS = {
    "rising": _ramp("rising", 1, 1),
    "falling": _ramp("falling", 9, -3),
    "wide": _ramp("wide", 0, 19),
    "huge": _ramp("huge", 123456789, 143456789),
    "halves": _ramp("halves", 0.5, 0.5),
    "inexact": _ramp("inexact", -0.9, 0.3),
    "shared": "{{var let}} @@shared = 5;",
    "phrase": '{{var let}} @@phrase = "quick brown fox";',
    "callback": "let @@callback = (k) => k * 2;",
    "settings": "const @@settings = { scale: 3 };",
    "table": "const @@table = new Map([[1, 2], [2, 4.5]]);",
    "keys": 'const @@keys = ["x", "y", "z", "half", "x", "y", "extra", "tag"];',
    "grid": "const @@grid = [[1, 2, 3, 4], [0.5, 1.5, 2.5, 3.5], [5, 6, 7, 8], [9, 8, 7, 6]];",
    "row": "const @@row = {{@@rising @@rising @@halves}}.slice();",
    "cells": "const @@cells = new {{Int32Array Int32Array Uint8Array Float64Array}}(@@rising);",
    "buffer": "const @@buffer = new Uint8Array(128).fill({{0 63 255 255 255}}).fill(64, 0, {{0 8 32}}).buffer;",
    "doubles": "const @@doubles = new Float64Array(@@buffer);",
    "singles": "const @@singles = new Float32Array(@@buffer);",
    "words": "const @@words = new Int32Array(@@buffer);",
    "shifted": "const @@shifted = new {{Int32Array Uint32Array}}(@@buffer, {{4 8}}, 20);",
    "bytes": "const @@bytes = new {{Uint8Array Int8Array Int16Array}}(@@buffer, 0, 64);",
    "view": "const @@view = new DataView(@@buffer, {{0 3}}, 44);",
    "kept": "let @@kept = { x: {{1 1.5}}, y: 2, next: null };",
    "Leaf": "class @@Leaf { constructor(x) { this.x = x; this.y = 2; this.next = null; } }",
    "origin": "const @@origin = new {{@@Base @@Derived}}(3, 4);",
    "records": "const @@records = [new @@Base(1, 2), new @@Derived(3, 4), new @@Other(5, 6), { x: 7, y: 8 }, "
               "{ y: 0.5, x: 1 }, { length: 2, x: 3, y: 4 }, { z: 1, x: 2, y: 3 }, { __proto__: @@origin }];",
    "hooks": "const @@hooks = [(k) => k, (k) => k + 1, (k) => -k, (k) => poke(k), (k) => @@kept.x, (k) => @@kept.y++, "
             "(k) => { @@kept.x = k; return 1; }, (k) => { delete @@kept.y; return @@kept.{{y z}} = k; }];",
    "find": "function @@find(x) { for (const each of @@records) if (each.x === x) return each; return null; }",
    "sizeOf": "function @@sizeOf(sized) { return sized.length; }",
    "checked": 'function @@checked(k) { if (k === 13 || k === {{3 5 40}}) throw new RangeError("unlucky"); return k; }',
    "total": "function @@total() { let sum = 0; "
             "for (let i = 0; i < arguments.length; i++) sum += arguments[i]; return sum; }",
    "relay": "const @@relay = (...rest) => @@total(...rest, 1);",
    "overwrite": "function @@overwrite(first, second = 1) { arguments[0] = second; return first + arguments.length; }",
    "alias": "function @@alias(first, second) { arguments[0] = second; second = 1; return first + arguments[1]; }",
    "collect": "function @@collect() { return arguments; }",
    "collectStrictly": 'function @@collectStrictly(first) { "use strict"; first = 0; return arguments; }',
    "lastOf": "function @@lastOf() { const all = arguments; all[0] = all.length; return all[all.length - 1]; }",
    "stride": "function @@stride(count, step) { let sum = 0; "
              "for (let i = 0; i < count; i++) sum += i * step; return sum; }",
    "pairOf": "const @@pairOf = (first, second) => [first, second];",
    "makeCounter": "function @@makeCounter(count) { return (k) => count += k; }",
    "countdown": "function @@countdown(left) { return { [Symbol.iterator]: () => "
                 "({ next: () => ({ done: left <= 0, value: left-- }), return: () => note({}) }) }; }",
}

# Those that any rule may pick as a variable.
_VARIABLES = [
    Variable("shared", Sort.NUMBER, is_assignable=True),
    Variable("phrase", Sort.TEXT, is_assignable=True),
    Variable("callback", Sort.FUNCTION, is_assignable=True),
    Variable("kept", Sort.OBJECT, is_assignable=True),
    Variable("origin", Sort.INSTANCE),
    Variable("row", Sort.ARRAY),
    Variable("cells", Sort.TYPED, weight=4),
]


def declare_world(composer: Composer) -> list[Phrase]:
    return [replace(composer.fill(template, Scope()), defines=composer.unit_name(stem))
            for stem, template in _DECLARATIONS.items()]


def world_scope(composer: Composer) -> Scope:
    return Scope(tuple(replace(each, text=composer.unit_name(each.text), weight=SHARED_WEIGHT * each.weight)
                       for each in _VARIABLES))
