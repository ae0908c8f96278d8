"""Rules for arrays and typed arrays."""

from ..rules import Rule, Topic, calling
from ..sorts import Sort
from .core import LOOP_COST, constant, counted, tested

ARRAYS = Topic("arrays", [Sort.ARRAY, Sort.LIST], {
    Sort.ARRAY: [
        Rule("[$number, $number, $number]", 2),
        "[$number]",
        "[$int, , $int]",
        Rule("Object.{{freeze seal}}([$number, $number, $number])", 0.4),
        "new Array({{4 16}}).fill($number)",
        "((made, first, second) => { made[0] = first; made[1] = second; return made; })"
        "(new Array({{1 2 3 28}}), $number, $number)",
        "Object.assign(new Array({{0 2}}), [$number, $number])",
        "$array.slice($index)",
        "[...$array, $number].slice(0, 32)",
        "@@grid[$index & 3]",
        calling("$array.{{map filter}}($function)", 2, LOOP_COST),
    ],
    Sort.INT: [Rule("$var_list.length", 2), "$list.indexOf($number)"],
    Sort.INDEX: [Rule("($var_list.length - {{0 1 1}})", 2)],
    Sort.NUMBER: [
        Rule("$list[$index]", 4),
        Rule("$var_list[{{0 1 2}}]", 2),
        "($list.at($int) ?? $number)",
        "($array.{{pop pop shift}}() ?? $number)",
        calling("($list.find($function) ?? $number)", cost=LOOP_COST),
        calling("$list.reduce($function, $number)", cost=LOOP_COST),
    ],
    Sort.BOOL: [
        "($index in $list)",
        "Array.isArray($list)",
        calling("$list.{{some every}}($function)", cost=LOOP_COST),
    ],
    Sort.RESULT: ["$array"],
    Sort.STATEMENT: [
        Rule("$list[$slot] {{= = +=}} $number;", 3),
        Rule("if ($var_array1.length < 40) $var_array1.push($number);", 2),
        Rule("$var_array.length = $int & 15;", 0.3),
        "$set_array = $array;",
        constant(Sort.ARRAY, 2),
        calling("$list.forEach($function);", cost=LOOP_COST),
        counted("for (let @i = 0; @i < $var_list.length; @i++)", 2),
    ],
})

KERNELS = Topic("kernels", [Sort.TYPED, Sort.LIST], {
    Sort.INDEX: [
        Rule("($var_counter + $var_int)", 2),
        "(2 * $var_counter + 1)",
        "(15 - $var_counter)",
        "(($var_counter + 2) | 0)",
        "($var_counter << 1)",
        "(($var_counter + $var_int) >> {{1 2}})",
        "($var_counter * ($var_int & 1))",
        "($var_counter * 4 + $var_counter)",
    ],
    Sort.SLOT: ["($var_counter - 1)", "(($var_counter + 1) & 31)"],
    Sort.INT: [Rule("$var_list[$index]", 3)],
    Sort.NUMBER: [
        Rule("$var_list[$index]", 6),
        Rule("$var_list[$var_counter]", 6),
        "@@grid[$index & 3][$index & 3]",
        "Math.{{abs round}}($number)",
    ],
    Sort.STATEMENT: [
        counted("for (let @i = 0; @i < $var_list.length; @i++)", 6),
        counted("for (let @i = $var_list.length - 1; @i >= 0; @i--)", 2),
        counted("for (var @i = 0; @i <= ($var_int & 15); @i += 2)"),
        counted("for (let @i = 15; --@i > 0;)"),
        counted("for (let @i = 12; @i--;)"),
        counted("for (let @i = 0; @i !== 16; @i = (@i + 1) | 0)"),
        counted("for (let @i = $int & 3, @step = 1 + ($int & 3); @i + 3 < 16; @i += @step)"),
        Rule("$var_typed[$index] {{= = +=}} $number;", 5),
        "$var_typed[$var_counter] = ($var_typed[$var_counter] * $var_int + $int) {{>> >>>}} {{3 8 9}};",
        Rule("$var_list[$slot] = $number;", 2),
        Rule("$set_number += $var_list[$index] * $var_list[$index];", 2),
        Rule("$set_int += $var_list[$index];", 2),
        "if ($bool) $set_int++;",
        "@@grid[$int & 3][$index & 3] = $number;",
        *tested("$index1 >= 0 && $index1 < $var_list1.length", "$var_list1[$index1]", Sort.NUMBER),
    ],
})

# The language leaves the bits of a stored NaN open, so no rule stores one where another view can read it.
ALIASING = Topic("aliasing", [Sort.TYPED, Sort.ARRAY, Sort.OBJECT], {
    Sort.TYPED: [Rule("{{@@words @@shifted @@bytes}}", 4)],
    Sort.INT: [
        Rule("{{@@words @@shifted @@bytes}}[$index]", 3),
        "@@view.{{getInt8 getInt16 getUint32}}($index, $bool)",
    ],
    Sort.NUMBER: [
        Rule("{{@@doubles @@doubles @@singles}}[$index]", 6),
        Rule("{{@@doubles @@singles}}[$var_int & 7]", 4),
        "@@view.{{getFloat32 getFloat64}}($index, $bool)",
        Rule("Math.{{sqrt abs fround floor ceil round trunc}}($number)", 6),
        "Math.{{min max}}($number, $number)",
        "(- $number)",
    ],
    Sort.RESULT: [Rule("$number", 6)],
    Sort.STATEMENT: [
        Rule("{{@@words @@shifted @@bytes}}[$index] = {{$int $int (-1)}};", 3),
        "{{@@doubles @@singles}}[$index] = +$number || 0.5;",
        "@@view.{{setInt32 setUint16}}($index, $int, $bool);",
        "@@view.setFloat64($index, +$number || 0.5, $bool);",
        Rule("$var_list[$slot] = $number;", 2),
        "$var_object.{{x y}} = $number;",
    ],
})


def _over_series(step: str, weight: float = 1) -> Rule:
    """A loop that may be very long. It costs a function's whole budget, so that it is inside no other."""
    return Rule("for (let @i = 0; @i < $var_series1.length; @i++) " + step, weight, cost=LOOP_COST * LOOP_COST)


SUMS = Topic("sums", [Sort.SERIES], {
    Sort.STATEMENT: [
        _over_series("$set_int {{+= += -=}} $var_series1[@i];", 4),
        _over_series("$set_number += $var_series1[@i] * {{$var_int $var_series1[@i] @i 2}};", 3),
        _over_series("if ($var_series1[@i] {{> !== <}} $var_int) $set_int += {{1 @i $var_series1[@i]}};", 2),
        _over_series("$set_int1 = {{Math.max Math.min Math.imul}}($set_int1, $var_series1[@i]);"),
    ],
    Sort.INT: ["($int + $int + $int + $int + $int + $int)"],
})
