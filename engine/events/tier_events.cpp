// engine/events/tier_events.cpp: what happens inside a builtin is put at the user's call to it.
#include "engine/events/tier_events.h"

#include <fmt/core.h>

#include "feedback/call_cache.h"
#include "frontend/bytecode/intrinsics.h"
#include "frontend/bytecode/printer.h"
#include "runtime/operations/errors.h"

namespace hunch {
namespace {

// The site and its callers, from the innermost that a user wrote. Empty if there is none.
std::vector<StackFrame> user_frames_at(const OptimizedCode& code, SiteId site) {
  std::vector<StackFrame> frames = code.frames_at(site);
  std::erase_if(frames, [](StackFrame frame) { return is_builtin(*frame.function); });
  return frames;
}

std::optional<std::string> describe_expected(Vm& vm, const GuardInfo& guard) {
  std::string shapes;
  for (ShapeId shape : guard.expected_shapes) shapes += (shapes.empty() ? "" : " or ") + describe_shape(vm, shape);
  if (!shapes.empty()) return shapes;
  if (Cell* cell = guard.expected_cell) {
    if (cell->is_callable() || cell->try_as<FunctionInfo>()) return "function " + describe_function(cell);
    if (cell->kind() >= CellKind::String) return describe_value(cell);
  }
  if (!guard.expected_text.empty()) return guard.expected_text;
  if (guard.reason == DeoptReason::NotInt32 || guard.reason == DeoptReason::Int32Overflow) return "int32";
  if (guard.reason == DeoptReason::NotNumber) return "number";
  return {};
}

std::optional<std::string> describe_seen(Value value) {
  if (value.is_hole()) return {};
  Cell* cell = value.is_cell() ? value.as_cell() : nullptr;
  if (cell && (cell->is_callable() || cell->try_as<FunctionInfo>())) return "function " + describe_function(cell);
  if (cell && cell->kind() < CellKind::String) return {};
  if (value.is_object()) return value.as_object()->shape()->describe();
  if (value.is_nullish()) return describe_value(value);
  return Seen{Seen::bit_for(value)}.describe() + " " + describe_value(value);
}

// Descriptions leave out all but the first properties, and say nothing of prototypes.
std::string describe_hidden_difference(Shape& expected, Shape& seen) {
  constexpr ptrdiff_t easily_compared = 6;
  std::vector<Shape*> wanted = expected.fields();
  std::vector<Shape*> found = seen.fields();
  auto [left, right] = std::ranges::mismatch(wanted, found, {}, &Shape::key, &Shape::key);
  if (left == wanted.end() && right == found.end())
    return expected.prototype() != seen.prototype() && expected.describe() == seen.describe()
               ? " with another prototype"
               : "";
  if (left - wanted.begin() < easily_compared) return {};
  if (right == found.end()) return fmt::format(", which ends before `{}`", (*left)->key().to_utf8());
  if (left == wanted.end()) return fmt::format(", which goes on with `{}`", (*right)->key().to_utf8());
  return fmt::format(", which has `{}` in place of `{}`", (*right)->key().to_utf8(), (*left)->key().to_utf8());
}

// The first direct `eval`, or the conversion with which a `with` statement begins.
StackFrame find_dynamic_scope(FunctionInfo& function) {
  const FunctionCode& code = *function.code();
  for (size_t offset = 0; offset < code.bytecode.size(); offset += instruction_size(&code.bytecode[offset])) {
    if (opcode_at(&code.bytecode[offset]) != Opcode::CallRuntime) continue;
    Intrinsic called = reinterpret_cast<const bytecode::CallRuntime*>(&code.bytecode[offset])->intrinsic;
    if (called == Intrinsic::DirectEval || called == Intrinsic::ToObject) return {&function, BytecodeOffset(offset)};
  }
  return {};
}

}  // namespace

CodeId id_of(const OptimizedCode& code) { return CodeId{code.id}; }

Location locate_code(Catalog& catalog, const OptimizedCode& code) {
  FunctionInfo& function = code.vector.function;
  return code.osr_loop ? catalog.locate({&function, *code.osr_loop}) : catalog.locate(function);
}

event::Compile describe_compilation(Catalog& catalog, const OptimizedCode& code, const CompileReport& report) {
  event::Compile event{.at = locate_code(catalog, code),
                       .code = id_of(code),
                       .osr = code.osr_loop.has_value(),
                       .effort = name_of(code.effort),
                       .compile_ms = round_time(report.compile_ms),
                       .size = code.machine_code->size,
                       .address = reinterpret_cast<uintptr_t>(code.machine_code->entry)};
  if (FunctionInfo& function = code.vector.function; function.code()->has_dynamic_scope)
    event.dynamic_scope = catalog.locate(find_dynamic_scope(function));
  for (const InliningDecision& decision : report.inlining) {
    std::string callee = catalog.name_of(*decision.callee);
    if (!decision.refusal && std::ranges::count(event.inlined, callee) == 0) event.inlined.push_back(callee);
    std::vector<StackFrame> frames = user_frames_at(code, decision.site);
    if (frames.empty()) continue;
    const FunctionCode* body = decision.callee->code();
    event.calls.push_back({catalog.locate(frames[0]), callee, catalog.id_of(*decision.callee),
                           body ? body->bytecode.size() : 0, std::nullopt});
    if (decision.refusal) event.calls.back().refusal = decision.refusal;
  }
  return event;
}

event::Deopt describe_failure(Catalog& catalog, const OptimizedCode& code, const GuardInfo& guard, Value tested) {
  std::vector<StackFrame> all_frames = code.frames_at(guard.site);
  std::vector<StackFrame> frames = user_frames_at(code, guard.site);
  if (frames.empty()) frames.push_back(catalog.current_site().function ? catalog.current_site() : all_frames[0]);
  event::Deopt event{.at = catalog.locate(frames[0]),
                     .code = id_of(code),
                     .guard = guard.id,
                     .reason = name_of(guard.reason),
                     .explanation = describe(guard.reason),
                     .operation = operation_at(frames[0]),
                     .expected = describe_expected(code.vm(), guard),
                     .seen = describe_seen(tested)};
  if (event.seen && tested.is_object() && guard.expected_shapes.size() == 1 &&
      guard.expected_shapes[0] >= ShapeId::FirstObject)
    *event.seen +=
        describe_hidden_difference(*code.vm().shapes[guard.expected_shapes[0]], *tested.as_object()->shape());
  for (StackFrame frame : all_frames) event.frames.push_back(catalog.name_of(*frame.function));
  for (StackFrame frame : std::span(frames).subspan(1)) event.callers.push_back(catalog.locate(frame));
  for (ShapeId shape : guard.expected_shapes) event.expected_shapes.push_back(catalog.number_of(shape));
  if (!tested.is_hole() && tested.is_object()) event.seen_shape = catalog.number_of(tested.as_cell()->shape_id());
  return event;
}

event::Invalidate describe_invalidation(Catalog& catalog, const OptimizedCode& code, BreakReason reason) {
  event::Invalidate event{locate_code(catalog, code),
                          id_of(code),
                          name_of(reason),
                          describe(reason),
                          catalog.locate(catalog.current_site()),
                          {}};
  for (auto [assumption, site] : code.reliances) {
    if (assumption->holds()) continue;
    std::vector<StackFrame> frames = user_frames_at(code, site);
    if (frames.empty()) continue;
    Location at = catalog.locate(frames[0]);
    auto is_same = [&](const Location& other) {
      return other.function_id == at.function_id && other.offset == at.offset;
    };
    if (std::ranges::none_of(event.sites, is_same)) event.sites.push_back(std::move(at));
  }
  return event;
}

event::Listing list_bytecode(Catalog& catalog, FunctionInfo& function) {
  const FunctionCode& code = *function.code();
  FeedbackVector* vector = FeedbackVector::of(function);
  event::Listing listing{.function_id = catalog.id_of(function), .form = "bytecode"};
  for (size_t index = 0; index < code.bytecode.size(); index += instruction_size(&code.bytecode[index])) {
    auto offset = static_cast<BytecodeOffset>(index);
    listing.lines.push_back({.text = fmt::format("{:4} {}", index, print_instruction(code, offset)),
                             .site = listing.sites.size(),
                             .feedback = vector ? vector->describe(offset) : ""});
    listing.sites.push_back(catalog.locate({&function, offset}));
  }
  for (const ExceptionHandler& handler : code.handlers) {
    listing.lines.push_back({.text = fmt::format("     catch @{}..@{} into r{} at @{}", raw(handler.start),
                                                 raw(handler.end), raw(handler.exception), raw(handler.target))});
  }
  return listing;
}

event::Listing list_code(Catalog& catalog, const OptimizedCode& code, const char* form, Listing lines) {
  event::Listing listing{.function_id = catalog.id_of(code.vector.function), .code = id_of(code), .form = form};
  boost::unordered_flat_map<SiteId, std::optional<uint32_t>> indices{{SiteId::None, std::nullopt}};
  for (ListingLine& line : lines) {
    auto [entry, is_new] = indices.try_emplace(line.site);
    if (std::vector<StackFrame> frames; is_new && !(frames = user_frames_at(code, line.site)).empty()) {
      entry->second = listing.sites.size();
      listing.sites.push_back(catalog.locate(frames[0]));
    }
    listing.lines.push_back({.text = std::move(line.text), .site = entry->second, .guard = line.guard});
  }
  return listing;
}

}  // namespace hunch
