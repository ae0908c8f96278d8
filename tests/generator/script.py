"""Joins a program and the harness that runs it into one script."""

from enum import Enum
from functools import cache
from pathlib import Path

from .tree import Block, render_lines

HARNESS = Path(__file__).parent / "harness"


class Output(Enum):
    DIGEST = "digest.js"
    LISTING = "listing.js"


@cache
def _read(name: str) -> str:
    return (HARNESS / name).read_text()


def write_script(program: Block, output: Output, effort: str) -> str:
    """`effort` is what the script asks of `$hunch.optimize`, where that exists."""
    return "\n".join([
        f'const effort = "{effort}";',
        _read("interpreted.js"),
        _read(output.value),
        _read("driver.js"),
        "// The program.",
        render_lines(program),
    ])
