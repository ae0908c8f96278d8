"""What every unit uses: operands of each sort, plain arithmetic, assignments, branches and counted loops."""

from ..rules import Ability, Rule, Topic, calling
from ..sorts import Sort

LOOP_COST = 12


def counted(header: str, weight: float = 1) -> Rule:
    """A loop whose variable is `@i`."""
    return Rule(header + " {$loop}", weight, cost=LOOP_COST, binds={"@i": Sort.COUNTER})


def declaration(sort: Sort, weight: float = 1) -> Rule:
    return Rule(f"let @name = ${sort.value};", weight, declares=sort)


def constant(sort: Sort, weight: float = 1) -> Rule:
    return Rule(f"const @name = ${sort.value};", weight, declares=sort)


def tested(test: str, operand: str, sort: Sort, weight: float = 1) -> list[Rule]:
    """Blocks that rely on a test of an operand: made on the spot, or saved and consulted later, even in a loop."""
    binds = {operand: sort}
    consultations = [
        Rule("if (@passed) {$block}", binds=binds),
        Rule("for (let @i = 0; @i < {{4 8 12}}; @i++) if (@passed) {$loop}", cost=LOOP_COST,
             binds={**binds, "@i": Sort.COUNTER}),
    ]
    return [
        Rule(f"if ({test}) {{$block}}", weight, binds=binds),
        Rule(f"const @passed = {test};", weight, enables=consultations),
    ]


# What a block does with something that it declares or its rule binds, if nothing else in it does.
USES = {
    Sort.INT: Rule("$set_int += @it;"),
    Sort.NUMBER: Rule("$set_number += @it;"),
    Sort.BOOL: Rule("if (@it) $set_int++;"),
    Sort.TEXT: Rule("$set_int += @it.length;"),
    Sort.INSTANCE: Rule("$set_number += @it.{{x y}};"),
    Sort.OBJECT: Rule("$set_number += @it.{{x x y}};"),
    Sort.LINK: Rule("$set_number += @it?.x ?? 1;"),
    Sort.ARRAY: Rule("$set_number += @it[0];"),
    Sort.FUNCTION: calling("$set_number += @it($var_number);"),
    Sort.ANY: Rule("note(@it);"),
}

CORE = Topic("core", [Sort.INT, Sort.NUMBER], {
    Sort.INT: [
        Rule("$var_int", 8),
        Rule("{{0 1 1 2 2 3 4 7 (-1) (-3)}}", 3),
        Rule("($int {{+ -}} $int)", 2),
        "($int * $int)",
        "($int & {{1 3 7 255}})",
        "($number | 0)",
        "($bool ? $int : $int)",
    ],
    Sort.NUMBER: [
        Rule("$var_number", 6),
        Rule("$int", 3),
        "{{0.5 1.5 2 0.25 (-2.5) 1 0}}",
        Rule("($number {{+ - *}} $number)", 2),
        "($number {{/ *}} {{2 4 0.5}})",
        "($bool ? $number : $number)",
        Rule("poke($number)", 0.3),
    ],
    Sort.INDEX: [
        Rule("$var_counter", 8),
        Rule("($var_int & {{3 7 7 15}})", 3),
        "{{0 0 1 2}}",
        "$var_int",
        "($var_counter {{+ -}} 1)",
    ],
    Sort.SLOT: [Rule("$var_counter", 6), Rule("($int & {{3 7 15}})", 2), "{{0 1 2}}"],
    Sort.BIG: ["{{0n 1n 3n 77n (-5n) 4294967296n}}"],
    Sort.BOOL: [
        Rule("$var_bool", 3),
        Rule("(($var_int & {{1 1 2}}) === 0)", 2),
        Rule("($var_int {{< > ===}} {{1 2 3 5}})", 1.5),
        Rule("($number {{< <= > >=}} $number)", 2),
        Rule("($number {{=== !== ==}} $number)", 2),
        "(!$any)",
        "($bool {{&& ||}} $bool)",
        Rule("{{true false}}", 0.2),
    ],
    Sort.TEXT: [Rule("$var_text", 4), '{{"" "" "a" "-" "ok" "12" "brown" "\\u2603x"}}'],
    Sort.INSTANCE: [
        Rule("$var_instance", 6),
        Rule("new {{@@Base @@Derived @@Other}}($number, $number)", 2),
        Rule("new @@Base(1, 2)", 0.1),
    ],
    Sort.OBJECT: [Rule("$var_object", 8), "$instance", Rule("({ x: 1, y: 2, next: null })", 0.1)],
    Sort.LINK: [Rule("$var_link", 2), Rule("$var_object.next", 3), "$object", Rule("null", 0.5)],
    Sort.ARRAY: [Rule("$var_array", 6), Rule("[1, 2, 3, 4]", 0.1)],
    Sort.TYPED: [Rule("$var_typed", 6), Rule("Int32Array.of(1, 2, 3, 4)", 0.01)],
    Sort.LIST: [Rule("$var_list", 8), "$array", Rule("[4, 3, 2, 1]", 0.1)],
    Sort.ITERABLE: ["$var_list", Rule("[1, 2]", 0.1)],
    Sort.FUNCTION: [
        Rule("$var_function", 3),
        Rule("((@k) => $number)", 2, binds={"@k": Sort.NUMBER}, is_function=True),
        Rule("((k) => k + 1)", 0.1),
    ],
    Sort.ANY: [Rule("$var_any", 3), Rule("$number", 3), "{{null undefined}}"],
    Sort.RESULT: [Rule("$number", 3), Rule("$bool", 2), "$any", Rule("$var_any", 0.5)],
    Sort.STATEMENT: [
        Rule("$set_number {{+= += += -= =}} $number;", 3),
        Rule("$set_int1 = ($set_int1 + $int) | 0;", 1.5),
        "$set_int {{= += ^=}} $int;",
        Rule("if ($bool) $set_int += {{1 2 16}};", 1.5),
        Rule("note($result);", 1.5),
        declaration(Sort.NUMBER, 0.5),
        constant(Sort.INT, 0.5),
        constant(Sort.BOOL, 0.5),
        Rule("if ($bool) {$block}", 2),
        "if ($bool) {$block} else {$block}",
        counted("for (let @i = 0; @i < {{2 3 4 8 12}}; @i++)", 2),
        counted("for (let @i = 0; @i <= ($var_int & 15); @i++)", 1.5),
        Rule("if ($const_int === {{1 5 13}}) return $number;", 0.3, needs=Ability.RETURN),
    ],
})
