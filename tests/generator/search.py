"""Checks the program of one seed in each mode, and saves a shrunk script if it fails."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from .modes import INTERPRETER, Mode, modes_for
from .program import make_program
from .rules import Topic
from .runner import Fault, Outcome, Runner, Symptom, fault_in_ending, find_fault
from .script import Output, write_script
from .shrinker import Shrinker
from .tree import Block


@dataclass(frozen=True)
class Failure:
    program: Block
    mode: Mode
    fault: Fault
    output: Output = Output.DIGEST


@dataclass(frozen=True)
class Search:
    runner: Runner
    units: int
    topics: Sequence[Topic]
    mode_names: Sequence[str]
    has_new_flags: bool
    shrink_seconds: float
    folder: Path

    def check(self, seed: int) -> str | None:
        """Gives a report of the first mode that fails."""
        program = make_program(seed, self.units, self.topics)
        expected = self.runner.run(program, INTERPRETER)
        bad_ending = fault_in_ending(expected)
        if bad_ending:
            return self._save(seed, Failure(program, INTERPRETER, bad_ending))
        for mode in modes_for(seed, self.has_new_flags):
            if mode.name not in self.mode_names:
                continue
            actual = self.runner.run(program, mode)
            fault = find_fault(expected, actual)
            if fault:
                return self._save(seed, self._shrink(Failure(program, mode, fault), expected, actual))
        return None

    def _shrink(self, failure: Failure, expected: Outcome, actual: Outcome) -> Failure:
        if self.shrink_seconds <= 0:
            return failure
        # A smaller program takes no longer, unless it has lost what made a loop end.
        is_hang = failure.fault.symptom is Symptom.HANG
        usual_seconds = expected.seconds if is_hang else max(expected.seconds, actual.seconds)
        runner = replace(self.runner, timeout=min(self.runner.timeout, 5 + 5 * usual_seconds))
        # Every cut moves the collections, so a fault that does not need them is better shrunk without.
        smallest = _reproduce(runner, replace(failure, mode=failure.mode.without_stress_gc())) or failure

        def still_fails(program: Block) -> bool:
            nonlocal smallest
            again = _reproduce(runner, replace(smallest, program=program))
            smallest = again or smallest
            return again is not None

        Shrinker(failure.program, still_fails, self.shrink_seconds).shrink()
        return _reproduce(runner, replace(smallest, output=Output.LISTING)) or smallest

    def _save(self, seed: int, failure: Failure) -> str:
        path = self.folder / f"seed-{seed}.js"
        command = shlex.join([str(self.runner.hunch), *failure.mode.flags, "--script", str(path)])
        summary = f"seed {seed}, {failure.mode.name}: {failure.fault.symptom.value}: {failure.fault.detail}"
        self.folder.mkdir(parents=True, exist_ok=True)
        script = write_script(failure.program, failure.output, failure.mode.effort)
        path.write_text(f"// {summary}\n// {command}\n{script}")
        return f"FAIL {summary}\n  {command}"


def _reproduce(runner: Runner, failure: Failure) -> Failure | None:
    """Runs the failure's program again, and gives what it does now if that has the same symptom."""
    actual = runner.run(failure.program, failure.mode, failure.output)
    if actual.status == 0 and failure.fault.symptom is not Symptom.MISMATCH:
        return None
    expected = runner.run(failure.program, INTERPRETER, failure.output)
    if fault_in_ending(expected):
        return None
    fault = find_fault(expected, actual)
    if fault is None or fault.symptom is not failure.fault.symptom:
        return None
    return replace(failure, fault=fault)
