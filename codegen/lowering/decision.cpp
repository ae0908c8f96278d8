#include "codegen/lowering/decision.h"

namespace hunch::lowered {

Decision Decision::as_branch(Writer& out, Label if_true, Label if_false, std::optional<float> probability) {
  Decision decision(out, Use::Branch);
  decision.if_true_ = if_true;
  decision.if_false_ = if_false;
  decision.probability_ = probability;
  return decision;
}

Decision Decision::as_guard(Writer& out, Departure if_false) {
  Decision decision(out, Use::Guard);
  decision.departure_ = if_false;
  return decision;
}

void Decision::answer_if(Test test, bool answer, Odds odds) {
  answer = answer != is_negated_;
  if (use_ == Use::Value) {
    Id value = out.boolean(answer);
    out.jump_if(test, if_true_, odds, {&value, 1});
  } else if (use_ == Use::Guard && !answer) {
    out.guard(!test, departure_);
  } else {
    out.jump_if(test, answer ? if_true_ : if_false_, odds);
  }
}

void Decision::answer_by(Test test) {
  if (is_negated_) test = !test;
  if (use_ == Use::Value) {
    Id value = out.to_boolean(test);
    out.jump(if_true_, {&value, 1});
  } else if (use_ == Use::Guard) {
    out.guard(test, departure_);
    out.jump(if_true_);
  } else {
    if (probability_) {
      out.jump_if(test, if_true_, *probability_);
    } else {
      out.jump_if(test, if_true_);
    }
    out.jump(if_false_);
  }
}

Id Decision::finish(Test test) {
  if (use_ != Use::Branch && !out.is_used(if_true_)) {
    if (is_negated_) test = !test;
    if (use_ == Use::Value) return out.to_boolean(test);
    out.guard(test, departure_);
    return Id::None;
  }
  answer_by(test);
  if (use_ == Use::Branch) return Id::None;
  out.bind(if_true_);
  return use_ == Use::Value ? out.phi(if_true_, 0) : Id::None;
}

}  // namespace hunch::lowered
