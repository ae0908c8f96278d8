// engine/events/profile/stack_table.cpp: finds a site's loop in the bytecode, and its native callee in the feedback.
#include "engine/events/profile/stack_table.h"

#include "engine/events/profile/builtin_names.h"
#include "feedback/call_cache.h"
#include "frontend/bytecode/bytecodes.h"
#include "frontend/bytecode/intrinsics.h"

namespace hunch {
namespace {

// The back edge of the innermost loop around the instruction, which comes after it. Inner loops end first.
std::optional<BytecodeOffset> find_loop_around(StackFrame site) {
  const FunctionCode& code = *site.function->code();
  auto later = std::ranges::upper_bound(code.slots, site.offset, {}, &SlotEntry::instruction);
  for (const SlotEntry& entry : std::ranges::subrange(later, code.slots.end())) {
    if (entry.kind != SlotKind::Loop) continue;
    const auto& loop = *reinterpret_cast<const bytecode::Loop*>(code.at(entry.instruction));
    int64_t header = int64_t{raw(entry.instruction)} + raw(loop.target);
    if (header <= raw(site.offset)) return entry.instruction;
  }
  return {};
}

// Native functions have no frames, so that calling them costs nothing more. A call with one target knows it, though.
NativeFunction* native_callee_at(StackFrame site) {
  CallSlot* slot = call_slot_at(site);
  return slot && slot->target ? slot->target->try_as<NativeFunction>() : nullptr;
}

}  // namespace

uint32_t StackTable::site_of(StackFrame site) {
  const std::pair key(catalog_.id_of(*site.function), site.offset);
  if (auto known = site_indices_.find(key); known != site_indices_.end()) return known->second;
  event::Profile::Site described{.operation = operation_at(site)};
  const uint8_t* instruction = site.function->code()->at(site.offset);
  if (opcode_at(instruction) == Opcode::CallRuntime)
    described.intrinsic = hunch::name_of(reinterpret_cast<const bytecode::CallRuntime*>(instruction)->intrinsic);
  if (std::optional<BytecodeOffset> loop = find_loop_around(site)) described.loop = site_of({site.function, *loop});
  auto index = static_cast<uint32_t>(sites_.size());
  sites_.push_back(std::move(described));
  site_indices_.emplace(key, index);
  unlocated_sites_.emplace_back(index, site);
  return index;
}

uint32_t StackTable::name_of(const std::string& name) {
  auto [entry, is_new] = name_indices_.try_emplace(name, names_.size());
  if (is_new) names_.push_back(name);
  return entry->second;
}

uint32_t StackTable::name_of_builtin(Realm& realm, Cell* code) {
  const void* identity = nullptr;
  if (auto* native = code->try_as<NativeFunction>()) {
    identity = reinterpret_cast<const void*>(native->code);
  } else {
    identity = code->try_as<FunctionInfo>()->outline().source.get();
  }
  auto [entry, is_new] = builtin_names_.try_emplace(std::pair(identity, describe_function(code)));
  if (is_new) entry->second = name_of(full_name_of_builtin(realm, code));
  return entry->second;
}

uint32_t StackTable::intern(const event::Profile::Frame& frame) {
  constexpr uint32_t none = UINT32_MAX;
  const std::tuple key(frame.caller.value_or(none), frame.site.value_or(none), frame.name.value_or(none));
  auto [entry, is_new] = frame_indices_.try_emplace(key, frames_.size());
  if (is_new) frames_.push_back(frame);
  return entry->second;
}

StackTable::Step StackTable::add_step(StackFrame site, const Step* outer) {
  FunctionInfo& function = *site.function;
  Index caller = outer ? Index(outer->frame) : Index();
  if (is_builtin(function)) {
    if (outer && outer->is_in_builtin) return {site, outer->frame, true};
    uint32_t name = name_of_builtin(function.realm, &function);
    return {site, intern({caller, catalog_.id_of(function), std::nullopt, name}), true};
  }
  uint32_t frame = intern({caller, catalog_.id_of(function), site_of(site), std::nullopt});
  NativeFunction* callee = native_callee_at(site);
  if (!callee) return {site, frame, false};
  return {site, named_frame(frame, name_of_builtin(callee->realm, callee)), true};
}

StackTable::Index StackTable::frame_of(std::span<const StackFrame> stack) {
  if (stack.empty()) return {};
  auto is_same = [](const Step& step, StackFrame site) {
    return step.site.function == site.function && step.site.offset == site.offset;
  };
  // The innermost is always looked at again, as its call may have got another target since.
  auto [kept, next] = std::mismatch(last_stack_.begin(), last_stack_.end(), stack.rbegin(), stack.rend() - 1, is_same);
  last_stack_.erase(kept, last_stack_.end());
  for (; next != stack.rend(); ++next)
    last_stack_.push_back(add_step(*next, last_stack_.empty() ? nullptr : &last_stack_.back()));
  return last_stack_.back().frame;
}

void StackTable::locate_sites(bool (*is_due)(const FunctionInfo&)) {
  for (auto [index, site] : unlocated_sites_) {
    if (is_due(*site.function)) sites_[index].at = catalog_.locate(site);
  }
  std::erase_if(unlocated_sites_, [&](const auto& each) { return is_due(*each.second.function); });
}

void StackTable::forget_dead_functions() {
  last_stack_.clear();
  locate_sites([](const FunctionInfo& function) { return !function.is_marked(); });
}

void StackTable::summarize(event::Profile& profile) {
  locate_sites([](const FunctionInfo&) { return true; });
  profile.sites = sites_;
  profile.names = names_;
  profile.frames = frames_;
}

}  // namespace hunch
