"""Rules for objects and their properties."""

from ..rules import Rule, Topic, calling
from ..sorts import Sort
from .core import LOOP_COST, constant, declaration, tested

CLASSES = Topic("classes", [Sort.INSTANCE, Sort.INSTANCE], {
    Sort.NUMBER: [
        Rule("$var_instance.{{x y}}", 4),
        calling("$instance.size()", 3),
        calling("$instance.scale($number)", 3),
        calling("$instance.half", 2),
        calling("$instance.size.call($instance)", 0.5),
        calling("@@Base.distance($object, $object)", 0.5),
        "$instance.bump($int)",
        Rule("($var_instance.{{x y z extra}} = $number)", 2),
        calling("$var_instance1.scale($var_instance1.{{x y z extra}} {{= = += ??=}} $number)"),
    ],
    Sort.INSTANCE: [
        calling("$instance.plus($object)", 2),
        "($bool ? $instance : $instance)",
        "new @@Relay($number, $number)",
        Rule("new $var_instance.constructor($number, $number)", 0.5),
    ],
    Sort.BOOL: ["($any instanceof {{@@Base @@Derived @@Other}})", "($instance {{=== !==}} $object)"],
    Sort.STATEMENT: [
        Rule("$instance.{{x y}} {{= = += *=}} $number;", 3),
        calling("$instance.half = $number;"),
        calling("$set_number += $instance.scale($number);", 2),
        "$set_instance = $instance;",
        declaration(Sort.INSTANCE),
        *tested("$var_link1 instanceof @@Base", "$var_link1", Sort.INSTANCE, 0.5),
    ],
})

TEMPORARIES = Topic("temporaries", [Sort.OBJECT], {
    Sort.OBJECT: [
        Rule("({ x: $number, y: $number, next: $link })", 3),
        Rule("({ x: $number, y: $number })", 3),
        Rule("({ y: $number, x: $number })", 2),
        Rule("({ {{x y}}: $number })", 2),
        "({ x: $number, y: $number, {{tag length z}}: $int })",
        "({ ...$object, {{x y z}}: $number })",
        "({ {{x y z}}: $number, ...{{$object $var_object @@settings}}, ...$var_object })",
        Rule("($bool ? $object : $object)", 5),
        "[$object, $object][{{0 1}}]",
    ],
    Sort.NUMBER: [Rule("$var_object.{{x y}}", 6), "$object.{{x y}}", "[$number, $number][$int & 1]"],
    Sort.RESULT: [Rule("$object", 2)],
    Sort.STATEMENT: [
        constant(Sort.OBJECT, 3),
        declaration(Sort.OBJECT, 2),
        Rule("$set_object = $object;", 3),
        Rule("$var_object.{{x y}} {{= = +=}} $number;", 3),
        Rule("if ($bool) @@kept = $var_object;", 2),
        Rule("if ($var_int === {{5 13 40}}) @@kept = $var_object;", 2),
        "@@kept = $var_object;",
        # It is changed in a loop, and escapes only as the loop ends.
        Rule("{ const @cell = { x: $number, y: $number }; for (let @i = 0; @i < 6; @i++) { "
             "if (@i === ($int & 7)) { note(@i); $set_number += @cell.x; @@kept = @cell; break; } "
             "$block @cell.{{x x y}} += $number; } }", 2, cost=LOOP_COST,
             binds={"@i": Sort.COUNTER, "@cell.y": Sort.NUMBER}),
        "$var_object.next = $var_object;",
        "[$set_object1, $set_object2] = [$set_object2, $set_object1];",
        "({ x: $set_number, y: $set_number = 2 } = $object);",
        calling("$set_number += @@hooks[$int & 7]($number);"),
    ],
})

LINKS = Topic("links", [Sort.OBJECT, Sort.LINK], {
    Sort.LINK: [Rule("($link?.next ?? null)", 2), "($bool ? $object : null)", "@@find($int)"],
    Sort.OBJECT: [Rule("($link ?? $object)", 2), "({ x: $number, y: $number, next: $link })"],
    Sort.NUMBER: [
        Rule("$var_object.{{x y}}", 8),
        "($only_link1 {{!== !=}} null ? $only_link1.{{x y}} : $number)",
        "($var_object1.next ? $var_object1.next.{{x y}} : $number)",
        "($link?.{{x y}} ?? $number)",
    ],
    Sort.BOOL: [Rule("($link {{=== !== !=}} null)", 3), "($link === $link)"],
    Sort.STATEMENT: [
        *tested("$var_object1.next {{!== !== !=}} null", "$var_object1.next", Sort.OBJECT, 4),
        *tested("!!$var_object1.next", "$var_object1.next", Sort.OBJECT),
        *tested("$only_link1 {{!== !=}} null", "$only_link1", Sort.OBJECT, 2),
        Rule("$set_number += $var_object.{{x y}};", 3),
        Rule("for (let @node = $link, @steps = 0; @node && @steps < 9; @node = @node.next, @steps++) {$loop}", 2,
             cost=LOOP_COST, binds={"@node": Sort.OBJECT, "@steps": Sort.COUNTER}),
        "$object.next = $link;",
        "$set_link = $link;",
        "$set_link1 = { x: $number, y: $number, next: $set_link1 };",
        constant(Sort.LINK),
    ],
})

KEYS = Topic("keys", [Sort.OBJECT], {
    Sort.ANY: [
        calling("$object[@@keys[$index & 7]]", 4),
        calling("@@records[$int & 7][@@keys[$index & 7]]", 2),
        Rule("$object.{{z extra length}}", 2),
        "@@sizeOf({{$object $list $text}})",
    ],
    Sort.OBJECT: [Rule("@@records[$int & 7]", 3)],
    Sort.INT: ["@@table.size", "Object.keys($object).length", "(@@sizeOf({{$object $list $text}}) | 0)"],
    Sort.NUMBER: [Rule("(+$any)", 3), "(@@table.get($number) ?? $number)", "@@settings.scale", "$object.{{x y}}"],
    Sort.BOOL: ["(@@keys[$int & 7] in $object)", "Object.hasOwn($object, @@keys[$int & 7])", "@@table.has($number)"],
    Sort.RESULT: [Rule("$any", 4)],
    Sort.STATEMENT: [
        calling("$object[@@keys[$index & 7]] = $number;", 2),
        "@@table.set($int & 7, $number);",
        Rule("@@table.delete($int & 7);", 0.5),
        Rule("for (const @key in $var_object1) {$loop}", 2, cost=LOOP_COST,
             binds={"@key": Sort.TEXT, "$var_object1[@key]": Sort.ANY}),
        Rule("for (const @key in $var_object1) if (Object.hasOwn($object, @key)) note($var_object1[@key]);"),
        "for (const [@key, @value] of @@table) $set_number += @key * @value;",
    ],
})
