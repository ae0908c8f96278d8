// tests/frontend/compiler_test.cpp: early errors, positions, lazy functions, and the bytecode that comes out.
#include <gmock/gmock.h>

#include "frontend/bytecode/printer.h"
#include "tests/frontend/compiled.h"

namespace hunch::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

std::string error_of(const Compilation& compilation) { return compilation.error ? compilation.error->message : ""; }

// Of the first function in the text.
std::string bytecode_of(const std::string& text) { return print_bytecode(*all_functions(script(text)).at(1)); }

std::string repeated(const std::string& text, size_t count) {
  std::string result;
  while (count-- > 0) result += text;
  return result;
}

TEST(EarlyErrors, AreFoundInFunctionsThatNeverRun) {
  const std::pair<const char*, const char*> cases[] = {
      {"let a; var a;", "already been declared"},
      {"{ let a; { var a; } }", "already been declared"},
      {"'use strict'; delete a;", "cannot be deleted"},
      {"'\\01'; 'use strict';", "Octal"},
      {"(a, a) => 0", "Duplicate parameter"},
      {"(a = 1) => { 'use strict'; }", "simple parameters"},
      {"a ?? b || c", "Parentheses"},
      {"-a ** b", "Parentheses"},
      {"class A { m() { this.#x; } }", "'#x' must be declared"},
      {"function* g(a = yield) {}", "Parameters cannot"},
      {"({ get a(b) {} })", "getter"},
      {"1__0", "separator"},
      {"/(/", "regular expression"},
  };
  for (const auto& [text, message] : cases) {
    EXPECT_THAT(error_of(script(std::string("function never() {") + text + "}")), HasSubstr(message)) << text;
  }
}

TEST(EarlyErrors, DependOnTheGoal) {
  for (const char* text : {"with (a);", "var await;", "<!-- comment", "010"}) {
    EXPECT_EQ(error_of(script(text)), "") << text;
    EXPECT_NE(error_of(module(text)), "") << text;
  }
  for (const char* text : {"await 1", "import.meta", "export {}"}) {
    EXPECT_NE(error_of(script(text)), "") << text;
    EXPECT_EQ(error_of(module(text)), "") << text;
  }
}

TEST(EarlyErrors, SayWhereAndWhetherMoreTextCouldHelp) {
  EXPECT_EQ(script("a = 1 2").error->position, SourceOffset{6});
  EXPECT_FALSE(script("a = 1 2").error->is_at_end);
  for (const char* text : {"f(", "`a", "/* a", "if (a) {"}) EXPECT_TRUE(script(text).error->is_at_end) << text;
}

TEST(Source, EveryLineTerminatorCountsOnce) {
  Source source("test.js", u"a\r\nb\rc\nd\u2028 e");
  EXPECT_EQ(source.locate(SourceOffset{10}).line, 5);
  EXPECT_EQ(source.locate(SourceOffset{10}).column, 2);
  EXPECT_TRUE(source.line_text(1) == u"a");
}

TEST(Source, GivesTheSameTextInEitherWidth) {
  for (std::u16string text : {u"caf\u00e9 = 1\r\nb\r", u"caf\u0394 = 1\r\nb\r"}) {
    Source source("test.js", text);
    EXPECT_TRUE(source.text() == text);
    EXPECT_TRUE(source.text(3, 2) == text.substr(3, 2));
    EXPECT_TRUE(source.text(99, 2).empty());
    EXPECT_TRUE(source.line_text(2) == u"b");
    EXPECT_EQ(source.locate(SourceOffset{12}).line, 3);
  }
}

