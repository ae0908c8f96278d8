"""What the code at one place in a program can see and may do."""

from dataclasses import dataclass, replace

from .rules import Ability, Hole, Rule
from .sorts import Sort, fits


@dataclass(frozen=True)
class Variable:
    text: str  # A name, or an operand such as `node.next` of which a test has shown the sort.
    sort: Sort
    is_assignable: bool = False
    weight: float = 1


@dataclass(frozen=True)
class Scope:
    variables: tuple[Variable, ...] = ()
    abilities: Ability = Ability.NONE
    repeats: int = 1  # The product of the costs of the loops around.
    budget: int = 1  # How high that product may get in this function.
    nesting: int = 0  # How many more blocks may open.
    local_rules: tuple[Rule, ...] = ()  # Statements that earlier ones enabled.

    def seeing(self, *variables: Variable) -> "Scope":
        return replace(self, variables=self.variables + variables)

    def inside_closure(self) -> "Scope":
        return replace(self, abilities=Ability.RETURN, budget=self.repeats, nesting=min(self.nesting, 1))

    def candidates(self, hole: Hole) -> list[Variable]:
        sort = Sort(hole.subject)
        if hole.access == "set":
            return [each for each in self.variables if each.is_assignable and each.sort is sort]
        if hole.access == "only":
            return [each for each in self.variables if each.sort is sort]
        readable = [each for each in self.variables if fits(each.sort, sort)]
        if hole.access == "const":
            return [each for each in readable if not each.is_assignable and each.text.isidentifier()]
        return readable

    def allows(self, rule: Rule) -> bool:
        if rule.needs not in self.abilities or self.repeats * rule.cost > self.budget:
            return False
        if rule.has_block and self.nesting <= 0:
            return False
        return all(self.candidates(hole) for hole in rule.holes if hole.access)
