// tests/shell/typescript_test.cpp: TypeScript files run, and what is said about them shows them as they were written.
#include "tests/shell/workspace.h"

namespace hunch {
namespace {

using testing::HasSubstr;
using TypeScriptFiles = Workspace;

TEST_F(TypeScriptFiles, EachExtensionHasItsFormat) {
  write("a.mts", "export const a: string = typeof module;");
  write("b.cts", "exports.b = typeof module as string;");
  write("c.ts", "import type {T} from 'absent';\nmodule.exports = 'c' satisfies T;");
  write("main.ts",
        "\xEF\xBB\xBFimport {a, type T} from './a.mts';\r\nimport {b} from './b.cts';\r\nimport c from "
        "'./c.ts';\r\nprint(a, b, c!);");
  EXPECT_EQ(output_of("main.ts"), "undefined object c\n");
}

TEST_F(TypeScriptFiles, AnErrorShowsTheWrittenLineAndColumn) {
  write("a.ts", "interface A {\n}\nconst f = <T,>(é: T): T => { throw new Error('no'); };\nf<1>(1);");
  std::string errors = run("a.ts").errors;
  EXPECT_THAT(errors, HasSubstr("a.ts:3:36"));
  EXPECT_THAT(errors, HasSubstr("const f = <T,>(é: T): T => {"));
}

TEST_F(TypeScriptFiles, AListingShowsTheWrittenSource) {
  write("a.ts", "function twice(a: number): number { return 2 * a; }\ntwice(1);");
  EXPECT_THAT(output_of("ir --emit bytecode --fn twice a.ts"), HasSubstr("function twice(a: number): number {"));
}

TEST_F(TypeScriptFiles, WhatCannotRunHasNodesCodeAndItsPlace) {
  write("enum.ts", "print(1);\n  enum A {}");
  write("bad.ts", "let a: ;");
  write("node_modules/p/index.ts", "");
  write(
      "main.js",
      "for (const name of ['./enum.ts', './bad.ts', 'p/index.ts']) try { require(name) } catch (e) { print(e.code) }");
  EXPECT_EQ(output_of("main.js"),
            "ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX\nERR_INVALID_TYPESCRIPT_SYNTAX\nERR_UNSUPPORTED_NODE_MODULES_TYPE_"
            "STRIPPING\n");
  Outcome outcome = run("enum.ts");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors, HasSubstr("SyntaxError: TypeScript enum is not supported"));
  EXPECT_THAT(outcome.errors, HasSubstr("enum.ts:2:3"));
}

}  // namespace
}  // namespace hunch
