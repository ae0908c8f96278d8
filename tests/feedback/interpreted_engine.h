// tests/feedback/interpreted_engine.h: an engine without the optimizing tier, and a look at the instructions of `f`.
#pragma once

#include <gmock/gmock.h>

#include "engine/runtime.h"
#include "frontend/bytecode/function_code.h"
#include "frontend/support/text.h"
#include "interpreter/frame.h"
#include "runtime/evaluate.h"
#include "runtime/operations/conversions.h"

namespace hunch {

class InterpretedEngine : public testing::Test {
 protected:
  // The completion value as text, or what was thrown.
  std::string run(const std::string& text) {
    Completion<Value> result = evaluate(text);
    Value value = result.is_throw() ? runtime.vm().take_exception() : result.value();
    if (value == Value::float64(-0.0)) return "-0";
    return (result.is_throw() ? "threw " : "") + to_string(runtime.realm(), value).value()->to_utf8();
  }

  FeedbackVector& vector() { return *FeedbackVector::of(*evaluate("f").value().as<Closure>()->info()); }

  // The first such instruction in the global function `f`, which has run.
  template <class Instruction>
  const Instruction& instruction() {
    const std::vector<uint8_t>& code = vector().function.code()->bytecode;
    size_t offset = 0;
    while (Opcode{code.at(offset)} != Instruction::code) offset += instruction_size(&code[offset]);
    return *reinterpret_cast<const Instruction*>(&code[offset]);
  }

  // That instruction's slot, after running `text`.
  template <class Instruction>
  auto& slot_after(const std::string& text) {
    EXPECT_THAT(run(text), testing::Not(testing::StartsWith("threw"))) << text;
    return vector()[instruction<Instruction>().slot];
  }

  Runtime runtime{{.has_jit = false, .exposes_internals = true}};

 private:
  Completion<Value> evaluate(const std::string& text) {
    return run_script(runtime.realm(), std::make_shared<Source>("test.js", to_utf16(text)));
  }
};

}  // namespace hunch
