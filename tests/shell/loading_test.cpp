// tests/host/loading_test.cpp: ES modules and CommonJS find and load each other as they do in Node.
#include "tests/shell/workspace.h"

namespace hunch {
namespace {

using testing::HasSubstr;
using Loading = Workspace;

TEST_F(Loading, RequireTriesExtensionsDirectoriesAndParentFolders) {
  write("app/main.js",
        "print(require('./a'), require('./data').x, require('./dir'), require('pkg'), require.main === module)");
  write("app/a.js", "module.exports = 1");
  write("app/data.json", "\xEF\xBB\xBF{\"x\": 2}");
  write("app/dir/index.js", "module.exports = 3");
  write("node_modules/pkg/package.json", R"({"main": "lib/start"})");
  write("node_modules/pkg/lib/start.js", "module.exports = 4");
  EXPECT_EQ(output_of("app/main.js"), "1 2 3 4 true\n");
}

TEST_F(Loading, DotDotCancelsASegmentWhateverIsOnTheDisk) {
  write("x.js", "module.exports = 'near'");
  write("far/x.js", "module.exports = 'far'");
  write("far/inner/empty.js", "");
  write("package/package.json", R"({"main": "../link/../x"})");
  write("a.js", R"(require("fs").symlinkSync("far/inner", "link");
      print(require("./package"));
      (async () => {
        for (const name of ["link/../x.js", "absent/../x.js", "a.js/../x.js"]) {
          const imported = [await import(`./${name}`), await import(`file://${__dirname}/${name}`)];
          print(require(`./${name}`), ...imported.map((module) => module.default));
        }
      })();)");
  EXPECT_EQ(output_of("a.js"), "near\nnear near near\nnear near near\nnear near near\n");
}

TEST_F(Loading, ACycleSeesTheExportsSoFar) {
  write("a.js", "exports.early = 1; require('./b'); exports.late = 2");
  write("b.js", "console.log(require('./a'))");
  EXPECT_EQ(output_of("a.js"), "{ early: 1 }\n");
}

TEST_F(Loading, ExportsAndImportsChooseByConditionAndPattern) {
  write("node_modules/@s/p/package.json",
        R"({"exports": {".": {"browser": "./no.js", "import": "./m.mjs", "default": "./c.js"},
      "./x/*": "./lib/*.js", "./x/secret": null}, "imports": {"#inner": "./c.js"}})");
  write("node_modules/@s/p/m.mjs", "import c from '#inner'; export default 'm' + c");
  write("node_modules/@s/p/c.js", "module.exports = 'c'");
  write("node_modules/@s/p/lib/y.js", "module.exports = 'y'");
  write("node_modules/@s/p/lib/secret.js", "");
  write("a.mjs", "import m from '@s/p'; import y from '@s/p/x/y'; print(m, y)");
  EXPECT_EQ(output_of("a.mjs"), "mc y\n");
  EXPECT_EQ(output_of("-p 'require(\"@s/p\")'"), "c\n");
  EXPECT_THAT(run("-e 'require(\"@s/p/x/secret\")'").errors, HasSubstr("not defined by \"exports\""));
  EXPECT_THAT(run("-e 'require(\"@s/p/x/../c\")'").errors, HasSubstr("Invalid module"));
}

TEST_F(Loading, EachFormatLoadsTheOtherInOrder) {
  write("first.mjs", "print('first'); export const a = 1");
  write("second.cjs", "print('second'); exports.b = require('./third.js').c + 1");
  write("third.js", "export const c = 1");
  write("data.json", "[3]");
  write("main.mjs", R"(import {a} from './first.mjs'; import {b} from './second.cjs'; import {sep} from 'node:path';
      import data from './data.json' with {type: 'json'};
      print(a, b, data[0], sep, (await import('./second.cjs')).b))");
  EXPECT_EQ(output_of("main.mjs"), "first\nsecond\n1 2 3 / 2\n");
}

TEST_F(Loading, AModuleKnowsWhereItIs) {
  write("package.json", R"({"type": "module"})");
  write("a.js", R"(import {fileURLToPath} from 'url'; import {createRequire} from 'module';
      print(import.meta.dirname, fileURLToPath(import.meta.url) === import.meta.filename,
            createRequire(import.meta.url)('./package.json').type))");
  EXPECT_EQ(output_of("a.js"), folder + " true module\n");
}

TEST_F(Loading, FailuresNameTheirCause) {
  write("bad/package.json", "{,}");
  write("bad/a.js", "");
  write("b.js", "");
  write("waits.mjs", "await new Promise(() => {})");
  EXPECT_THAT(run("-e 'require(\"node:none\")'").errors, HasSubstr("no built-in module 'node:none'. docs/host.md"));
  EXPECT_THAT(run("-e 'import(\"./b\")'").errors, HasSubstr("Did you mean './b.js'?"));
  EXPECT_THAT(run("bad/a.js").errors, HasSubstr("bad/package.json"));
  EXPECT_THAT(run("-e 'require(\"./waits.mjs\")'").errors, HasSubstr("top-level await"));
  EXPECT_EQ(run("waits.mjs").status, 13);
}

}  // namespace
}  // namespace hunch
