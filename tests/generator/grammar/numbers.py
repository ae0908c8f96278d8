"""Rules for arithmetic."""

from ..rules import Rule, Topic
from ..sorts import Sort

INTEGERS = Topic("integers", [Sort.INT], {
    Sort.INT: [
        Rule("($int {{& | ^ << >> >>>}} $int)", 3),
        Rule("(($int {{+ - *}} $int) | 0)", 2),
        "{{31 32 255 46341 65536 1000003 1073741824 2147483647 (-2147483648)}}",
        "(- $int)",
        "(~$number)",
        "([$int, undefined, null, true, $number][$int & 7] {{| ^ >>}} $int)",
        "($number >>> 0)",
        "Math.{{imul min max}}($int, $int)",
        "Math.{{abs clz32 sign}}($int)",
        "(+$bool)",
        "($int {{&& ||}} $int)",
    ],
    Sort.BOOL: [
        "($int {{< <= >= ===}} {{0 $int}})",
        "(($int >>> 0) < $int)",
        "(($int >>> 0) {{< <= > >= ===}} ($int >>> 0))",
        "(($int >>> 0) {{< <= > >= ===}} {{0 (-0) 0.5 2147483648 4294967295 4294967296}})",
    ],
    Sort.RESULT: [Rule("$int", 3), "(1 / $int)"],
    Sort.STATEMENT: ["$set_int{{++ --}};", "$set_int {{*= -= <<= >>= >>>= |= &=}} $int;"],
})

FLOATS = Topic("floats", [Sort.NUMBER], {
    Sort.INT: [Rule("Math.{{floor ceil round trunc}}($number)", 2)],
    Sort.NUMBER: [
        Rule("Math.{{abs sqrt sqrt fround sign}}($number)", 3),
        Rule("Math.{{min max}}($number, $number)", 2),
        "Math.{{atan2 pow}}($number, $number)",
        "($number ** {{2 0.5 (-1) 3}})",
        "($number {{/ %}} $number)",
        "($number * $number + $number)",
        "(- $number)",
        "($number {{&& || ??}} $number)",
        Rule("{{(-0) 0.1 1e21 4294967296 9007199254740992 NaN Infinity}}", 0.5),
    ],
    Sort.BOOL: ["{{isNaN Number.isInteger Number.isFinite}}($number)", "Object.is($number, $number)"],
    Sort.STATEMENT: ["$set_number{{++ --}};", "[$set_number1, $set_number2] = [$set_number2, $number];"],
})

DIVISION = Topic("division", [Sort.INT, Sort.INT, Sort.LIST], {
    Sort.INT: [
        Rule("($int {{/ / %}} $int)", 2),
        "($int {{/ %}} {{2 3 4 (-1) 10}})",
        "(($int / $int) | 0)",
        "Math.{{floor trunc ceil}}($int / {{2 4 3 $int}})",
    ],
    Sort.INDEX: [
        Rule("($index {{/ / %}} $var_int)", 8),
        Rule("($index / 2)", 2),
        Rule("(($index + $index) >> 1)", 2),
        Rule("Math.floor($index / $int)", 2),
        Rule("Math.{{min max}}($index, $int)", 2),
    ],
    Sort.NUMBER: [Rule("$list[$index]", 3)],
    Sort.BOOL: [Rule("($list[$index] {{=== !==}} undefined)", 3), "($index in $list)"],
})

BIGINTS = Topic("bigints", [Sort.INT, Sort.BIG], {
    Sort.BIG: [
        Rule("$var_big", 3),
        Rule("BigInt($var_int | 0)", 3),
        Rule("($big {{+ - * & | ^}} $big)", 4),
        "($big {{/ %}} ($big | 1n))",
        Rule("($big {{/ %}} $big)", 0.3),
        "($big {{<< >>}} {{1n 31n 40n 64n}})",
        "(- $big)",
        Rule("BigInt.{{asIntN asUintN}}({{1 32 63 64 65}}, $big)", 3),
        Rule("($big & {{255n 0xffffffffn 0xffffffffffffffffn}})", 2),
        "($big * {{1099511628211n 0x9e3779b97f4a7c15n}})",
        Rule("($big << {{250n 3000n}})", 0.4),
    ],
    Sort.INT: [Rule("Number($big % 1000n)", 3), Rule("Number($big & 65535n)", 2)],
    Sort.BOOL: [Rule("($big {{< === >= ==}} $big)", 2), "($big {{< ==}} $number)"],
    Sort.RESULT: [Rule("$big", 5)],
    Sort.STATEMENT: [Rule("$set_big = BigInt.asIntN({{64 70}}, $big);", 2)],
})
