// optimizer/builder/arguments.h: what a call passes, and how a function reads what it was passed.
#pragma once

#include "optimizer/builder/builder.h"

namespace hunch::ir {

struct CallArguments {
  Node* receiver = nullptr;
  Values values{};
  Node* new_target = nullptr;  // Null unless it constructs.
  bool forwards = false;       // The outermost function's own arguments stand in for `values`.
  Node* generator = nullptr;   // Null unless it resumes one.
};

struct ArgumentList {
  Node* address;
  Node* count;
};

CallArguments own_arguments(const Activation& frame, Node* receiver = nullptr, Node* new_target = nullptr);
ArgumentList pass_arguments(Emitter& out, const Activation& frame, const CallArguments& arguments);
// Appends what an Entry takes after new.target. A callee that is known may do without some of it.
void add_entry_arguments(Emitter& out, std::span<Node* const> values, const FunctionCode* callee, Values& operands);

}  // namespace hunch::ir
