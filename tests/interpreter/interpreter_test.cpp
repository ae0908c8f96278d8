// tests/interpreter/interpreter_test.cpp: forms, frames and unwinding.
#include "tests/feedback/interpreted_engine.h"

namespace hunch {
namespace {

using Interpreter = InterpretedEngine;

TEST_F(Interpreter, AnInstructionChangesFormWithWhatItSees) {
  run("function f(a, b) { if (a) return a + b; } f()");
  const uint8_t& form = instruction<bytecode::Add>().form;
  std::set<uint8_t> forms{form};
  for (const char* call : {"f(1, 2)", "f(1.5, 2)", "f('a', 'b')"}) {
    run(call);
    EXPECT_TRUE(forms.insert(form).second) << call;
  }
  EXPECT_EQ(run("[f(1, 2), f(1.5, 2), f('a', 'b')].join()"), "3,3.5,ab");
}

// A site that has been warmed on any one input must answer every other as a fresh site does.
TEST_F(Interpreter, NoFormChangesAnAnswer) {
  run(R"(
    var symbol = Symbol();
    var values = [() => 0, () => -0, () => 1, () => -1, () => 2 ** 31 - 1, () => 1.5, () => NaN, () => "", () => "1",
      () => "length", () => true, () => null, () => undefined, () => 1n, () => symbol, () => Math.abs, () => [7, 8],
      () => [, 0.5], () => ({1: 2, length: 3}), () => new Uint8Array(2), () => new Float64Array(2)];
    function answer(f, a, b) {
      try { var result = f(a(), b()); } catch (error) { return error.name; }
      return typeof result + (Object.is(result, -0) ? "-0" : String(result));
    }
    function check(body) {
      const make = () => new Function("a", "b", body);
      const pairs = values.flatMap((a) => values.map((b) => [a, b, answer(make(), a, b)]));
      for (const [warmA, warmB] of pairs.filter((_, i) => i % 5 == 0)) {
        const f = make();
        turn++;
        for (const [a, b, expected] of pairs.filter((_, i) => (i + turn) % 4 == 0)) {
          answer(f, warmA, warmB);
          if (answer(f, a, b) !== expected) return `${a} and ${b} after ${warmA} and ${warmB}`;
        }
      }
      return "same";
    }
    var turn = 0;)");
  for (const char* body : {"return a + b", "return a * b", "return a % b", "return a >>> b", "return a - 1",
                           "return a == b", "return a === b ? 1 : 2", "return a != b ? 1 : 2", "return a < b",
                           "return a >= 1 ? 1 : 2", "return a ? !b : 2", "return a[b]", "a[b] = b; return a[b]",
                           "return a.length", "a.x = b; return a.x", "return b in a", "return a(b)"}) {
    EXPECT_EQ(run(std::string("check('") + body + "')"), "same") << body;
  }
}

TEST_F(Interpreter, EveryCountOfArgumentsMeetsEveryCountOfParameters) {
  EXPECT_EQ(run(R"(
    var wrong = [], list = (count, item) => Array.from({length: count}, (_, i) => item(i));
    for (let declared = 0; declared < 9; declared++) {
      const names = list(declared, (i) => "p" + i), locals = list(9, (i) => "v" + i);
      const g = new Function(...names, `var ${locals}; return [${[...names, ...locals]}]`);
      for (let passed = 0; passed < 9; passed++) {
        const values = list(passed, (i) => i), expected = String(list(declared + 9, (i) => i < passed && i < declared ? i : ""));
        for (const call of [`g(${values})`, `new g(${values})`, `({g}).g(${values})`, `g.call(0, ${values})`, `g(...[${values}])`]) {
          const caller = new Function("g", "return " + call);
          for (let i = 0; i < 3; i++) if (String(caller(g)) !== expected) wrong.push(call);
        }
      }
    }
    wrong.join(" "))"),
            "");
}

TEST_F(Interpreter, AWarmMethodStillCoercesAPrimitiveThis) {
  run("Object.prototype.kind = function () { return typeof this; }; function f(o) { return o.kind(); }");
  EXPECT_EQ(run("[{}, {}, {}, 1, 'a', {}].map(f).join()"), "object,object,object,object,object,object");
}

TEST_F(Interpreter, CallsAndAccessorsDoNotUseTheNativeStack) {
  runtime.vm().native_stack_limit = reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) - (256 << 10);
  runtime.vm().reset_entry_limit();
  EXPECT_EQ(run("function f(n) { return n && 1 + f(n - 1); } f(20000)"), "20000");
  EXPECT_EQ(run("var n = 10000, o = {get x() { return n-- && 1 + this.x; }}; o.x"), "10000");
}

TEST_F(Interpreter, UnwindingLeavesTheStackAsItWas) {
  const Value* top = runtime.vm().stack_top;
  EXPECT_EQ(run("function f() { f(); } f()"), "threw RangeError: Maximum call stack size exceeded");
  EXPECT_EQ(run(R"(
    var log = [], o = {set x(value) { try { [1].forEach(() => { throw value; }); } finally { log.push("finally"); } }};
    for (let i = 0; i < 3; i++) try { o.x = i; } catch (error) { log.push(error); }
    log.join())"),
            "finally,0,finally,1,finally,2");
  EXPECT_EQ(runtime.vm().stack_top, top);
  EXPECT_EQ(runtime.vm().top_frame, nullptr);
}

TEST_F(Interpreter, AnInterruptEndsALoopAndSkipsItsHandlers) {
  NativeCode stop = [](Realm& realm, const Arguments&) -> Completion<Value> {
    realm.vm.request_interrupt(Interrupt::Stop);
    return Value::undefined();
  };
  Realm& realm = runtime.realm();
  realm.global->put_own(realm.key("stop"), NativeFunction::create(realm, realm.string("stop"), 0, stop));
  EXPECT_THAT(run("var step = 0; try { stop(); step = 1; for (;;); } catch { step = 2; } finally { step = 3; }"),
              testing::StartsWith("threw"));
  runtime.vm().termination = 0;
  EXPECT_EQ(run("step"), "1");
}

}  // namespace
}  // namespace hunch
