// tests/shell/limits_test.cpp: each limit of docs/limits.md, from both sides, under the workspace's caps on memory and
// time.
#include <fmt/core.h>

#include "tests/shell/workspace.h"

namespace hunch {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class Limits : public Workspace {
 protected:
  // Each expression must give its text, or throw an error whose description starts with it.
  void expect_results(std::initializer_list<std::pair<std::string, std::string>> cases) const {
    for (const auto& [expression, result] : cases) {
      write("case.js",
            fmt::format(R"(const nest = (open, core, close, depth) => open.repeat(depth) + core + close.repeat(depth);
          const wrap = (value, layer, depth) => {{ while (depth--) value = layer(value); return value; }};
          try {{ print({}); }} catch (error) {{ print(String(error).replace(/\/.*\/\w*: /, "")); }})",
                        expression));
      EXPECT_THAT(output_of("--script case.js"), StartsWith(result)) << expression;
    }
  }
};

constexpr const char* too_deep = "RangeError: Maximum call stack size exceeded";

TEST_F(Limits, NestingInSource) {
  for (std::string layers :
       {"'(', '1', ')'", "'[', '', ']'", "'{', '', '}'", "'function f() {', '', '}'", "'x => ', '1', ''",
        "'`${', '1', '}`'", "'if (1) ', ';', ''", "'class A extends ', 'Object', '{}'"}) {
    expect_results(
        {{"(eval(nest(" + layers + ", 500)), 'runs')", "runs"}, {"eval(nest(" + layers + ", 2e5))", too_deep}});
  }
}

TEST_F(Limits, Recursion) {
  expect_results({{"(function f(n) { return n && f(n - 1) + 1 })(1e4)", "10000"},
                  {"(function f() { f() })()", too_deep},
                  {"(function f() { Reflect.apply(f, 0, []) })()", too_deep},
                  {"(function* g() { yield* g() })().next()", too_deep},
                  {"wrap({x: 1}, (p) => new Proxy(p, {}), 1000).x", "1"},
                  {"wrap({}, (p) => new Proxy(p, {}), 2e5).x", too_deep},
                  {"new (wrap(Object, (f) => f.bind(), 2e5))", too_deep}});
}

TEST_F(Limits, NestingInData) {
  expect_results({{"JSON.stringify(JSON.parse(nest('[', '', ']', 2000))).length", "4000"},
                  {"JSON.parse(nest('[', '', ']', 1e6))", too_deep},
                  {"JSON.stringify(wrap([], (a) => [a], 1e6))", too_deep},
                  {"wrap([], (a) => [a], 1e6).flat(Infinity)", too_deep},
                  {"wrap([], (a) => [a], 1e6).join()", too_deep}});
}

TEST_F(Limits, RegularExpressions) {
  const std::string invalid = "SyntaxError: Invalid regular expression: ";
  expect_results({{"RegExp(nest('(', 'a', ')', 500)).test('a')", "true"},
                  {"RegExp(nest('(?:', 'a', ')', 2e5))", invalid + "Nested too deeply"},
                  {"RegExp('()'.repeat(32767)).exec('').length", "32768"},
                  {"RegExp('()'.repeat(32768))", invalid + "Too many captures"},
                  {"RegExp('a'.repeat(2 ** 21)).source.length", "2097152"},
                  {"RegExp('a'.repeat(2 ** 21 + 1))", invalid + "Regular expression too large"},
                  {"/^(a|b)*$/.test('ab'.repeat(5e5))", "true"},
                  {"/^(a|b)*$/.test('ab'.repeat(2e7))", "RangeError: Regular expression backtracks too deeply"}});
}

