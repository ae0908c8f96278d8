"""The sorts of phrase that a program is made of, with what each promises.

The promises are why every program ends soon: nothing that a loop runs over can grow without limit.
"""

from enum import StrEnum
from functools import cache


class Sort(StrEnum):
    COUNTER = "counter"  # A loop's variable. It stays under 64, and only the loop changes it.
    INT = "int"  # A NUMBER that is usually an int32.
    NUMBER = "number"  # Usually a number. Never a string, which `+` could double again and again.
    INDEX = "index"  # A NUMBER that is usually inside an array.
    SLOT = "slot"  # An INDEX under 64, so that a store there leaves an array short.
    BIG = "big"  # Usually a BigInt.
    BOOL = "bool"
    TEXT = "text"  # A string of at most 32 code units.
    INSTANCE = "instance"  # An OBJECT that has the methods of the unit's classes.
    OBJECT = "object"  # Usually has the NUMBERs `x` and `y`, the LINK `next` and the ANY `tag`.
    LINK = "link"  # An OBJECT or null. Links can form cycles.
    ARRAY = "array"  # An Array of at most 64 NUMBERs.
    TYPED = "typed"  # A typed array of at most 64 elements. If they are floats, no other view shows their bits.
    LIST = "list"  # An ARRAY or a TYPED.
    SERIES = "series"  # A typed array that may have millions of elements.
    ITERABLE = "iterable"  # Gives a limited count of NUMBERs.
    FUNCTION = "function"  # From a NUMBER to a NUMBER. It calls nothing that could call it back.
    ANY = "any"  # A NUMBER, BOOL, TEXT or LINK.
    RESULT = "result"  # Anything. It is observed, and never stored.
    STATEMENT = "statement"
    CHANGE = "change"  # A statement that breaks what optimized code may have assumed.


_NEXT_WIDER = {
    Sort.COUNTER: Sort.INT,
    Sort.INT: Sort.NUMBER,
    Sort.INDEX: Sort.NUMBER,
    Sort.SLOT: Sort.INDEX,
    Sort.NUMBER: Sort.ANY,
    Sort.BOOL: Sort.ANY,
    Sort.TEXT: Sort.ANY,
    Sort.INSTANCE: Sort.OBJECT,
    Sort.OBJECT: Sort.LINK,
    Sort.LINK: Sort.ANY,
    Sort.ANY: Sort.RESULT,
    Sort.ARRAY: Sort.LIST,
    Sort.TYPED: Sort.LIST,
    Sort.LIST: Sort.ITERABLE,
    Sort.CHANGE: Sort.STATEMENT,
}


@cache
def fits(sort: Sort, wanted: Sort) -> bool:
    """Whether a phrase of `sort` can stand where one of `wanted` belongs."""
    if sort is wanted:
        return True
    return sort in _NEXT_WIDER and fits(_NEXT_WIDER[sort], wanted)
