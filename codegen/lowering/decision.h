// codegen/lowering/decision.h: where the answer of a test in several steps goes: into a value, a branch or a guard.
// So each test is written once, and one that is only branched on never makes a boolean.
#pragma once

#include "codegen/lowered/writer.h"

namespace hunch::lowered {

class Decision {
 public:
  static Decision as_value(Writer& out) { return Decision(out, Use::Value); }
  // `probability` is that of `if_true`, if it is to be passed on.
  static Decision as_branch(Writer& out, Label if_true, Label if_false, std::optional<float> probability);
  static Decision as_guard(Writer& out, Departure if_false);

  // From now on, each answer counts as its opposite.
  void negate() { is_negated_ = !is_negated_; }
  // Goes on where the test fails.
  void answer_if(Test test, bool answer, Odds odds = Odds::Unknown);
  // Ends the path, but not the decision.
  void answer_by(Test test);
  // The last step. Gives the value, if that is what is wanted.
  Id finish(Test test);
  Id finish(bool answer) { return finish(out.is_true(out.boolean(answer))); }

  Writer& out;

 private:
  enum class Use : uint8_t { Value, Branch, Guard };
  Decision(Writer& out, Use use) : out(out), use_(use), if_true_(out.add_label()) {}

  Use use_;
  bool is_negated_ = false;
  Label if_true_;  // For a value, where both answers go.
  Label if_false_ = Label::None;
  Departure departure_{};
  std::optional<float> probability_;
};

}  // namespace hunch::lowered
