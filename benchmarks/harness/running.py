"""Engines, what a suite is, and how one program is run and timed."""

import os
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

BENCHMARKS = Path(__file__).resolve().parent.parent

# Gives every shell the same few globals. Octane's zlib would otherwise take Node's or a browser's path.
PRELUDE = """
if (typeof print === "undefined") globalThis.print = console.log;
if (typeof console === "undefined") globalThis.console = { log: print };
if (typeof read === "undefined") globalThis.read = function () { throw new Error("no files here"); };
"""
NODE_SCRIPT_LOADER = "require('vm').runInThisContext(require('fs').readFileSync(process.argv[1], 'utf8'))"


class Failure(Exception):
    """A run that gave no valid result."""


@dataclass
class Engine:
    name: str
    command: list[str]

    @property
    def family(self) -> str:
        return self.name.partition("-")[0]

    def script_command(self, path: Path) -> list[str]:
        options = {"hunch": ["--script"], "node": ["-e", NODE_SCRIPT_LOADER], "qjs": ["--script"]}
        return [*self.command, *options.get(self.family, []), str(path)]


@dataclass
class Run:
    output: str
    milliseconds: float
    megabytes: float


@dataclass
class Result:
    value: float
    megabytes: float
    answer: str = ""  # What all engines must agree on.
    parts: dict[str, float] = field(default_factory=dict)  # The times, in ms, that the value sums up.


@dataclass
class Suite:
    name: str
    unit: str  # Only for "score" is higher better.
    programs: dict[str, Callable[[Engine], Result]]
    families: tuple[str, ...] = ("hunch", "node", "jsc", "qjs")  # The engines that can run it.

    def speed_ratio(self, ours: Result, theirs: Result) -> float:
        return ours.value / theirs.value if self.unit == "score" else theirs.value / ours.value


def forget_own_peak_memory() -> None:
    """Linux starts a child's peak at its parent's."""
    Path("/proc/self/clear_refs").write_text("5")


def execute(command: list[str], timeout: float, folder: Path | None = None) -> Run:
    forget_own_peak_memory()
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=errors, cwd=folder)
        watchdog = threading.Timer(timeout, process.kill)
        watchdog.daemon = True
        watchdog.start()
        _, status, usage = os.wait4(process.pid, 0)
        elapsed = time.perf_counter() - start
        watchdog.cancel()
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        printed = output.read().decode(errors="replace")
        if process.returncode != 0:
            detail = (errors.read().decode(errors="replace") or printed).strip()[:300]
            raise Failure("timed out" if elapsed >= timeout else f"exit status {process.returncode}: {detail}")
        return Run(printed, 1000 * elapsed, usage.ru_maxrss / 1024)


def run_scripts(engine: Engine, files: list[Path], ending: str, timeout: float) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        combined = Path(folder) / files[-1].name
        with combined.open("wb") as target:
            target.write(PRELUDE.encode())
            for file in files:
                target.write(file.read_bytes() + b"\n;\n")
            target.write(ending.encode())
        return execute(engine.script_command(combined), timeout)
