"""Rules for closures, calls and suspension."""

from ..rules import Ability, Rule, Topic, calling
from ..sorts import Sort
from .core import LOOP_COST, constant, declaration

CLOSURES = Topic("closures", [Sort.FUNCTION], {
    Sort.FUNCTION: [
        Rule("((@k) => {$block return $number; })", 2, binds={"@k": Sort.NUMBER}, is_function=True),
        Rule("((@k) => $set_number += @k)", 2, is_function=True),
        Rule("(() => $var_number + $var_number)", 2, is_function=True),
        "($bool ? $function : $function)",
        "@@makeCounter($int)",
        "@@hooks[$int & 7]",
    ],
    Sort.NUMBER: [
        calling("$function($number)", 4),
        calling("$var_function($var_number)", 3),
        calling("@@hooks[$var_int & {{1 3 7}}]($number)", 2),
    ],
    Sort.STATEMENT: [
        constant(Sort.FUNCTION, 4),
        declaration(Sort.FUNCTION),
        "$set_function = $function;",
        calling("$function($number);", 2),
        "@@callback = $function;",
        # A variable that a loop changes, and that a closure captures only as the loop ends.
        Rule("{ let @k = $int & 3; for (;;) { if (@k > 5) { note($number); $set_number += @k; @@callback = () => @k; break; } "
             "$block @k++; } }", cost=LOOP_COST, binds={"@k": Sort.COUNTER}),
    ],
})

VARIADIC = Topic("variadic", [Sort.LIST], {
    Sort.NUMBER: [
        Rule("@@total($number, $number)", 2),
        "@@total()",
        "@@total.call(null, $number)",
        "@@total.apply(null, $array)",
        "@@total.apply(null, [$number, $number])",
        "@@total.apply(null, {{[$number] $array @@collect($number)}})",
        calling("$function.apply(null, @@pairOf($number, $any))"),
        "@@total(...[$number, $number], $number)",
        "@@relay($number, $number)",
        "@@overwrite($number, $number)",
        "@@overwrite($number)",
        "@@alias($number, $number)",
        "@@collect($number, $number)[{{0 1 2}}]",
        "@@collect($any, $number).length",
        "@@collectStrictly($number, $number)[$int & 1]",
        "@@total(...@@collect($number, $number))",
        "@@lastOf($any, $number)",
        Rule("@@stride({{3 100}}, {{1 3 0.5 $int}})", cost=LOOP_COST),
        "[...@@pairOf($number, $number), $number][$int & 3]",
        calling("@@total(...$iterable)", cost=LOOP_COST),
        calling("$function.call(null, $number, $any)"),
        calling("$function.bind(null, $number)()"),
        calling("new @@Relay($number, $number).size()"),
    ],
})

GENERATORS = Topic("generators", [Sort.OBJECT], {
    Sort.NUMBER: [Rule("((yield $number) ?? $number)", 1, Ability.YIELD)],
    Sort.ARRAY: [Rule("[$number, $number]", 6)],
    Sort.STATEMENT: [
        Rule("yield $number;", 6, Ability.YIELD),
        Rule("if ($bool) yield $number;", 2, Ability.YIELD),
        Rule("yield* $iterable;", 1, Ability.YIELD | Ability.CALL, LOOP_COST),
        Rule("for (const @each of $iterable) {$loop}", 3, Ability.CALL, LOOP_COST, binds={"@each": Sort.NUMBER}),
        Rule("const @name = { x: $number, y: $number, next: null };", 2, declares=Sort.OBJECT),
        Rule("for (const @each of $iterable) { if ($bool) yield @each; $loop}", 2, Ability.YIELD | Ability.CALL, LOOP_COST,
             binds={"@each": Sort.NUMBER}),
        # By hand, and perhaps past the end.
        Rule("{ const @steps = $iterable[Symbol.iterator](); note(@steps.next().value); $block "
             "{{@steps.return?.(1); note(@steps.next($number).done);}} note(@steps.next($number).value); }",
             3, Ability.CALL, LOOP_COST),
        constant(Sort.ARRAY),
        constant(Sort.FUNCTION, 0.5),
    ],
})

ASYNC = Topic("async", [Sort.LIST], {
    Sort.NUMBER: [
        Rule("(await $number)", 2, Ability.AWAIT),
        Rule("(await Promise.resolve($number))", 1, Ability.AWAIT),
    ],
    Sort.STATEMENT: [
        Rule("await {{null $number}};", 4, Ability.AWAIT),
        Rule("if ($bool) { await null; $block}", 2, Ability.AWAIT),
        Rule("if ($var_int === $var_int) { await null; $block return $number; }", 2, Ability.AWAIT | Ability.RETURN),
        Rule("try { await Promise.reject($number); } catch (@error) {$block}", 0.5, Ability.AWAIT),
        Rule("for await (const @each of $iterable) {$loop}", 1, Ability.AWAIT, LOOP_COST, binds={"@each": Sort.NUMBER}),
        constant(Sort.FUNCTION, 2),
        constant(Sort.OBJECT),
    ],
})
