"""The suites, other than JetStream."""

import json
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from harness.running import BENCHMARKS, Engine, Failure, Result, Run, Suite, execute, run_scripts

OCTANE_PROGRAMS = {
    **{name: [name] for name in ("richards", "deltablue", "crypto", "raytrace", "earley-boyer", "splay",
                                 "navier-stokes", "regexp", "pdfjs", "mandreel", "code-load", "box2d")},
    "gameboy": ["gbemu-part1", "gbemu-part2"],
    "zlib": ["zlib", "zlib-data"],
    "typescript": ["typescript", "typescript-input", "typescript-compiler"],
}
CORE_PROGRAMS = list(OCTANE_PROGRAMS)[:7]
WITH_MODULES = ("hunch", "node")

OCTANE_DRIVER = """
BenchmarkSuite.RunSuites({
  NotifyResult: function (name, score) { if (!/Latency$/.test(name)) console.log("score " + score); },
  NotifyError: function (name, error) { throw error; },
});
"""


def install_packages(folder: Path) -> None:
    if (folder / "node_modules").is_dir():
        return
    if not shutil.which("npm"):
        sys.exit("benchmarks/run needs npm to install the suite: apt-get install npm")
    command = ["npm", "install", "--ignore-scripts", "--no-package-lock", "--no-audit", "--no-fund"]
    if subprocess.run(command, cwd=folder, stdout=sys.stderr).returncode != 0:
        sys.exit(f"npm could not install the packages of {folder}")


def octane_suite(name: str, timeout: float) -> Suite:
    install_packages(BENCHMARKS)
    folder = BENCHMARKS / "node_modules/benchmark-octane/lib/octane"

    def measure(parts: list[str], engine: Engine) -> Result:
        run = run_scripts(engine, [folder / f"{part}.js" for part in ["base", *parts]], OCTANE_DRIVER, timeout)
        if not (score := re.search(r"^score ([\d.]+)$", run.output, re.M)):
            raise Failure(f"no score in {run.output[:200]!r}")
        return Result(float(score[1]), run.megabytes)

    programs = CORE_PROGRAMS if name == "core" else list(OCTANE_PROGRAMS)
    return Suite(name, "score", {program: partial(measure, OCTANE_PROGRAMS[program]) for program in programs})


def parse_timed_answer(run: Run) -> Result:
    if not (found := re.fullmatch(r"(.*) (\d+\.?\d*)", run.output.strip(), re.S)):
        raise Failure(f"expected a result and a time, got {run.output[:200]!r}")
    return Result(max(float(found[2]), 0.001), run.megabytes, found[1])


def kernel_suite(folder: Path, timeout: float) -> Suite:
    def measure(path: Path, engine: Engine) -> Result:
        return parse_timed_answer(run_scripts(engine, [folder / "measure.js", path], "", timeout))

    paths = sorted(path for path in folder.glob("*.js") if path.name != "measure.js")
    return Suite(folder.name, "ms", {path.stem: partial(measure, path) for path in paths})


def module_suite(folder: Path, timeout: float) -> Suite:
    def measure(path: Path, engine: Engine) -> Result:
        return parse_timed_answer(execute([*engine.command, str(path)], timeout))

    paths = sorted(path for path in folder.glob("*.mjs") if path.name != "measure.mjs")
    return Suite(folder.name, "ms", {path.stem: partial(measure, path) for path in paths}, families=WITH_MODULES)


def package_suite(folder: Path, timeout: float) -> Suite:
    if (folder / "package.json").exists() and not (folder / "node_modules").is_dir():
        sys.exit(f"{folder} has no node_modules: run `npm install --ignore-scripts` in it, or in a copy")

    def measure(path: Path, engine: Engine) -> Result:
        run = execute([*engine.command, str(path)], timeout, folder)
        if run.output != path.with_suffix(".out").read_text():
            raise Failure(f"wrong output {run.output[:200]!r}")
        return Result(run.milliseconds, run.megabytes)

    paths = sorted(path for path in folder.glob("*.*js") if path.with_suffix(".out").is_file())
    return Suite(folder.name, "ms", {path.stem: partial(measure, path) for path in paths}, families=WITH_MODULES)


def compilation_suite(program: Path, timeout: float) -> Suite:
    """The median time of a quick compilation, all phases on all threads, from the log of a run."""

    def measure(engine: Engine) -> Result:
        with tempfile.TemporaryDirectory() as folder:
            log = Path(folder) / "log.jsonl"
            run = execute([*engine.command, "--log", str(log), str(program)], timeout, program.parent)
            events = map(json.loads, log.read_text().splitlines())
            times = [event["compile_ms"] for event in events if event["event"] == "compile" and event["effort"] == "quick"]
        if not times:
            raise Failure("nothing was compiled")
        return Result(statistics.median(times), run.megabytes, run.output)

    return Suite("quick compilation", "ms", {program.stem: measure}, families=("hunch",))


def startup_suite(timeout: float) -> Suite:
    def measure(engine: Engine) -> Result:
        code = "console.log(1)" if engine.family == "node" else "print(1)"
        runs = [execute([*engine.command, "-e", code], timeout) for _ in range(40)]
        return Result(statistics.median(run.milliseconds for run in runs), runs[0].megabytes, runs[0].output)

    return Suite("startup", "ms", {"print(1)": measure})


def idiom_suite(timeout: float) -> Suite:
    def measure(path: Path, engine: Engine) -> Result:
        run = execute([*engine.command, str(path)], timeout)
        return Result(run.milliseconds, run.megabytes, run.output)

    paths = sorted((BENCHMARKS / "idioms").glob("*.js"))
    return Suite("idioms", "ms", {path.stem: partial(measure, path) for path in paths}, families=WITH_MODULES)


def cache_suite(timeout: float) -> Suite:
    def measure(shapes: int, engine: Engine) -> Result:
        return parse_timed_answer(run_scripts(engine, [BENCHMARKS / "cache-states.js"], f"measureLoads({shapes});", timeout))

    programs = {"1 shape": 1, "2 shapes": 2, "4 shapes": 4, "12 shapes": 12, "dictionary": 0}
    return Suite("caches", "ns per load", {name: partial(measure, shapes) for name, shapes in programs.items()})


def scaling_suite(timeout: float) -> Suite:
    def measure(name: str, engine: Engine) -> Result:
        small, large = (parse_timed_answer(run_scripts(engine, [BENCHMARKS / "scaling.js"], f'measureSize("{name}", {size});', timeout))
                        for size in (100_000, 1_000_000))
        return Result(large.value / small.value, large.megabytes, large.answer)

    names = ("source", "heap", "array", "map", "string")
    return Suite("scaling", "times the cost", {name: partial(measure, name) for name in names})


SUITES: dict[str, Callable[[float], Suite]] = {
    "octane": partial(octane_suite, "octane"), "core": partial(octane_suite, "core"),
    "startup": startup_suite, "caches": cache_suite, "scaling": scaling_suite, "idioms": idiom_suite,
}
