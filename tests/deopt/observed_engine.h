// tests/deopt/observed_engine.h: an engine that compiles when a test says so, and notes what becomes of the code.
#pragma once

#include <gmock/gmock.h>

#include "engine/runtime.h"
#include "engine/tiering.h"
#include "runtime/evaluate.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"

namespace hunch {

class ObservedEngine : private TierObserver {
 public:
  explicit ObservedEngine(EngineOptions options = {.is_deterministic = true, .exposes_internals = true})
      : runtime_(options) {
    runtime_.tiering().observe(*this);
  }

  // The completion value as text, or what was thrown.
  std::string run(const std::string& text) {
    Completion<Value> result = evaluate(text);
    Value value = result.is_throw() ? runtime_.vm().take_exception() : result.value();
    if (value == Value::float64(-0.0)) return "-0";
    return (result.is_throw() ? "threw " : "") + to_string(runtime_.realm(), value).value()->to_utf8();
  }
  void optimize(const std::string& function, Effort effort = Effort::Thorough) {
    runtime_.tiering().optimize_now(*FeedbackVector::of(*evaluate(function).value().as<Closure>()->info()), effort);
  }
  OptimizerOptions& optimizer_options() { return runtime_.tiering().optimizer_options; }
  Vm& vm() { return runtime_.vm(); }

  static std::string text_of(const Listing& listing) {
    std::string text;
    for (const ListingLine& line : listing) text += line.text + "\n";
    return text;
  }

  Detail detail = Detail::Listings;

  std::vector<std::string> exits;          // The reason of each.
  std::vector<std::string> invalidations;  // Likewise.
  std::vector<std::string> compilations;   // Such as "f quick" and "f thorough osr".
  CompileReport last_report;
  OptimizedCode* last_code = nullptr;

 private:
  Completion<Value> evaluate(const std::string& text) {
    return run_script(runtime_.realm(), std::make_shared<Source>("test.js", std::u16string(text.begin(), text.end())));
  }

  Detail detail_wanted(FunctionInfo&) override { return detail; }
  void compiled(OptimizedCode& code, CompileReport& report) override {
    compilations.push_back(code.vector.function.display_name() + " " + name_of(code.effort) +
                           (code.osr_loop ? " osr" : ""));
    last_report = report;
    last_code = &code;
  }
  void guard_failed(OptimizedCode&, GuardInfo& guard, Value) override { exits.emplace_back(name_of(guard.reason)); }
  void invalidated(OptimizedCode&, BreakReason reason) override { invalidations.emplace_back(name_of(reason)); }

  Runtime runtime_;
};

}  // namespace hunch
