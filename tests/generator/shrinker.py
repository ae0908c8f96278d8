"""Cuts a program down while it still fails.

Every step leaves out lines, or puts a smaller phrase of a fitting sort in a phrase's place. So what a sort promises
still holds, and a shrunk program is as deterministic as the whole one.
"""

import time
from collections.abc import Callable, Iterator

from .sorts import Sort, fits
from .tree import Block, Phrase, Position, Tree, render, subtree_at, walk, with_subtree, words_in

SMALL_PROGRAM = 2000  # In characters. Below it, there is time to try what rarely works.

_SIMPLEST = {
    Sort.INT: "1",
    Sort.NUMBER: "1",
    Sort.INDEX: "0",
    Sort.SLOT: "0",
    Sort.BIG: "1n",
    Sort.BOOL: "true",
    Sort.TEXT: '"a"',
    Sort.INSTANCE: "null",
    Sort.OBJECT: "null",
    Sort.LINK: "null",
    Sort.ARRAY: "[]",
    Sort.TYPED: "null",
    Sort.LIST: "[]",
    Sort.SERIES: "[]",
    Sort.ITERABLE: "[]",
    Sort.FUNCTION: "null",
    Sort.ANY: "1",
    Sort.RESULT: "1",
}


class Shrinker:
    def __init__(self, program: Block, still_fails: Callable[[Block], bool], seconds: float) -> None:
        self._program = program
        self._used_names = _names_used_in(program)
        self._still_fails = still_fails
        self._deadline = time.monotonic() + seconds
        self._tried: set[str] = set()

    def shrink(self) -> Block:
        previous = None
        while previous != self._program:
            previous = self._program
            self._shrink_everywhere(self._leave_out_lines, ())
            self._shrink_everywhere(self._simplify, ())
        return self._program

    def _shrink_everywhere(self, step: Callable[[Position], None], position: Position) -> None:
        """Goes from the last part to the first, so that a use is gone before its declaration's turn."""
        if time.monotonic() > self._deadline:
            return
        step(position)
        parts = subtree_at(self._program, position).parts
        for index, part in reversed(list(enumerate(parts))):
            # What is no longer used goes as a whole in the next round.
            if not isinstance(part, str) and not self._is_unused(part):
                self._shrink_everywhere(step, (*position, index))

    def _leave_out_lines(self, position: Position) -> None:
        block = subtree_at(self._program, position)
        if not isinstance(block, Block):
            return
        lines = list(block.parts)
        # Declarations are left to the end, when most of them are unused and can go in one step.
        others = [index for index, line in enumerate(lines) if not line.defines]
        dropped = self._drop_in_chunks(position, lines, others, set())
        before = None
        while before != dropped:
            before = dropped
            unused = [index for index, line in enumerate(lines) if index not in dropped and self._is_unused(line)]
            dropped = self._drop_in_chunks(position, lines, unused, dropped)
        if len(render(self._program)) < SMALL_PROGRAM:
            used = [index for index, line in enumerate(lines) if line.defines and index not in dropped]
            self._drop_in_chunks(position, lines, used, dropped)

    def _drop_in_chunks(self, position: Position, lines: list[Phrase], candidates: list[int],
                        dropped: set[int]) -> set[int]:
        """Tries to drop all of the candidates, and else each half of them. Gives all lines that are now gone."""
        if not candidates:
            return dropped
        wanted = dropped | set(candidates)
        if self._try(position, Block(tuple(line for index, line in enumerate(lines) if index not in wanted))):
            return wanted
        if len(candidates) == 1:
            return dropped
        middle = len(candidates) // 2
        dropped = self._drop_in_chunks(position, lines, candidates[middle:], dropped)
        return self._drop_in_chunks(position, lines, candidates[:middle], dropped)

    def _is_unused(self, tree: Tree) -> bool:
        return isinstance(tree, Phrase) and tree.defines is not None and tree.defines not in self._used_names

    def _simplify(self, position: Position) -> None:
        while any(self._try(position, smaller) for smaller in _smaller_forms(subtree_at(self._program, position))):
            pass

    def _try(self, position: Position, subtree: Tree) -> bool:
        candidate = with_subtree(self._program, position, subtree)
        assert isinstance(candidate, Block)
        text = render(candidate)
        if text in self._tried or time.monotonic() > self._deadline:
            return False
        self._tried.add(text)
        if not self._still_fails(candidate):
            return False
        self._program = candidate
        self._used_names = _names_used_in(candidate)
        return True


def _names_used_in(tree: Tree) -> set[str]:
    """Its words, but for those that occur only inside their own declarations."""
    names: set[str] = set()
    for part in tree.parts:
        names |= set(words_in(part)) if isinstance(part, str) else _names_used_in(part)
    return names - {tree.defines} if isinstance(tree, Phrase) else names


def _smaller_forms(tree: Tree) -> Iterator[Tree]:
    if isinstance(tree, Block):
        yield from _with_a_line_unwrapped(tree)
        return
    if tree.sort is Sort.STATEMENT:
        return
    text = render(tree)
    if tree.sort in _SIMPLEST and len(text) > len(_SIMPLEST[tree.sort]) + 1:
        yield Phrase(tree.sort, (_SIMPLEST[tree.sort],))
    for inner in walk(tree):
        if isinstance(inner, Phrase) and fits(inner.sort, tree.sort) and len(render(inner)) < len(text):
            yield Phrase(tree.sort, inner.parts)


def _with_a_line_unwrapped(block: Block) -> Iterator[Block]:
    """Replaces a statement, such as an `if`, by the statements of one of its blocks."""
    for index, line in enumerate(block.parts):
        if line.defines:
            continue
        for part in line.parts:
            if isinstance(part, Block) and part.parts:
                yield Block((*block.parts[:index], *part.parts, *block.parts[index + 1:]))
