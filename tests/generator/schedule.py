"""Writes how a unit's subject is run: a warm-up, and then phases in which its arguments or its world have changed."""

from collections.abc import Sequence

from .composer import Composer
from .inputs import LONG_SERIES, ODD, USUAL, VARYING
from .routines import Kind, Routine
from .scope import Scope
from .sorts import Sort
from .tree import Block, Phrase, Tree, statement

USUAL_CALLS = 6
WARM_UP_ROUNDS = 180  # Enough for a small function without loops to be optimized unasked.
PHASES = 2
CHANGE_CHANCE = 0.3
LONG_SERIES_CHANCE = 0.2


class Schedule:
    def __init__(self, composer: Composer, world: Scope, subject: Routine, helpers: Sequence[Routine]) -> None:
        self._composer = composer
        self._random = composer.random
        self._world = world
        self._subject = subject
        self._families = [VARYING, *(self._random.choice(USUAL[sort]) for sort in subject.parameters[1:])]
        self._usual = composer.unit_name("usual")
        self._warm_up_rounds = round(WARM_UP_ROUNDS / composer.work ** 0.45)
        # The others are inlined.
        self._compiled = [*(each for each in helpers if each.kind is not Kind.PLAIN), subject]

    def write(self) -> list[Phrase]:
        calls = Block(tuple(self._call({}) for _ in range(USUAL_CALLS)))
        usual = statement(f"const {self._usual} = (n) => [", calls, "];", defines=self._usual)
        steps = [self._run(self._warm_up_rounds), *self._optimize(), self._run(8)]
        if Sort.SERIES in self._subject.parameters and self._random.random() < LONG_SERIES_CHANCE:
            long_call = self._call({self._subject.parameters.index(Sort.SERIES): LONG_SERIES})
            steps.append(self._run(1, Block((long_call,))))
        for phase in range(PHASES):
            steps += self._phase(is_last=phase == PHASES - 1)
        if self._subject.kind is Kind.ASYNC:
            return [usual, statement("(async () => {", Block(tuple(steps)), "})();")]
        return [usual, *steps]

    def _phase(self, is_last: bool) -> list[Phrase]:
        steps = []
        if self._random.random() < CHANGE_CHANCE:
            steps.append(self._composer.fill("{{changeNow changeSoon}}(() => { $change });", self._world))
        odd_calls = Block(tuple(self._odd_call() for _ in range(self._random.randint(3, 6))))
        steps.append(self._run(self._random.choice((2, 2, 3, self._warm_up_rounds)), odd_calls))
        if is_last or self._random.random() < 0.15:
            steps += [*self._optimize(), self._run(4, odd_calls)]
        return steps

    def _optimize(self) -> list[Phrase]:
        return [statement(f"optimize({each.name});") for each in self._compiled]

    def _run(self, rounds: int, odd_calls: Block | None = None) -> Phrase:
        start = "await runAsync" if self._subject.kind is Kind.ASYNC else "run"
        count = Phrase(Sort.INT, (str(rounds),))
        parts: list[str | Tree] = [f"{start}({self._subject.name}, ", count, f", {self._usual}"]
        if odd_calls:
            # They are made once, as a function that made them in each round would be compiled as well.
            parts += [", ((n) => [", odd_calls, f"])({self._random.randrange(8)})"]
        return statement(*parts, ");")

    def _odd_call(self) -> Phrase:
        parameters = self._subject.parameters
        places = self._random.sample(range(len(parameters)), self._random.choice((1, 1, 2)))
        return self._call({place: self._odd_argument(parameters[place]) for place in places})

    def _odd_argument(self, sort: Sort) -> str:
        # What is usual for another function is a milder surprise, which gets past more guards.
        is_mild = self._random.random() < 0.4
        return self._random.choice(self._random.choice(USUAL[sort]) if is_mild else ODD[sort])

    def _call(self, odd_arguments: dict[int, str]) -> Phrase:
        """The arguments of one call, as an element of an array."""
        parts: list[str | Tree] = []
        for place, sort in enumerate(self._subject.parameters):
            template = odd_arguments.get(place) or self._random.choice(self._families[place])
            parts += [", " if parts else "[", self._composer.fill(template, Scope(), sort)]
        return statement(*parts, "],")
