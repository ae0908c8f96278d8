"""Rules for control flow beyond `if` and counted loops."""

from ..rules import Ability, Rule, Topic, calling
from ..sorts import Sort
from .core import LOOP_COST, counted

JUMPS = Topic("jumps", [Sort.BOOL], {
    Sort.STATEMENT: [
        Rule("if ($bool) {{break continue}};", 4, needs=Ability.BREAK),
        Rule("if ($const_int {{=== >}} {{3 5}}) {$block return $number; }", needs=Ability.RETURN),
        Rule("switch ($int) { case 0: {$block} case 1: {$block} break; "
             "case 2: case 3: {$block} default: {$block} }", 2),
        Rule("{ let @i = 0; while (@i++ < 9 && $bool) {$loop} }", cost=LOOP_COST, binds={"@i": Sort.COUNTER}),
        Rule("{ let @i = 0; do {$loop} while (++@i < ($int & 7)); }", cost=LOOP_COST, binds={"@i": Sort.COUNTER}),
        Rule("@outer: for (let @i = 0; @i < 4; @i++) for (let @j = 0; @j < @i; @j++) "
             "{ if ($bool) {{break continue}} @outer; $loop}",
             cost=LOOP_COST, binds={"@i": Sort.COUNTER, "@j": Sort.COUNTER}),
        "@done: {$block if ($bool) break @done; $block}",
        counted("for (let @i = 0; @i < 6; @i++, $set_int++)"),
        "$set_bool = $bool;",
    ],
})

EXCEPTIONS = Topic("exceptions", [Sort.LINK], {
    Sort.NUMBER: [Rule("@@checked($number)", 3), Rule("$link.x", 0.5)],
    Sort.STATEMENT: [
        Rule("try {$block} catch (@error) { note(@error); $block}", 2),
        Rule("try {$block} catch {$block}", 2),
        Rule("try {$block} finally {$block}", 2),
        Rule("try {$block if ($bool) throw $any; $block} catch (@error) { note(@error); $block}", 2),
        "try {$block if ($bool) throw $object; } catch (@error) { $set_number += +@error?.x; } finally {$block}",
        # These throw during warm-up too, so that their handlers are compiled.
        Rule("try {$block Reflect.apply(@@checked, null, [$bool ? 13 : $number]); $block} catch {$block}", 2),
        Rule("try { try { $set_number = JSON.parse($bool ? '{' : '1.5'); } finally {$block} } catch {$block}"),
        Rule('if ($var_int === {{5 13 40}}) throw new RangeError("out of range");'),
        Rule("try { if ($bool) return $number; $block} finally {$block}", needs=Ability.RETURN),
        Rule("try { if ($bool) {{break continue}}; $block} finally {$block}", needs=Ability.BREAK),
        Rule("{ if ($var_int === 13) note(@late); const @late = $number; }", 0.3),
    ],
})

ITERATION = Topic("iteration", [Sort.LIST, Sort.ITERABLE], {
    Sort.ITERABLE: [
        Rule("$var_iterable", 3),
        "[$number, $number]",
        "$list.{{values keys}}()",
        "new Set([$number, $number])",
        "new Map([[$number, 1]]).keys()",
        Rule("@@countdown($int & 7)", 2),
        "($bool ? $iterable : $iterable)",
    ],
    Sort.ARRAY: [calling("[...$iterable].slice(0, 16)", cost=LOOP_COST)],
    Sort.NUMBER: [calling("Math.max(0, ...$iterable)", cost=LOOP_COST)],
    Sort.STATEMENT: [
        Rule("for (const @each of $iterable) {$loop}", 5, Ability.CALL, LOOP_COST, binds={"@each": Sort.NUMBER}),
        Rule("for (const [@at, @each] of $list.entries()) {$loop}", cost=LOOP_COST,
             binds={"@at": Sort.COUNTER, "@each": Sort.NUMBER}),
        Rule("{ const [@first = 1, ...@rest] = $iterable; $block}", 1, Ability.CALL, LOOP_COST,
             binds={"@first": Sort.NUMBER, "@rest.length": Sort.INT}),
        calling("[$set_number, $set_number = 0] = $iterable;", cost=LOOP_COST),
        Rule("if ($bool) break;", needs=Ability.BREAK),
    ],
})
