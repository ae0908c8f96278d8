#include "codegen/quick/assembly.h"

namespace hunch::lowered {

Assembly::Assembly(const Code& code) : code(code), frame(code), mark_count_(static_cast<uint32_t>(code.labels.size())) {
  hot_.reserve(code.instructions.size() * 2);
  cold_.reserve(code.instructions.size());
}

void Assembly::begin_prologue() {
  section_ = Section::Hot;
  origin_ = Id::None;
  prologue_start_ = hot_.size();
}

Mark Assembly::add_mark() {
  mark_count_++;
  return Mark{mark_count_ - 1};
}

// Jumps that only lead here go.
void Assembly::bind(Mark mark) {
  std::vector<Item>& list = items();
  auto leads_here = [&](size_t from_end, Item::Kind kind) {
    return list.size() >= from_end && list.end()[-from_end].kind == kind && list.end()[-from_end].which == raw(mark);
  };
  if (leads_here(1, Item::Kind::Jump)) {
    list.pop_back();
  } else if (leads_here(2, Item::Kind::JumpIf) && list.back().kind == Item::Kind::Jump) {
    uint32_t other_target = list.back().which;
    list.pop_back();
    list.back().flag = opposite(list.back().flag);
    list.back().which = other_target;
  }
  add({.kind = Item::Kind::Bind, .which = raw(mark)});
}

}  // namespace hunch::lowered
