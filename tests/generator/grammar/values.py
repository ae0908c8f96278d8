"""Rules for strings, and for values whose type varies."""

from ..rules import Rule, Topic
from ..sorts import Sort
from .core import LOOP_COST, constant, counted, tested

MIXED = Topic("mixed", [Sort.ANY, Sort.OBJECT], {
    Sort.ANY: [
        Rule("($bool ? $any : $any)", 4),
        Rule("($bool ? $number : {{null undefined false}})", 3),
        Rule("($any {{&& || ??}} $any)", 2),
        Rule("$var_object.{{tag x y}}", 2),
        "[$any, $any][$int & 1]",
        "$bool",
        "$text",
        "$link",
    ],
    Sort.NUMBER: ["(+$any)", "($any {{- * / %}} $any)", Rule("$var_object.{{x y}}", 2)],
    Sort.INT: ["($any {{| & >>}} $int)"],
    Sort.BOOL: [
        Rule("($any {{=== === !== == !=}} $any)", 4),
        Rule("($any {{=== !==}} {{0 1 2 3 $int}})", 4),
        "($any {{< >=}} $any)",
        "($any {{== ===}} {{null undefined}})",
        '((type) => type === {{"number" "object" "function" "nothing"}} || type != "string")(typeof $any)',
        '(typeof $any === {{"number" "string" "object" "undefined" "boolean"}})',
        "Object.is($any, $any)",
        "[$any, $any].includes($any)",
    ],
    Sort.RESULT: [Rule("($any + $any)", 2), "(typeof $any)", Rule("$bool", 3)],
    Sort.STATEMENT: [
        constant(Sort.ANY, 2),
        Rule("$set_any {{= = ??= ||=}} $any;", 2),
        "$object.tag = $any;",
        "$object.{{x y}} = $number;",
        Rule("if ($any) {$block}"),
        *tested('typeof $const_any1 === "number"', "$const_any1", Sort.NUMBER, 0.5),
        *tested('typeof $const_any1 === "string"', "$const_any1", Sort.TEXT, 0.5),
        'switch ($any) { case 1: {$block} break; case "a": case null: {$block} case 2: {$block} }',
    ],
})

STRINGS = Topic("strings", [Sort.TEXT, Sort.TEXT], {
    Sort.TEXT: [
        "($text + $text).slice(0, 32)",
        "$text.{{slice substring}}($index, $int)",
        "$text.slice($int)",
        "$text.charAt($index)",
        '($text[$index] ?? "")',
        "String.fromCharCode($int)",
        "String($any).slice(0, 8)",
        "($bool ? $text : $text)",
    ],
    Sort.INDEX: [Rule("($var_text.length - {{0 1 1 2}})", 3)],
    Sort.INT: [
        Rule("$text.length", 2),
        Rule("($text.{{charCodeAt codePointAt}}($index) | 0)", 2),
        "$text.{{indexOf lastIndexOf}}($text, $index)",
        "($text + $any).length",
    ],
    Sort.NUMBER: [Rule("$text.charCodeAt($index)", 2)],
    Sort.BOOL: [
        Rule('($text[$index] {{=== !== >=}} {{"a" "-" "o" undefined}})', 4),
        Rule("($text {{=== < >=}} $text)", 2),
        "$text.{{startsWith endsWith includes}}($text, $index)",
        "/^[a-o]+\\d?$/.test($text)",
    ],
    Sort.ANY: [Rule("$text[$index]", 3), "$text.at($int)", "$text"],
    Sort.RESULT: [Rule("$text[$index]", 2), "`${$text}:${$number}`", "($text + $number)"],
    Sort.STATEMENT: [
        "$set_text = $text;",
        "if ($set_text1.length < 32) $set_text1 += $text.charAt($index);",
        counted("for (let @i = 0; @i {{< < <=}} $var_text.length; @i++)", 2),
        Rule("for (const @letter of $text) {$loop}", cost=LOOP_COST, binds={"@letter": Sort.TEXT}),
    ],
})
