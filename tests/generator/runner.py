"""Runs a program in one mode, and says how that differs from the interpreter."""

import signal
import subprocess
import tempfile
import time
from dataclasses import dataclass
from enum import Enum
from itertools import zip_longest
from os.path import commonprefix
from pathlib import Path

from .modes import Mode
from .script import Output, write_script
from .tree import Block

EXCERPT = 80  # How many characters of a wrong line to show.


@dataclass(frozen=True)
class Outcome:
    status: int | None  # None if it had to be stopped; negative for a signal.
    output: str
    errors: str
    seconds: float


class Symptom(Enum):
    MISMATCH = "wrong output"
    ERROR = "error"  # A false claim under `--verify`, or another status than 0.
    CRASH = "crash"
    HANG = "hang"


@dataclass(frozen=True)
class Fault:
    symptom: Symptom
    detail: str


@dataclass(frozen=True)
class Runner:
    hunch: Path
    timeout: float

    def run(self, program: Block, mode: Mode, output: Output = Output.DIGEST) -> Outcome:
        with tempfile.NamedTemporaryFile("w", prefix="hunch-differential-", suffix=".js") as script:
            script.write(write_script(program, output, mode.effort))
            script.flush()
            start = time.monotonic()
            try:
                result = subprocess.run([self.hunch, *mode.flags, "--script", script.name], stdin=subprocess.DEVNULL,
                                        capture_output=True, text=True, errors="replace", timeout=self.timeout)
            except subprocess.TimeoutExpired:
                return Outcome(None, "", "", self.timeout)
        return Outcome(result.returncode, result.stdout, result.stderr, time.monotonic() - start)


def fault_in_ending(outcome: Outcome) -> Fault | None:
    if outcome.status == 0:
        return None
    if outcome.status is None:
        return Fault(Symptom.HANG, f"still running after {outcome.seconds:g} s")
    message = outcome.errors.strip().partition("\n")[0]
    if outcome.status < 0:
        return Fault(Symptom.CRASH, f"{signal.Signals(-outcome.status).name} {message}".strip())
    return Fault(Symptom.ERROR, f"status {outcome.status} {message}".strip())


def find_fault(expected: Outcome, actual: Outcome) -> Fault | None:
    bad_ending = fault_in_ending(actual)
    if bad_ending:
        return bad_ending
    lines = zip_longest(expected.output.splitlines(), actual.output.splitlines(), fillvalue="nothing")
    for number, (wanted, printed) in enumerate(lines, 1):
        if wanted != printed:
            start = max(0, len(commonprefix([wanted, printed])) - EXCERPT // 2)
            part = slice(start, start + EXCERPT)
            return Fault(Symptom.MISMATCH, f"line {number} should have `{wanted[part]}`, and has `{printed[part]}`")
    return None
