"""JetStream 3's JavaScript workloads, each in a process of its own. docs/performance.md describes workloads.json."""

import json
import statistics
import sys
import tempfile
import zlib
from functools import partial
from pathlib import Path
from typing import Any

from harness.running import BENCHMARKS, Engine, Failure, Result, Suite, run_scripts

Workload = dict[str, Any]
TIMES_MARK = "iteration times "


def read_text(path: Path) -> str:
    """A binary file gives one character for each byte."""
    content = path.read_bytes()
    if path.suffix == ".z":
        content = zlib.decompress(content)
    return content.decode("latin-1" if path.suffix == ".wasm" else "utf-8-sig")


def summarize(times: list[float], worst_count: int) -> dict[str, float]:
    first, *later = times
    slowest_first = sorted(later, reverse=True)
    worst_count = max(1, min(worst_count, len(later) // 4))
    return {"first iteration": first, "later iterations": statistics.mean(later),
            "worst iterations": statistics.mean(slowest_first[:worst_count])}


def measure(folder: Path, timeout: float, workload: Workload, engine: Engine) -> Result:
    resources = {name: read_text(folder / name) for name in workload["preload"].values()}
    start = f"const runWorkload = prepareWorkload({json.dumps(workload)}, {json.dumps(resources)});\n{workload['setup']}"
    texts = [start, *(read_text(folder / name) for name in workload["files"])]
    with tempfile.TemporaryDirectory() as scratch:
        combined = Path(scratch) / "workload.js"
        combined.write_text("\n;\n".join(texts))
        ending = f"runWorkload(Benchmark, {json.dumps(TIMES_MARK)});"
        run = run_scripts(engine, [BENCHMARKS / "jetstream-shell.js", combined], ending, timeout)
    _, mark, times = run.output.rpartition(TIMES_MARK)
    if not mark:
        raise Failure(run.output[:300])
    parts = summarize(json.loads(times), workload["worst"])
    return Result(statistics.geometric_mean(parts.values()), run.megabytes, parts=parts)


def jetstream_suite(folder: Path, timeout: float) -> Suite:
    listing = folder / "workloads.json"
    if not listing.is_file():
        sys.exit(f"{folder} has no workloads.json: see docs/performance.md")
    workloads = json.loads(listing.read_text())
    return Suite("jetstream", "ms", {each["name"]: partial(measure, folder, timeout, each) for each in workloads})
