"""Writes a unit's functions: the subject, which the harness calls, and the helpers that it may call in turn."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum

from .composer import Composer
from .grammar.core import LOOP_COST, declaration
from .rules import Ability, Rule, calling
from .scope import Scope, Variable
from .sorts import Sort, fits
from .tree import Block, Phrase, statement

LARGE_FUNCTION_CHANCE = 0.06

# What makes a function large: one or two of these, many times over.
_CHORES = [
    Rule("const @name = { x: $var_number, y: 1 };", declares=Sort.OBJECT),
    Rule("const @name = new @@Base($var_number, 1);", declares=Sort.INSTANCE),
    Rule("const @name = $var_object.{{x y}};", declares=Sort.NUMBER),
    Rule("$set_number += $var_object.{{x y}};"),
    Rule("$var_object.{{x y}} = $var_number;"),
    Rule("@@settings.@option = $var_number;"),
]

# These make sense only as arguments from the harness.
_NEVER_COMPOSED = (Sort.SERIES,)


class Kind(Enum):
    PLAIN = ("function", Ability.NONE)
    GENERATOR = ("function*", Ability.YIELD)
    ASYNC = ("async function", Ability.AWAIT)

    def __init__(self, keyword: str, ability: Ability) -> None:
        self.keyword = keyword
        self.ability = ability


@dataclass(frozen=True)
class Routine:
    name: str
    kind: Kind
    parameters: Sequence[Sort]
    declarations: Sequence[Phrase]


class RoutineWriter:
    def __init__(self, composer: Composer, world: Scope, sorts: Sequence[Sort]) -> None:
        self._composer = composer
        self._random = composer.random
        self._world = world
        self._sorts = sorts
        self._local_sorts = [sort for sort in sorts if sort not in _NEVER_COMPOSED] or [Sort.NUMBER]

    def subject(self, kind: Kind) -> Routine:
        parameters = [Sort.INT, self._random.choice((Sort.INT, Sort.NUMBER)), *self._sorts]
        names, scope = self._enter(kind, parameters, budget=LOOP_COST * LOOP_COST, nesting=3)
        lines, scope = self._locals(scope)
        if self._random.random() < LARGE_FUNCTION_CHANCE:
            for _ in range(2):
                work, scope = self._composer.statements(scope, self._random.randint(0, 2))
                chores, scope = self._chores(scope)
                lines += work + chores
        work, scope = self._composer.statements(scope, self._random.choice((2, 3, 4, 5, 6, 8)))
        lines += [*work, statement("return [", self._observations(scope), "];")]
        return self._routine("subject", kind, parameters, names, lines)

    def helper(self, kind: Kind) -> Routine:
        """Writes a function, and adds a rule that calls it."""
        parameters = self._random.choices([*self._local_sorts, Sort.NUMBER], k=self._random.randint(1, 3))
        has_loops = kind is not Kind.PLAIN or self._random.random() < 0.3
        cost = LOOP_COST if has_loops else 1
        names, scope = self._enter(kind, parameters, budget=cost, nesting=2)
        if has_loops or self._random.random() < 0.5:
            result = Sort.NUMBER
            lines, scope = self._locals(scope)
            work, scope = self._composer.statements(scope, self._random.randint(1, 4))
            lines += [*work, self._composer.fill("return $number + $set_int + $set_number;", scope)]
        else:
            result = self._random.choice([Sort.NUMBER, Sort.BOOL, Sort.BOOL, *self._local_sorts])
            lines = [self._composer.fill(f"return ${result.value};", scope, depth=3)]
        routine = self._routine(self._composer.new_name("helper"), kind, parameters, names, lines)

        call = routine.name + "(" + ", ".join(f"${sort.value}" for sort in parameters) + ")"
        palette = self._composer.palette
        if kind is Kind.GENERATOR:
            palette.add(Sort.ITERABLE, calling(call, 12, cost))
            palette.add(Sort.CHANGE, Rule(f"{routine.name}.prototype = Object.create({routine.name}.prototype);", 2))
        elif kind is Kind.ASYNC:
            palette.add(Sort.STATEMENT, Rule(f"$set_number += await {call};", 4, Ability.AWAIT, cost))
        else:
            palette.add(result, calling(call, 4, cost))
            palette.add(Sort.STATEMENT, calling(f"note({call});", 1.5, cost))
        return routine

    def source(self) -> Routine:
        """Writes a generator without end, and adds a rule that resumes its one, long-lived, instance."""
        names, scope = self._enter(Kind.GENERATOR, [Sort.INT], budget=LOOP_COST, nesting=2)
        scope = replace(scope, abilities=scope.abilities & ~Ability.RETURN)
        lines, scope = self._locals(scope)
        before, scope = self._composer.statements(scope, self._random.randint(1, 3))
        pause = self._composer.fill("yield $number;", scope)
        after, scope = self._composer.statements(scope, self._random.randint(0, 2))
        after.append(statement("note([", self._observations(scope), "]);"))
        lines.append(statement("for (;;) {", Block(tuple(before)), *pause.parts, Block(tuple(after)), "}"))
        routine = self._routine("produce", Kind.GENERATOR, [Sort.INT], names, lines)

        instance = self._composer.unit_name("source")
        start = statement(f"const {instance} = {routine.name}(3);", defines=instance)
        self._composer.palette.add(Sort.STATEMENT, calling(f"note({instance}.next($int).value);", 6, LOOP_COST))
        return replace(routine, declarations=[*routine.declarations, start])

    def _enter(self, kind: Kind, parameters: Sequence[Sort], budget: int, nesting: int) -> tuple[list[str], Scope]:
        variables = []
        for sort in parameters:
            is_assignable = self._random.random() < 0.2
            variables.append(Variable(self._composer.new_name(sort.value), sort, is_assignable, weight=3))
        abilities = Ability.CALL | Ability.RETURN | kind.ability
        scope = replace(self._world.seeing(*variables), abilities=abilities, budget=budget, nesting=nesting)
        return [each.text for each in variables], scope

    def _locals(self, scope: Scope) -> tuple[list[Phrase], Scope]:
        # Results gather in these two. They are seldom read, or one NaN would drown all that follows.
        count = Variable(self._composer.new_name("count"), Sort.INT, is_assignable=True, weight=0.7)
        total = Variable(self._composer.new_name("total"), Sort.NUMBER, is_assignable=True, weight=0.7)
        start = self._composer.fill(f"let {count.text} = 0, {total.text} = " + "{{0 0 1 0.5}};", scope)
        rules = [declaration(sort) for sort in self._local_sorts if self._random.random() < 0.3]
        lines, scope = self._apply(rules, scope.seeing(count, total))
        return [start, *lines], scope

    def _chores(self, scope: Scope) -> tuple[list[Phrase], Scope]:
        chores = self._random.sample(_CHORES, self._random.randint(1, 2))
        lines, inner = self._apply(self._random.choices(chores, k=self._random.randint(40, 130)), scope)
        # The code that follows would hardly use the earlier variables, if it saw all of the new ones.
        return lines, scope.seeing(*inner.variables[len(scope.variables):][-2:])

    def _apply(self, rules: Sequence[Rule], scope: Scope) -> tuple[list[Phrase], Scope]:
        lines = []
        for rule in rules:
            line, scope = self._composer.statement(rule, scope)
            lines.append(line)
        return lines, scope

    def _observations(self, scope: Scope) -> Block:
        """The elements of an array that shows what a function has computed."""
        elements = [self._composer.fill("$result,", scope) for _ in range(self._random.randint(1, 4))]
        for variable in scope.variables[len(self._world.variables):]:
            # Some objects are only read, so that they need never be allocated.
            if fits(variable.sort, Sort.OBJECT) and self._random.random() < 0.8:
                elements.append(statement(f"{variable.text}?.{self._random.choice('xy')},"))
            elif variable.is_assignable or self._random.random() < 0.4:
                elements.append(statement(f"{variable.text},"))
        return Block(tuple(elements))

    def _routine(self, stem: str, kind: Kind, parameters: Sequence[Sort], names: Sequence[str],
                 lines: list[Phrase]) -> Routine:
        name = self._composer.unit_name(stem)
        if self._random.random() < 0.3:
            lines = [statement('"use strict";'), *lines]
        header = f"{kind.keyword} {name}({', '.join(names)}) {{"
        return Routine(name, kind, parameters, [statement(header, Block(tuple(lines)), "}", defines=name)])