TEST(Limits, DeepNestingIsAnErrorAndLongChainsAreNot) {
  for (const char* opening : {"(", "[", "{", "a=>", "!"}) {
    EXPECT_TRUE(script(repeated(opening, 200'000)).error->is_stack_overflow) << opening;
  }
  for (const char* link : {"+a", ".a", "()", "||a", "?a:a", ",a"}) {
    EXPECT_EQ(error_of(script("a" + repeated(link, 50'000))), "") << link;
  }
}

TEST(LazyFunctions, AreOnlyOutlinedUntilTheyAreCompiled) {
  Compilation compilation = script("async function* outer(a, b, c = 1) { function inner() {} }");
  ASSERT_EQ(compilation.code->functions.size(), 1);
  const FunctionOutline& outline = *compilation.code->functions[0];
  EXPECT_TRUE(outline.name == u"outer" && outline.is_async && outline.is_generator);
  EXPECT_EQ(outline.length, 2);
  EXPECT_TRUE(compile_function(outline, stack_limit()).code->functions.at(0)->name == u"inner");
}

TEST(Bytecode, OnlyCapturedVariablesLeaveTheirRegisters) {
  EXPECT_THAT(bytecode_of("function f(a) { let b = a; return () => 1; }"), Not(HasSubstr("CreateScope")));
  EXPECT_THAT(bytecode_of("function f(a) { let b = a; return () => b; }"), HasSubstr("CreateScope"));
  EXPECT_THAT(bytecode_of("function f(a) { eval(''); }"), HasSubstr("CreateScope"));
}

TEST(Bytecode, OnlyAUseThatMayBeEarlyIsChecked) {
  EXPECT_THAT(bytecode_of("function f() { let a = 1; return a; }"), Not(HasSubstr("CheckInitialized")));
  EXPECT_THAT(bytecode_of("function f() { g(a); let a = 1; }"), HasSubstr("CheckInitialized"));
}

TEST(Bytecode, ArgumentsIsMadeOnlyIfItEscapes) {
  EXPECT_THAT(bytecode_of("function f() { return g.apply(this, arguments) + arguments[0]; }"),
              Not(HasSubstr("Create")));
  EXPECT_THAT(bytecode_of("function f() { return arguments; }"), HasSubstr("CreateMappedArguments"));
}

TEST(Bytecode, ComparisonsJumpWithoutMakingABoolean) {
  EXPECT_THAT(bytecode_of("function f(a) { if (a < 5) g(); }"), HasSubstr("JumpIfLessInt"));
  EXPECT_THAT(bytecode_of("function f(a, b) { return a === 1 || b; }"), Not(HasSubstr("JumpIfTruthy")));
  EXPECT_THAT(bytecode_of("function f(a, b) { return a || b; }"), HasSubstr("JumpIfTruthy"));
}

TEST(Bytecode, OnlyDenseCasesGetATable) {
  EXPECT_THAT(bytecode_of("function f(a) { switch (a) { case 1: case 2: case 3: case 5: g(); } }"),
              HasSubstr("Switch"));
  EXPECT_THAT(bytecode_of("function f(a) { switch (a) { case 1: case 2: case 3: case 5e6: g(); } }"),
              Not(HasSubstr("Switch")));
}

// Every statement inside every other, as the body of an async generator, which permits them all.
TEST(Bytecode, KeepsItsInvariants) {
  const std::string statements[] = {
      "if (a < b && !c) { @ } else { @ }",
      "for (let i = 0; i < a; i++) { g(() => i); @ }",
      "do { @ if (a) continue; } while (b);",
      "for (const [x, y = 1, ...z] of a) { @ if (x) break; }",
      "for await (const {x, ...y} of a) { @ if (y) return x; }",
      "for (var k in a) { @ }",
      "try { @ } catch ({message}) { @ } finally { @ }",
      "out: { try { if (a) break out; @ } finally { yield 1; } }",
      "switch (a) { case 1: case 2: { @ } case 3: break; case 4: default: { @ } }",
      "{ await using x = a; using y = b; @ }",
      "with (a) { b = c(); @ }",
      "a = b === 1 || b !== c && (yield* c); a ?\?= b?.[c]?.(...a); @",
      "(class extends a { #x = 1; static [await b] = 2; m() { return super.m(this.#x++); } }); @",
      "while (true) { @ }",
      "throw `${a}${yield}`;",
  };
  auto nest = [](std::string outer, const std::string& inner) {
    for (size_t at = 0; (at = outer.find('@', at)) != std::string::npos; at += inner.size())
      outer.replace(at, 1, inner);
    return outer;
  };
  for (const std::string& outer : statements) {
    for (const std::string& inner : statements) {
      if (outer.starts_with("out:") && inner == outer) continue;
      std::string text = "async function* f(a, b, c) {" + nest(outer, nest(inner, "await g(a);")) + "}";
      for (const auto& code : all_functions(script(text))) EXPECT_EQ(broken_invariant(*code), "") << text;
    }
  }
}

}  // namespace
}  // namespace hunch::testing
