"""The rules of one unit, with the weights that it gives them."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random

from .grammar import CORE, TOPICS
from .rules import Rule, Topic
from .scope import Scope
from .sorts import Sort

OTHER_TOPICS_SHARE = 0.008
BLIND_DRAWS = 8


class Palette:
    def __init__(self, random: Random, favourites: Sequence[Topic]) -> None:
        self._random = random
        self._rules: dict[tuple[Sort, bool], list[Rule]] = defaultdict(list)
        self._weights: dict[tuple[Sort, bool], list[float]] = defaultdict(list)
        self._add_topic(CORE, 1)
        for topic in TOPICS:
            self._add_topic(topic, 1 if topic in favourites else OTHER_TOPICS_SHARE)

    def add(self, sort: Sort, rule: Rule, share: float = 1) -> None:
        for operands_only in (False, True):
            if rule.is_operand or not operands_only:
                self._rules[sort, operands_only].append(rule)
                self._weights[sort, operands_only].append(rule.weight * share)

    def draw(self, sort: Sort, scope: Scope, operands_only: bool = False) -> Rule:
        rules = self._rules[sort, operands_only]
        weights = self._weights[sort, operands_only]
        # Most rules are allowed in most places, so trying a few is faster than sifting them all.
        for rule in self._random.choices(rules, weights, k=BLIND_DRAWS):
            if scope.allows(rule):
                return rule
        allowed_weights = [weight if scope.allows(rule) else 0 for rule, weight in zip(rules, weights)]
        return self._random.choices(rules, allowed_weights)[0]

    def _add_topic(self, topic: Topic, share: float) -> None:
        for sort, rule in topic.all_rules:
            # An author has habits: a few rules come up again and again, and so act on each other's results.
            habit = self._random.lognormvariate(0, 0.6 if topic is CORE else 1.1)
            self.add(sort, rule, share * habit)
