"""The grammar, by topic. Each speculation of the optimizer has rules that make it, and inputs that fail it."""

from .arrays import ALIASING, ARRAYS, KERNELS, SUMS
from .changes import REDEFINITION
from .control import EXCEPTIONS, ITERATION, JUMPS
from .core import CORE
from .functions import ASYNC, CLOSURES, GENERATORS, VARIADIC
from .numbers import BIGINTS, DIVISION, FLOATS, INTEGERS
from .objects import CLASSES, KEYS, LINKS, TEMPORARIES
from .values import MIXED, STRINGS

__all__ = ["ASYNC", "CORE", "GENERATORS", "TOPICS"]

TOPICS = [
    INTEGERS, FLOATS, DIVISION, BIGINTS,
    MIXED, STRINGS,
    CLASSES, TEMPORARIES, LINKS, KEYS, REDEFINITION,
    ARRAYS, KERNELS, ALIASING, SUMS,
    JUMPS, EXCEPTIONS, ITERATION,
    CLOSURES, VARIADIC, GENERATORS, ASYNC,
]
