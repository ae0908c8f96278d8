"""Turns rules into trees, by filling their holes with what other rules give."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

from .grammar.core import USES
from .palette import Palette
from .rules import Ability, Choice, Hole, Name, Rule, Token, parse
from .scope import Scope, Variable
from .sorts import Sort
from .tree import Block, Phrase, Tree, render

# Code tends to use what was declared or tested just before it.
DECLARED_WEIGHT = 2
BOUND_WEIGHT = 5
LOCAL_RULE_CHANCE = 0.15
EARLY_OPERAND_CHANCE = 0.25


@dataclass
class Filling:
    """One use of a rule, with the names and repeated operands that it has chosen so far."""

    rule: Rule
    scope: Scope
    depth: int
    chosen: dict[str, str]

    def spell(self, template: str) -> str:
        """Writes what has been chosen into a template, and leaves its other holes open."""
        pieces = []
        for token in parse(template):
            pieces.append(token if isinstance(token, str) else self.chosen.get(token.spelling, token.spelling))
        return "".join(pieces)


class Composer:
    def __init__(self, random: Random, palette: Palette, unit_number: int) -> None:
        self.random = random
        self.palette = palette
        self.work = 1  # About how many times the busiest statement so far runs in one call of its function.
        self._unit_number = unit_number
        self._name_counts: Counter[str] = Counter()

    def unit_name(self, stem: str) -> str:
        return f"{stem}_{self._unit_number}"

    def new_name(self, stem: str) -> str:
        self._name_counts[stem] += 1
        return f"{stem}{self._name_counts[stem]}"

    def fill(self, template: str, scope: Scope, sort: Sort = Sort.STATEMENT, depth: int = 2) -> Phrase:
        return self._expand(Filling(Rule(template), scope, depth, {}), sort)

    def expression(self, sort: Sort, scope: Scope, depth: int) -> Phrase:
        operands_only = depth <= 0 or self.random.random() < EARLY_OPERAND_CHANCE
        rule = self.palette.draw(sort, scope, operands_only)
        if rule.is_operand and not operands_only:
            # Operands weigh much, to keep deep code small. Nearer the root, they would crowd out the operations.
            rule = self.palette.draw(sort, scope)
        # A rule that only passes on another sort adds no level to the code.
        inner_depth = depth if len(rule.tokens) == 1 else depth - 1
        return self._expand(Filling(rule, scope, inner_depth, {}), sort)

    def statement(self, rule: Rule, scope: Scope) -> tuple[Phrase, Scope]:
        """Gives the statement, and the scope of those that follow it."""
        filling = Filling(rule, scope, self.random.choice((1, 1, 2, 2, 3)), {})
        phrase = self._expand(filling, Sort.STATEMENT)
        if rule.declares:
            name = filling.chosen["@name"]
            is_assignable = not rule.template.startswith("const")
            phrase = replace(phrase, defines=name)
            scope = scope.seeing(Variable(name, rule.declares, is_assignable, DECLARED_WEIGHT))
        for enabled in rule.enables:
            binds = {filling.spell(text): sort for text, sort in enabled.binds.items()}
            local_rule = replace(enabled, template=filling.spell(enabled.template), binds=binds)
            scope = replace(scope, local_rules=(*scope.local_rules, local_rule))
        return phrase, scope

    def statements(self, scope: Scope, count: int) -> tuple[list[Phrase], Scope]:
        """Gives at least `count` statements, and the scope of those that follow them."""
        phrases = []
        known = len(scope.variables)
        for _ in range(count):
            rule = self._draw_statement(scope)
            phrase, scope = self.statement(rule, scope)
            phrases.append(phrase)
            consultations = [each for each in scope.local_rules[-len(rule.enables):] if scope.allows(each)]
            if rule.enables and consultations:
                phrases.append(self.statement(self.random.choice(consultations), scope)[0])
        phrases += self._uses(scope.variables[known:], phrases, scope)
        return phrases, scope

    def _draw_statement(self, scope: Scope) -> Rule:
        local_rules = [rule for rule in scope.local_rules if scope.allows(rule)]
        if local_rules and self.random.random() < LOCAL_RULE_CHANCE:
            return self.random.choice(local_rules)
        return self.palette.draw(Sort.STATEMENT, scope)

    def _expand(self, filling: Filling, sort: Sort) -> Phrase:
        self.work = max(self.work, filling.scope.repeats * filling.rule.cost)
        return Phrase(sort, tuple(self._parts(filling.rule.tokens, filling)))

    def _parts(self, tokens: Sequence[Token], filling: Filling) -> Iterator[str | Tree]:
        for token in tokens:
            if isinstance(token, Choice):
                yield from self._parts(self.random.choice(token.words), filling)
            else:
                yield self._part(token, filling)

    def _part(self, token: str | Hole | Name, filling: Filling) -> str | Tree:
        if isinstance(token, str):
            return token
        if token.spelling in filling.chosen:
            return filling.chosen[token.spelling]
        if isinstance(token, Name):
            return self._name(token, filling)
        if token.subject in ("block", "loop"):
            return self._block(token, filling)
        return self._value(token, filling)

    def _name(self, name: Name, filling: Filling) -> str:
        stem = name.spelling.lstrip("@")
        if name.spelling.startswith("@@"):
            return self.unit_name(stem)
        if stem == "name" and filling.rule.declares:
            stem = filling.rule.declares.value
        filling.chosen[name.spelling] = self.new_name(stem)
        return filling.chosen[name.spelling]

    def _value(self, hole: Hole, filling: Filling) -> str | Tree:
        scope = self._inner_scope(filling) if filling.rule.is_function else filling.scope
        value: str | Tree
        if hole.access:
            variables = scope.candidates(hole)
            value = self.random.choices(variables, [each.weight for each in variables])[0].text
        else:
            value = self.expression(Sort(hole.subject), scope, 0 if hole.is_repeated else filling.depth)
        if not hole.is_repeated:
            return value
        # As fixed text, so that the shrinker cannot part a test from the operand that it protects.
        filling.chosen[hole.spelling] = render(value)
        return filling.chosen[hole.spelling]

    def _block(self, hole: Hole, filling: Filling) -> Block:
        scope = self._inner_scope(filling)
        scope = replace(scope, nesting=scope.nesting - 1, repeats=scope.repeats * filling.rule.cost)
        if hole.subject == "loop":
            scope = replace(scope, abilities=scope.abilities | Ability.BREAK)
        phrases, _ = self.statements(scope, self.random.choice((1, 1, 1, 2, 2, 3)))
        bound = scope.variables[len(filling.scope.variables):]
        return Block((*self._uses(bound, phrases, scope), *phrases))

    def _uses(self, variables: Sequence[Variable], phrases: Sequence[Phrase], scope: Scope) -> Iterator[Phrase]:
        """Uses each variable that the phrases ignore. A wrong value that nothing reads would go unseen."""
        code = "".join(render(phrase) for phrase in phrases if not phrase.defines)
        for variable in variables:
            if variable.sort in USES and variable.text not in code:
                use = USES[variable.sort]
                use = replace(use, template=use.template.replace("@it", variable.text))
                if scope.allows(use):
                    yield self.statement(use, scope)[0]

    @staticmethod
    def _inner_scope(filling: Filling) -> Scope:
        bound = [Variable(filling.spell(text), sort, weight=BOUND_WEIGHT) for text, sort in filling.rule.binds.items()]
        scope = filling.scope.seeing(*bound)
        return scope.inside_closure() if filling.rule.is_function else scope
