"""Checks that the generator can see a fault, and shrink it. HUNCH names the program that runs the scripts."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from random import Random

from .composer import Composer
from .grammar import CORE, TOPICS
from .modes import INTERPRETER, Mode
from .palette import Palette
from .program import make_program
from .rules import Ability
from .runner import Runner, Symptom, find_fault
from .scope import Scope, Variable
from .search import Search
from .shrinker import Shrinker
from .sorts import Sort, fits
from .tree import Block, Phrase, render, statement

HUNCH = Path(os.environ.get("HUNCH", Path(__file__).resolve().parents[2] / "build/hunch"))
RUNNER = Runner(HUNCH, timeout=120)


def program_of(*lines: str) -> Block:
    return Block(tuple(statement(line) for line in lines))


class AwaitingComposer(Composer):
    """Awaits every operand that it may, which is a syntax error if a rule has put the operand in a closure unawares."""

    def expression(self, sort: Sort, scope: Scope, depth: int) -> Phrase:
        operand = super().expression(sort, scope, depth)
        if fits(sort, Sort.STATEMENT) or Ability.AWAIT not in scope.abilities:
            return operand
        return Phrase(sort, ("(await ", operand, ")"))


class GrammarTest(unittest.TestCase):
    def test_a_seed_gives_one_program_in_every_process(self) -> None:
        def printed(seed: str, hash_seed: str) -> bytes:
            command = [sys.executable, "-m", "generator", "--print", "--seed", seed]
            environment = {**os.environ, "PYTHONHASHSEED": hash_seed}
            return subprocess.check_output(command, cwd=Path(__file__).parents[1], env=environment)

        self.assertEqual(printed("7", hash_seed="1"), printed("7", hash_seed="2"))
        self.assertNotEqual(printed("7", hash_seed="1"), printed("8", hash_seed="1"))

    def test_every_rule_is_valid_javascript(self) -> None:
        random = Random(1)
        composer = AwaitingComposer(random, Palette(random, TOPICS), unit_number=1)
        variables = [Variable(f"{sort}_{is_assignable}", sort, is_assignable)
                     for sort in Sort for is_assignable in (False, True)]
        scope = Scope(tuple(variables), ~Ability.NONE, budget=1000, nesting=1)
        functions = []
        for topic in (CORE, *TOPICS):
            for _, rule in topic.all_rules:
                code = render(composer.statement(rule, scope)[0])
                functions.append(f"(async function* () {{ for (;;) {{ {code} }} }});")
        self.assertEqual(RUNNER.run(program_of(*functions), INTERPRETER).errors, "")

    def test_programs_run_to_their_end(self) -> None:
        for topic in TOPICS:
            outcome = RUNNER.run(make_program(1, units=2, topics=[topic]), INTERPRETER)
            self.assertEqual((topic.name, outcome.status, outcome.errors), (topic.name, 0, ""))
            self.assertIn("subject_2", outcome.output)


class HarnessTest(unittest.TestCase):
    def test_the_digest_tells_similar_results_apart(self) -> None:
        values = ["0", "-0", "NaN", "undefined", "null", "false", "1", "1 + 2 ** -52", "1n", "'1'", "true",
                  "[1]", "[1, 2]", "[2, 1]", "{ x: 1 }", "{ y: 1 }",
                  "{ x: { x: -0 } }", "{ x: { x: 0 } }", "new TypeError('a')"]
        bodies = [f"return {value}" for value in values]
        bodies += ["throw 1", "throw new TypeError('a')", "throw new TypeError('b')", "throw new RangeError('a')"]
        bodies += ["note(1)", "input.x = 2"]
        program = program_of(*(f"run(function f(input) {{ {body}; }}, 1, () => [[{{ x: 1 }}]]);" for body in bodies))
        self.assertEqual(len(set(RUNNER.run(program, INTERPRETER).output.splitlines())), len(bodies))

    def test_only_the_program_is_optimized(self) -> None:
        program = program_of("function f() {}", "run(f, 500, () => [[]]);",
                             "console.log([f, run, record].map($hunch.isOptimized).join());")
        outcome = RUNNER.run(program, Mode("eager", ("--stress-jit", "--expose-internals")))
        self.assertEqual(outcome.output.splitlines()[-1], "true,false,false")

    def test_each_symptom_is_a_fault(self) -> None:
        expected = RUNNER.run(program_of("console.log(1);"), INTERPRETER)
        cases = [
            ("console.log(1);", RUNNER, None),
            ("console.log(2);", RUNNER, Symptom.MISMATCH),
            ("", RUNNER, Symptom.MISMATCH),
            ("console.log(1); process.exit(70);", RUNNER, Symptom.ERROR),
            ("for (;;);", Runner(HUNCH, timeout=0.2), Symptom.HANG),
        ]
        for code, runner, symptom in cases:
            fault = find_fault(expected, runner.run(program_of(code), INTERPRETER))
            self.assertEqual(fault and fault.symptom, symptom, code)


class ShrinkerTest(unittest.TestCase):
    def test_it_keeps_only_what_the_fault_needs(self) -> None:
        needed = Phrase(Sort.INT, ("fault(", Phrase(Sort.INT, ("a * 1000",)), ")"))
        total = Phrase(Sort.NUMBER, ("(", needed, " + ", Phrase(Sort.NUMBER, ("0.5",)), ")"))
        branch = statement("if (a) {", Block((statement("before();"), statement("note(", total, ");"))), "}")
        program = Block((statement("let a;", defines="a"), branch, statement("after();")))
        shrunk = Shrinker(program, lambda each: "fault(" in render(each), seconds=60).shrink()
        self.assertEqual(render(shrunk).strip(), "note(fault(1));")

    def test_a_crash_is_shrunk_and_saved_with_its_command(self) -> None:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            engine = folder / "engine"
            engine.write_text('#!/usr/bin/env bash\n'
                              'if [[ $1 != --no-jit ]] && grep -q "^ *optimize(subject_2)" "${@: -1}"; then\n'
                              '  kill -KILL $$\n'
                              'fi\n')
            engine.chmod(0o755)
            search = Search(Runner(engine, timeout=60), units=2, topics=[CORE], mode_names=["tiering"],
                            has_new_flags=True, shrink_seconds=60, folder=folder)
            self.assertIn("crash: SIGKILL", search.check(seed=1) or "")

            script = (folder / "seed-1.js").read_text()
            command = script.splitlines()[1].removeprefix("// ")
            self.assertEqual(command, f"{engine} --deterministic --verify --script {folder}/seed-1.js")
            self.assertLess(len(script.partition("// The program.")[2].splitlines()), 6)
