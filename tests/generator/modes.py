"""The ways in which a program is run, to be compared with the interpreter."""

from dataclasses import dataclass, replace
from random import Random


@dataclass(frozen=True)
class Mode:
    name: str
    flags: tuple[str, ...]
    effort: str = "thorough"  # For `$hunch.optimize`.

    def without_stress_gc(self) -> "Mode":
        if "--stress-gc" not in self.flags:
            return self
        at = self.flags.index("--stress-gc")
        return replace(self, flags=self.flags[:at] + self.flags[at + 2:])


INTERPRETER = Mode("interpreter", ("--no-jit",))
NAMES = ("tiering", "quick", "thorough", "optimize-quick", "optimize-thorough", "stress-jit", "stress-all")
_ONLY_WITH_NEW_FLAGS = ("thorough", "optimize-quick")


def modes_for(seed: int, has_new_flags: bool) -> list[Mode]:
    """Without `has_new_flags`, they suit a build that knows neither `--verify` nor how to choose an effort."""
    random = Random(seed)
    collect = ("--stress-gc", random.choice(("101", "307", "1009")))
    exit_early = ("--stress-deopt", random.choice(("13", "97", "499")))
    # Under stress, code is compiled again and again, which is slow at the full effort.
    effort_under_stress = random.choices(("quick", "thorough"), (7, 1))[0]

    def mode(name: str, *flags: str, only: str | None = None, asked: str = "thorough") -> Mode:
        if has_new_flags and only:
            flags += ("--effort", only)
        if has_new_flags:
            flags += ("--verify",)
        return Mode(name, flags, asked)

    modes = [
        mode("tiering", "--deterministic"),
        mode("quick", "--deterministic", *collect, only="quick"),
        mode("optimize-quick", "--deterministic", "--expose-internals", asked="quick"),
        mode("optimize-thorough", "--deterministic", "--expose-internals", *collect),
        mode("thorough", "--deterministic", only="thorough"),
        mode("stress-jit", "--stress-jit"),
        mode("stress-all", "--stress-jit", *exit_early, *collect, only=effort_under_stress),
    ]
    return [each for each in modes if has_new_flags or each.name not in _ONLY_WITH_NEW_FLAGS]