TEST_F(Limits, Sizes) {
  expect_results({{"(wrap('x', (s) => s + s, 28)).length", "268435456"},
                  {"wrap('x', (s) => s + s, 29)", "RangeError: Invalid string length"},
                  {"'x'.repeat(2 ** 29 - 23)", "RangeError: Invalid string length"},
                  {"JSON.stringify(Array(2 ** 32 - 1))", "RangeError: Invalid string length"},
                  {"Array(2 ** 32 - 1).length", "4294967295"},
                  {"Array(2 ** 32 - 1).push(1)", "RangeError: Invalid array length"},
                  {"new ArrayBuffer(2 ** 31)", "RangeError"},
                  {"(1n << 2n ** 29n) > 0n", "true"},
                  {"1n << 2n ** 30n", "RangeError: Maximum BigInt size exceeded"},
                  {"3n ** (2n ** 40n)", "RangeError: Maximum BigInt size exceeded"},
                  {"Math.max(...Array(5e5).fill(1))", "1"},
                  {"Math.max(...Array(5e5 + 1))", too_deep},
                  {"Function('a,'.repeat(32766) + 'a', '').length", "32767"},
                  {"Function('a,'.repeat(32767) + 'a', '')", "SyntaxError: Too many parameters"},
                  {"('a' + '\\u0301'.repeat(1000)).normalize().length", "1000"},
                  {"('a' + '\\u0301\\u0316'.repeat(1e6)).normalize()", "RangeError: More than 1000 combining marks"}});
}

TEST_F(Limits, LongChainsAreOrdinary) {
  expect_results({{"Function('a', 'return a' + ' + a'.repeat(199999))(1)", "200000"},
                  {"Function('a', 'if (a) return 1; else '.repeat(1e5) + 'return 2')(0)", "2"},
                  {"wrap('', (s) => s + 'x', 5e6).lastIndexOf('x')", "4999999"},
                  {"((list) => { let n = 0; for (; list; list = list.next) n++; return n })"
                   "(wrap(null, (next) => ({next}), 2e7))",
                   "20000000"}});
}

TEST_F(Limits, AFunctionTooLargeToCompileIsInterpreted) {
  write("large.js",
        R"(const [small, large] = [10, 1e5].map((terms) => Function("a", "return a" + " + a".repeat(terms)));
      for (const f of [small, large]) print(f(1), f(1), $hunch.optimize(f), f(2));)");
  EXPECT_EQ(output_of("--expose-internals large.js"), "11 11 true 22\n100001 100001 false 200002\n");
}

// Nothing else would end these: no other process opens the pipe.
TEST_F(Limits, TheTimeLimitEndsACallThatIsBlocked) {
  ASSERT_EQ(shell("mkfifo pipe").status, 0);
  for (std::string arguments :
       {"-e 'try { fs.readSync(0, Buffer.alloc(1)) } catch { print(1) }' <>pipe", "-e 'fs.readFileSync(0)' <>pipe",
        "-e 'fs.openSync(\"pipe\")'", "-e 'fs.writeSync(0, Buffer.alloc(1e6))' <>pipe",
        "-e 'for (;;) print(1)' 1<>pipe 2>&1", "pipe", "-i <>pipe"}) {
    write("fs.js", "var fs = process.getBuiltinModule('fs')");
    Outcome outcome = run("--timeout 200ms --script fs.js " + arguments);
    EXPECT_EQ(outcome.status, 3) << arguments << outcome.errors;
    EXPECT_EQ(outcome.output, "") << arguments;
  }
}

// Without its limit, each would pass the workspace's cap.
TEST_F(Limits, TheHeapLimitCoversMemoryOutsideTheHeap) {
  for (const char* work :
       {R"(RegExp("\\p{RGI_Emoji}".repeat(1e5), "v").test(""))", R"("ﷺ".repeat(4e6).normalize("NFKD"))",
        "for (const all = [];;) all.push(new Uint8Array(1e6).fill(1))", "for (;;) queueMicrotask(print)",
        R"(for (const all = [];;) if (all.push(eval("() => " + all.length)) > 2e4) process.exit())",
        R"(require("fs").readFileSync("/dev/zero"))"}) {
    Outcome outcome = run(fmt::format("--max-heap 16M -e '{}'", work));
    EXPECT_EQ(outcome.status, 3) << work;
    EXPECT_THAT(outcome.errors, HasSubstr("heap limit")) << work;
  }
}

}  // namespace
}  // namespace hunch
