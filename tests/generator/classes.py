"""Writes a unit's classes. Their members have the same names, but differ in layout, contents and behaviour."""

from dataclasses import replace

from .composer import Composer
from .rules import Ability
from .scope import Scope, Variable
from .sorts import Sort
from .tree import Block, Phrase, statement

# A constructor has no holes for other rules, which could construct in turn.
_FIELDS = [
    "this.x = {{x x x (x|0) x/2}};",
    "this.y = {{y y y 1 x+y}};",
    'this.tag = {{0 null "a" x}};',
]
_LINKS = [
    "this.next = null;",
    "this.next = null;",
    "this.next = new @@Leaf(y);",
    "this.next = new @@Leaf(y);",
    "this.next = y & 1 ? null : { x: y, y: 2, next: null };",
]

_K = Variable("k", Sort.NUMBER, weight=3)
_OTHER = Variable("other", Sort.OBJECT, weight=3)


def declare_classes(composer: Composer, world: Scope) -> list[Phrase]:
    scope = replace(world, abilities=Ability.RETURN, nesting=1)
    return [
        _declare(composer, "Base", "", _root_members(composer, scope)),
        _declare(composer, "Other", "", _root_members(composer, scope)),
        _declare(composer, "Derived", " extends @@Base", _derived_members(composer, scope)),
        _declare(composer, "Relay", " extends {{@@Base @@Derived}}",
                 [statement("constructor(...rest) { super(...rest); }")]),
    ]


def _declare(composer: Composer, stem: str, heritage: str, members: list[Phrase]) -> Phrase:
    name = composer.unit_name(stem)
    header = composer.fill(f"class {name}{heritage} {{", Scope())
    return statement(*header.parts, Block(tuple(members)), "}", defines=name)


def _member(composer: Composer, name: str, template: str, scope: Scope, *parameters: Variable) -> Phrase:
    receiver = Variable("this", Sort.INSTANCE, weight=5)
    return replace(composer.fill(template, scope.seeing(receiver, *parameters)), defines=name)


def _root_members(composer: Composer, scope: Scope) -> list[Phrase]:
    link = composer.random.choice(_LINKS)
    fields = [composer.fill(template, Scope()) for template in (*_FIELDS, link)]
    if composer.random.random() < 0.2:
        composer.random.shuffle(fields)
    work = "$block" if composer.random.random() < 0.3 else ""
    return [
        statement("#count = 1;", defines="count"),
        statement("constructor(x, y) {", Block(tuple(fields)), "}"),
        _member(composer, "size", "size() { return this.x {{+ - *}} $number; }", scope),
        _member(composer, "scale", "scale(k) {" + work + " return {{this.x this.y 2 3}} * k + $number; }", scope, _K),
        _member(composer, "plus", "plus(other) { return new @@Base(this.x + other.x, $number); }", scope, _OTHER),
        _member(composer, "half", "get half() { return {{this.y/2 $number}}; }", scope),
        _member(composer, "half", "set half(k) { this.y = {{k k*2 $number}}; }", scope, _K),
        _member(composer, "bump", "bump(k) { return this.#count = (this.#count + k) | 0; }", scope),
        _member(composer, "distance", "static distance(from, to) { return from.x - to.x; }", scope),
    ]


def _derived_members(composer: Composer, scope: Scope) -> list[Phrase]:
    overrides = [
        _member(composer, "size", "size() { return super.size() - {{this.z $number}}; }", scope),
        _member(composer, "scale", "scale(k) { return {{super.scale(k) k}} - $number; }", scope, _K),
        _member(composer, "half", "get half() { return super.half + 1; } set half(k) { super.half = k; }", scope),
    ]
    constructor = composer.fill("constructor(x, y) { super({{x y}}, y); this.{{z z next}} = null; this.z = 3; }", scope)
    return [constructor, *composer.random.sample(overrides, composer.random.randint(1, len(overrides)))]
