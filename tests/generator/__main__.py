"""Generates programs, and checks that each prints the same when optimized as in the interpreter.

A seed always gives the same program. One that fails is shrunk, and saved with the command that shows it.
"""

import argparse
import itertools
import sys
import time
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from pathlib import Path

from . import modes
from .grammar import TOPICS
from .program import DEFAULT_UNITS, make_program
from .runner import Runner
from .script import Output, write_script
from .search import Search

ROOT = Path(__file__).resolve().parents[2]


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/differential", description=__doc__)
    parser.add_argument("--hunch", type=Path, default=ROOT / "build/hunch", help="the program to test")
    parser.add_argument("--old-flags", action="store_true", help="for a program that has neither --verify nor --effort")
    parser.add_argument("--seed", type=int, default=1, help="the first seed")
    length = parser.add_mutually_exclusive_group()
    length.add_argument("--count", type=int, default=10, help="how many programs to check")
    length.add_argument("--minutes", type=float, help="check programs for this long")
    parser.add_argument("-j", "--jobs", type=int, default=1, help="programs to check at once")
    parser.add_argument("--units", type=int, default=DEFAULT_UNITS, help="functions under test in each program")
    parser.add_argument("--mode", action="append", choices=modes.NAMES, help="run in this mode only (may be repeated)")
    parser.add_argument("--topic", action="append", choices=[topic.name for topic in TOPICS], metavar="TOPIC",
                        help="dwell on this part of the grammar only (may be repeated): %(choices)s")
    parser.add_argument("--timeout", type=float, default=120, help="seconds after which a run counts as a hang")
    parser.add_argument("--shrink-seconds", type=float, default=120, help="how long to shrink each failure")
    parser.add_argument("--save", type=Path, default=ROOT / "build/differential", metavar="FOLDER",
                        help="where failures go (default: build/differential)")
    parser.add_argument("--print", action="store_true", help="print the first seed's program, and check nothing")
    options = parser.parse_args()
    for name in ("count", "minutes", "jobs", "units", "timeout"):
        value = getattr(options, name)
        if value is not None and value <= 0:
            parser.error(f"--{name} must be positive")
    if not options.print and not options.hunch.is_file():
        parser.error(f"{options.hunch} does not exist; run scripts/build")
    available = [mode.name for mode in modes.modes_for(options.seed, has_new_flags=not options.old_flags)]
    for name in options.mode or []:
        if name not in available:
            parser.error(f"the mode {name} needs flags that --old-flags leaves out")
    return options


def seeds_for(options: argparse.Namespace) -> Iterator[int]:
    if options.minutes is None:
        return iter(range(options.seed, options.seed + options.count))
    deadline = time.monotonic() + options.minutes * 60
    return itertools.takewhile(lambda _: time.monotonic() < deadline, itertools.count(options.seed))


def check_all(search: Search, seeds: Iterator[int], jobs: int) -> Iterator[str | None]:
    """Takes a seed only when a job is free, so that the seeds can end at a set time."""
    with ThreadPoolExecutor(jobs) as pool:
        running: set[Future[str | None]] = set()
        while True:
            running |= {pool.submit(search.check, seed) for seed in itertools.islice(seeds, jobs - len(running))}
            if not running:
                return
            finished, running = wait(running, return_when=FIRST_COMPLETED)
            yield from (each.result() for each in finished)


def main() -> int:
    options = parse_options()
    topics = [topic for topic in TOPICS if not options.topic or topic.name in options.topic]
    if options.print:
        print(write_script(make_program(options.seed, options.units, topics), Output.DIGEST, "thorough"), end="")
        return 0

    search = Search(
        runner=Runner(options.hunch.resolve(), options.timeout),
        units=options.units,
        topics=topics,
        mode_names=options.mode or modes.NAMES,
        has_new_flags=not options.old_flags,
        shrink_seconds=options.shrink_seconds,
        folder=options.save.resolve(),
    )
    start = time.monotonic()
    checked = 0
    failed = 0
    for report in check_all(search, seeds_for(options), options.jobs):
        checked += 1
        if report:
            failed += 1
            print(report, flush=True)
    print(f"{checked - failed} programs agreed, {failed} did not "
          f"(seeds {options.seed} to {options.seed + checked - 1}, {time.monotonic() - start:.0f} s)")
    return 1 if failed else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
