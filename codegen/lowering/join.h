// codegen/lowering/join.h: where the arms of a small choice within one node meet. All bring a value, or none does.
#pragma once

#include "codegen/lowered/writer.h"

namespace hunch::lowered {

class Join {
 public:
  explicit Join(Writer& out) : out_(out), label_(out.add_label()) {}

  // Goes on where the test fails.
  void arrive_if(Test test, Odds odds, Id value = Id::None) { out_.jump_if(test, label_, odds, brought(value)); }
  void arrive(Id value = Id::None) { out_.jump(label_, brought(value)); }
  // For the last arm. Gives the value of whichever arm ran.
  Id finish(Id value = Id::None) {
    if (!out_.is_used(label_)) return value;
    arrive(value);
    out_.bind(label_);
    return value == Id::None ? value : out_.phi(label_, 0);
  }

 private:
  static Ids brought(const Id& value) { return {&value, value == Id::None ? 0U : 1U}; }

  Writer& out_;
  Label label_;
};

}  // namespace hunch::lowered
