"""Makes a program from a seed: several independent units, each with its own topics, classes, functions and schedule."""

import re
from collections.abc import Sequence
from random import Random

from .classes import declare_classes
from .composer import Composer
from .grammar import ASYNC, GENERATORS, TOPICS
from .palette import Palette
from .routines import Kind, Routine, RoutineWriter
from .rules import Topic
from .schedule import Schedule
from .tree import Block, Phrase, statement, with_text_changed, words_in
from .world import declare_world, world_scope

DEFAULT_UNITS = 2


def make_program(seed: int, units: int = DEFAULT_UNITS, topics: Sequence[Topic] = TOPICS) -> Block:
    """The same arguments always give the same program."""
    random = Random(seed)
    return Block(tuple(_make_unit(random, number, topics) for number in range(1, units + 1)))


def _make_unit(random: Random, number: int, topics: Sequence[Topic]) -> Phrase:
    favourites = random.sample(topics, min(len(topics), random.choice((1, 2, 2, 3, 4))))
    composer = Composer(random, Palette(random, favourites), number)
    world = world_scope(composer)
    declarations = [*declare_classes(composer, world), *declare_world(composer)]

    sorts = [sort for topic in favourites for sort in topic.sorts]
    writer = RoutineWriter(composer, world, random.sample(sorts, min(len(sorts), 4)))
    helpers = _write_helpers(random, writer, favourites)
    subject = writer.subject(Kind.ASYNC if ASYNC in favourites else Kind.PLAIN)
    for routine in (*helpers, subject):
        declarations += routine.declarations
    schedule = Schedule(composer, world, subject, helpers).write()
    lines = Block((*_needed_by(schedule, declarations), *schedule))
    # Units would otherwise share the shapes of their literals, and spoil what each other's fields are known to hold.
    body = with_text_changed(lines, lambda text: re.sub(r"\b[xy]\b", rf"\g<0>{number}", text))

    title = "// " + ", ".join(topic.name for topic in favourites)
    # The compiler treats global variables and captured ones differently.
    if random.random() < 0.6:
        return statement(title, body)
    return statement(title, "\n(function () {", body, "})();")


def _needed_by(code: Sequence[Phrase], declarations: Sequence[Phrase]) -> list[Phrase]:
    by_name = {each.defines: each for each in declarations}
    needed: set[str] = set()
    unread = list(code)
    while unread:
        found = {word for word in words_in(unread.pop()) if word in by_name} - needed
        needed |= found
        unread += [by_name[name] for name in found]
    return [each for each in declarations if each.defines in needed]


def _write_helpers(random: Random, writer: RoutineWriter, favourites: Sequence[Topic]) -> list[Routine]:
    helpers = [writer.helper(Kind.PLAIN) for _ in range(random.choice((0, 1, 1, 2, 3)))]
    if GENERATORS in favourites:
        helpers += [writer.helper(Kind.GENERATOR) for _ in range(random.choice((0, 1, 1, 2)))]
        if random.random() < 0.5:
            helpers.append(writer.source())
    if ASYNC in favourites and random.random() < 0.4:
        helpers.append(writer.helper(Kind.ASYNC))
    return helpers
