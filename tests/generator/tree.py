"""A program as an immutable tree, which keeps enough structure for the shrinker to cut it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from textwrap import indent

from .sorts import Sort


@dataclass(frozen=True)
class Phrase:
    """An expression or a statement: fixed text around smaller trees."""

    sort: Sort
    parts: tuple["str | Tree", ...]
    defines: str | None = None  # The name that it declares.


@dataclass(frozen=True)
class Block:
    """Lines of which any can be left out: statements, the members of a class or the elements of an array."""

    parts: tuple[Phrase, ...]


Tree = Phrase | Block
Position = tuple[int, ...]  # Which part to take at each level, from the root.


def statement(*parts: str | Tree, defines: str | None = None) -> Phrase:
    return Phrase(Sort.STATEMENT, parts, defines)


def render(tree: str | Tree) -> str:
    if isinstance(tree, str):
        return tree
    if isinstance(tree, Phrase):
        return "".join(render(part) for part in tree.parts)
    if not tree.parts:
        return ""
    return "\n" + indent(render_lines(tree), "  ")


def render_lines(block: Block) -> str:
    return "".join(render(line) + "\n" for line in block.parts)


def words_in(tree: str | Tree) -> list[str]:
    return re.findall(r"\w+", render(tree))


def with_text_changed(tree: Tree, change: Callable[[str], str]) -> Tree:
    parts = tuple(change(part) if isinstance(part, str) else with_text_changed(part, change) for part in tree.parts)
    return replace(tree, parts=parts)


def walk(tree: Tree) -> Iterator[Tree]:
    """Gives the tree and all that is in it, each before its parts."""
    yield tree
    for part in tree.parts:
        if not isinstance(part, str):
            yield from walk(part)


def subtree_at(tree: Tree, position: Position) -> Tree:
    for index in position:
        part = tree.parts[index]
        assert not isinstance(part, str)
        tree = part
    return tree


def with_subtree(tree: Tree, position: Position, subtree: Tree) -> Tree:
    if not position:
        return subtree
    index = position[0]
    part = tree.parts[index]
    assert not isinstance(part, str)
    changed = with_subtree(part, position[1:], subtree)
    return replace(tree, parts=(*tree.parts[:index], changed, *tree.parts[index + 1:]))
