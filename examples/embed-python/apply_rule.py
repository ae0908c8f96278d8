#!/usr/bin/env python3
"""Usage: apply_rule.py [PATH OF libhunch.so]

Runs a JavaScript rule on Python data, through the C API and JSON.
"""

import json
import sys
from ctypes import CDLL, byref, c_char_p, c_size_t, c_void_p

hunch = CDLL(sys.argv[1] if len(sys.argv) > 1 else "libhunch.so")
hunch.hunch_error_message.restype = c_char_p


def check(status: int) -> None:
    if status != 0:
        raise RuntimeError(hunch.hunch_error_message().decode())


def apply_rule(engine: c_void_p, source: str, data: object) -> object:
    rule, argument, result, text = c_void_p(), c_void_p(), c_void_p(), c_char_p()
    code = source.encode()
    given = json.dumps(data).encode()
    try:
        check(hunch.hunch_evaluate(engine, code, c_size_t(len(code)), b"rule.js", byref(rule)))
        check(hunch.hunch_parse_json(engine, given, c_size_t(len(given)), byref(argument)))
        check(hunch.hunch_call(engine, rule, None, byref(argument), c_size_t(1), byref(result)))
        check(hunch.hunch_to_json(engine, result, byref(text), None))
        return json.loads(text.value or b"")
    finally:
        hunch.hunch_free_text(text)
        for value in (rule, argument, result):
            hunch.hunch_release(engine, value)


def main() -> None:
    engine = c_void_p()
    check(hunch.hunch_create_engine(None, byref(engine)))
    total = "(order) => ({total: order.prices.reduce((sum, price) => sum + price)})"
    print(apply_rule(engine, total, {"prices": [12, 30]}))
    check(hunch.hunch_destroy_engine(engine))


if __name__ == "__main__":
    main()
