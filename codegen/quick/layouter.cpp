#include "codegen/quick/layouter.h"

namespace hunch::lowered {

Layouter::Layouter(const Assembly& assembly, QuickCompiler::Positions positions)
    : order_(assembly), positions_(positions), marks_(assembly.mark_count_) {}

void Layouter::add_all_items() {
  constexpr size_t usual_bytes_per_item = 5;
  encoded_.bytes.reserve((order_.hot_.size() + order_.cold_.size()) * usual_bytes_per_item);
  std::span<const Assembly::Item> hot = order_.hot_;
  add(hot.subspan(order_.prologue_start_.value()));
  add(hot.first(*order_.prologue_start_));
  add(order_.cold_);
  encoded_.instruction_bytes = here();
}

void Layouter::add(std::span<const Assembly::Item> items) {
  using enum Assembly::Item::Kind;
  for (const Assembly::Item& item : items) {
    if (item.spilled != Id::None && !order_.frame.has_slot(item.spilled)) continue;
    if (positions_ == QuickCompiler::Positions::Kept && item.kind != Bind) note_position(item.origin);
    switch (item.kind) {
      case Instruction: add_instruction(item.which); break;
      case Bind: marks_[item.which] = here(); break;
      case Jump: add_jump({}, Mark{item.which}); break;
      case JumpIf: add_jump(item.flag, Mark{item.which}); break;
    }
  }
}

void Layouter::note_position(Id origin) {
  std::vector<MachineCode::Position>& known = encoded_.positions;
  MachineCode::Position position{here(), SiteId::None, {}};
  if (origin != Id::None) position = {here(), order_.code[origin].site, order_.code[origin].guard};
  bool is_same = !known.empty() && known.back().site == position.site && known.back().guard == position.guard;
  if (!is_same) known.push_back(position);
}

}  // namespace hunch::lowered
