#include "feedback/feedback_vector.h"

#include <fmt/core.h>

#include <algorithm>

#include "feedback/call_cache.h"
#include "feedback/stub_cache.h"
#include "frontend/bytecode/bytecodes.h"
#include "runtime/objects/function_info.h"

namespace hunch {

template <class... Lambdas>
struct Overloaded : Lambdas... {
  using Lambdas::operator()...;
};

FeedbackVector::FeedbackVector(FunctionInfo& function, StubCache& stub_cache)
    : bytecode(function.code()->bytecode.data()),
      parameter_count(function.code()->parameter_count),
      variable_end(function.code()->variable_end),
      register_count(function.code()->register_count),
      reads_arguments(function.code()->reads_arguments),
      is_strict(function.outline().is_strict),
      call_cost(static_cast<int32_t>(function.code()->bytecode.size())),
      constants(function.constants()),
      jump_tables(function.code()->jump_tables.data()),
      realm(function.realm),
      function(function),
      stub_cache(stub_cache),
      code_owner_(new FunctionInfo::Owned(function.owned())) {}

Completion<FeedbackVector*> FeedbackVector::create(FunctionInfo& function) {
  TRY(function.ensure_compiled());
  Realm& realm = function.realm;
  const FunctionCode& code = *function.code();
  auto* vector = realm.heap.make_sized<FeedbackVector>(sizeof(FeedbackVector) + code.feedback_size, function,
                                                       realm.state<StubCache>());
  for (const SlotEntry& entry : code.slots) {
    if (entry.kind != SlotKind::Property) continue;
    vector->prepare_property_slot((*vector)[Slot<SlotKind::Property>{entry.offset}], code.at(entry.instruction));
  }
  function.feedback.set(&function, vector);
  FeedbackClient::of(realm.vm).feedback_created(*vector);
  return vector;
}

static Access access_of(Opcode opcode) {
  if (opcode == Opcode::SetProperty || opcode == Opcode::SetKeyed) return Access::Store;
  if (opcode == Opcode::DefineProperty || opcode == Opcode::DefineKeyed) return Access::Define;
  if (opcode == Opcode::HasKeyed) return Access::Has;
  if (opcode == Opcode::GetPrivate) return Access::LoadPrivate;
  if (opcode == Opcode::SetPrivate) return Access::StorePrivate;
  return opcode == Opcode::DefinePrivate ? Access::DefinePrivate : Access::Load;
}

void FeedbackVector::prepare_property_slot(PropertySlot& slot, const uint8_t* pc) const {
  slot.access = access_of(opcode_at(pc));
  visit_instruction(pc, [&](const auto& instruction) {
    if constexpr (requires { instruction.name; }) {
      slot.key = PropertyKey::from_string(constants[raw(instruction.name)].as_string());
    }
  });
}

// Calls `visitor` with each slot that can refer to cells.
template <class Visitor>
void FeedbackVector::for_each_slot(Visitor visitor) {
  for (const SlotEntry& entry : code_owner_->code->slots) {
    auto visit = [&](auto slot) {
      if constexpr (requires { visitor((*this)[slot]); }) visitor((*this)[slot]);
    };
    if (entry.kind == SlotKind::Property) visit(Slot<SlotKind::Property>{entry.offset});
    if (entry.kind == SlotKind::Call) visit(Slot<SlotKind::Call>{entry.offset});
    if (entry.kind == SlotKind::Global) visit(Slot<SlotKind::Global>{entry.offset});
    if (entry.kind == SlotKind::Literal) visit(Slot<SlotKind::Literal>{entry.offset});
  }
}

FeedbackVector::~FeedbackVector() {
  for_each_slot([](PropertySlot& slot) { delete[] slot.more; });
  delete code_owner_;
}

static bool is_array_site(const LiteralSlot& slot) { return slot.detail && slot.detail->kind() == CellKind::Array; }

static bool is_part_of_slot(Cell* target) {
  return target && (target->try_as<InstanceOfCache>() || target->try_as<CallTargets>());
}

void FeedbackVector::trace(Tracer& tracer) {
  tracer.visit_all(&function, &stub_cache, history);
  bool is_weak = tracer.is_full() && !FeedbackClient::of(realm.vm).holds_feedback_strongly;
  for_each_slot(Overloaded{[&](PropertySlot& slot) {
                             if (tracer.is_full()) slot.key.trace(tracer);
                             for (size_t i = 0; i < slot.count; i++) {
                               slot.entry(i).handler.trace(tracer);
                               if (!is_weak && tracer.is_full()) tracer.visit(realm.vm.shapes[slot.entry(i).shape]);
                             }
                           },
                           [&](CallSlot& slot) {
                             Cell* target = slot.target;
                             if (!is_weak || is_part_of_slot(target)) tracer.visit(target);
                           },
                           [&](GlobalSlot& slot) { tracer.visit(slot.cell); },
                           [&](LiteralSlot& slot) {
                             tracer.visit(slot.shape);
                             if (!is_weak || !is_array_site(slot)) tracer.visit(slot.detail);
                           }});
}

void FeedbackVector::prune() {
  for_each_slot(Overloaded{[&](PropertySlot& slot) {
                             uint8_t kept = 0;
                             for (size_t i = 0; i < slot.count; i++) {
                               CacheEntry entry = std::exchange(slot.entry(i), {});
                               if (realm.vm.shapes.is_live(entry.shape)) slot.entry(kept++) = entry;
                             }
                             slot.count = kept;
                           },
                           [](CallSlot& slot) {
                             if (!slot.target || slot.target->is_marked()) return;
                             auto* closure = slot.target->try_as<Closure>();
                             slot.target = closure && closure->info()->is_marked() ? closure->info() : nullptr;
                             slot.state = slot.target ? CallState::OneBody : CallState::Uninitialized;
                           },
                           [](LiteralSlot& slot) {
                             if (slot.detail && !slot.detail->is_marked()) slot.detail = nullptr;
                           }});
}

BytecodeOffset FeedbackVector::site_of(const void* slot) const {
  auto offset = static_cast<uint32_t>(static_cast<const char*>(slot) - reinterpret_cast<const char*>(this + 1));
  const std::vector<SlotEntry>& slots = function.code()->slots;
  auto found = std::ranges::lower_bound(slots, offset, {}, &SlotEntry::offset);
  if (found == slots.end() || found->offset != offset) found = std::ranges::find(slots, offset, &SlotEntry::offset);
  return found->instruction;
}

const char* name_of(CacheState state) {
  static constexpr const char* names[] = {"uninitialized", "monomorphic", "polymorphic", "megamorphic"};
  return names[raw(state)];
}

void PropertySlot::sort_by_hits() {
  for (size_t i = 1; i < count; i++) {
    for (size_t j = i; j > 0 && entry(j).hits > entry(j - 1).hits; j--) std::swap(entry(j), entry(j - 1));
  }
}

std::string Seen::describe() const {
  static constexpr const char* names[] = {"int32",  "double", "boolean", "nullish",
                                          "string", "symbol", "bigint",  "object"};
  std::string text;
  for (size_t i = 0; i < std::size(names); i++) {
    if (has(1 << i)) text += (text.empty() ? "" : "|") + std::string(names[i]);
  }
  return text;
}

static std::string describe_operands(const ArithmeticSlot& slot) {
  std::string text = slot.left.describe();
  if (!slot.right.is_empty()) text += ", " + slot.right.describe();
  return slot.has_left_int32 ? text + "; the result left int32" : text;
}

std::string FeedbackVector::describe(BytecodeOffset offset) {
  const std::string never = "never ran";
  Overloaded describe_slot{
      [&](ArithmeticSlot& slot) { return slot.left.is_empty() ? never : describe_operands(slot); },
      [&](BranchSlot& slot) {
        if (slot.outcomes[0] == 0 && slot.outcomes[1] == 0) return never;
        std::string operands = describe_operands(slot.operands);
        return fmt::format("{}{}true {}, false {}", operands, operands.empty() ? "" : "; ", slot.outcomes[1],
                           slot.outcomes[0]);
      },
      [](CaseSlot&) { return std::string(); },
      [](LoopSlot& slot) { return fmt::format("{} iterations", slot.iterations); },
      [&](GlobalSlot& slot) {
        if (!slot.cell || slot.cell->value().is_hole()) return slot.cell ? "uncached" : never;
        return std::string(slot.cell->is_constant() ? "constant" : name_of(slot.cell->type().representation));
      },
      [&](PropertySlot& slot) {
        slot.sort_by_hits();
        std::string text = name_of(slot.state);
        for (size_t i = 0; i < slot.count; i++) {
          const CacheEntry& entry = slot.entry(i);
          text += fmt::format("{} {} {} x{}", i == 0 ? ":" : ";", describe_shape(realm.vm, entry.shape),
                              entry.handler.describe(), entry.hits);
        }
        return text;
      },
      [&](CallSlot& slot) {
        return slot.count == 0 ? never : fmt::format("{} x{}", describe_target(slot), slot.count);
      },
      [&](LiteralSlot& slot) { return slot.shape ? slot.shape->describe() : never; }};
  return visit_instruction(bytecode + raw(offset), [&](const auto& instruction) -> std::string {
    if constexpr (requires { instruction.slot; }) return describe_slot((*this)[instruction.slot]);
    return {};
  });
}

}  // namespace hunch
