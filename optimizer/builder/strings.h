// optimizer/builder/strings.h: making strings and reading their code units. Each `string` is proved to be one.
#pragma once

#include "optimizer/builder/expectations.h"

namespace hunch::ir {

inline bool is_printable(Expected types) { return types.is(Seen::string) || types.is_within(Seen::number); }
// Of a printable value.
Node* string_operand(Emitter& out, Node* value, Expected expected);
Node* concatenate(Emitter& out, Node* left_string, Node* right_string);
Node* string_length(Emitter& out, Node* string);
Node* code_unit_at(Emitter& out, Node* string, Node* index_in_bounds);
// Null unless the value plainly is a string of one code unit.
Node* only_code_unit(Emitter& out, Node* value);

}  // namespace hunch::ir
