// engine/events/catalog.cpp: finds places in the source, and describes what events refer to.
#include "engine/events/catalog.h"

#include <unicode/utf16.h>

#include <cmath>

#include "feedback/feedback_vector.h"
#include "frontend/bytecode/bytecodes.h"
#include "frontend/support/text.h"
#include "frontend/typescript/erased_source.h"

namespace hunch {

void EventStream::send(Event::Body body) const {
  const Event event{round_time(now_ms()), std::move(body)};
  for (EventSink* sink : sinks_) sink->receive(event);
}

void EventStream::flush() const {
  for (EventSink* sink : sinks_) sink->flush();
}

double round_time(double ms) { return std::round(ms * 1000) / 1000; }

bool is_builtin(const FunctionInfo& function) { return function.outline().source->is_builtin(); }

const char* operation_at(StackFrame site) { return name_of(opcode_at(site.function->code()->at(site.offset))); }

CallSlot* call_slot_at(StackFrame site) {
  FeedbackVector* vector = site.function ? FeedbackVector::of(*site.function) : nullptr;
  if (!vector) return nullptr;
  return visit_instruction(site.function->code()->at(site.offset), [&](const auto& instruction) -> CallSlot* {
    if constexpr (requires { instruction.callee, instruction.slot; }) return &(*vector)[instruction.slot];
    return nullptr;
  });
}

static bool is_top_level(const FunctionOutline& outline) {
  bool is_commonjs_body = outline.kind == FunctionKind::Normal && outline.name.empty() && raw(outline.start) == 0 &&
                          raw(outline.end) >= outline.source->length() && !outline.source->is_builtin();
  return outline.kind <= FunctionKind::Module || is_commonjs_body;
}

bool Catalog::follows(FunctionInfo& function) const {
  constexpr uint32_t most_runs_of_one_name = 1000;
  if (!is_complete_ || entries_.contains(&function)) return true;
  auto namesakes = namesakes_.find(function.outline().source->name());
  return namesakes == namesakes_.end() || namesakes->second.runs < most_runs_of_one_name;
}

const Catalog::FunctionEntry& Catalog::entry_of(FunctionInfo& function) {
  if (auto known = entries_.find(&function); known != entries_.end()) return known->second;
  std::string name = is_top_level(function.outline()) ? "<top level>" : function.display_name();
  entries_[&function] = {FunctionId{++last_function_}, std::move(name)};
  functions_.push_back(&function);
  if (!is_pruning_) vm_.heap.tenure(&function);
  if (is_complete_ && raw(function.outline().start) == 0 && !is_builtin(function))
    namesakes_[function.outline().source->name()].runs++;
  if (is_complete_) stream_.send(describe(function));
  return entries_[&function];
}

event::Function Catalog::describe(FunctionInfo& function) {
  const FunctionOutline& outline = function.outline();
  Location start = locate(function);
  Location end = locate(function, SourceOffset{std::max(raw(outline.end), 1U) - 1});
  uint32_t end_line = end.file == start.file ? std::max(start.line, end.line) : start.line;
  return {std::move(start), end_line, is_builtin(function)};
}

// In pieces, as a whole copy in each encoding would take five times the room of the text.
static std::string utf8_text_of(const Source& source) {
  constexpr size_t piece_length = 1 << 14;
  std::string text;
  text.reserve(source.length());
  for (size_t start = 0; start < source.length();) {
    std::u16string piece = source.text(start, piece_length);
    if (piece.size() == piece_length && U16_IS_LEAD(piece.back())) piece.pop_back();
    text += to_utf8(piece);
    start += piece.size();
  }
  return text;
}

// The code of each `eval` has the same name, so all but the first get a number.
std::string Catalog::file_of(const std::shared_ptr<const Source>& source) {
  if (!is_complete_ || source->is_builtin()) return source->name();
  auto known = files_.find(source.get());
  if (known != files_.end() && !known->second.source.expired()) return known->second.name;
  Namesakes& namesakes = namesakes_[source->name()];
  std::string text = utf8_text_of(typescript::as_written(source));
  size_t hash = std::hash<std::string>()(text);
  std::string file = source->name();
  if (namesakes.texts == 0) namesakes.first_hash = hash;
  if (namesakes.texts == 0 || hash != namesakes.first_hash) {
    namesakes.texts++;
    if (namesakes.texts > 1) file += " (" + std::to_string(namesakes.texts) + ")";
    stream_.send(event::Source{file, std::move(text)});
  }
  files_[source.get()] = {source, file};
  return file;
}

Location Catalog::locate(FunctionInfo& function, SourceOffset offset) {
  const SourcePlace generated{function.outline().source, function.outline().source->locate(offset)};
  auto [source, position] = original_place(vm_, generated);
  const FunctionEntry& entry = entry_of(function);
  Location location{entry.name, file_of(source), position.line, position.column, entry.id};
  if (source != generated.source)
    location.generated = {generated.source->name(), generated.position.line, generated.position.column};
  return location;
}

Location Catalog::locate(StackFrame site) {
  if (!site.function) return {};
  Location location = locate(*site.function, site.function->code()->position_of(site.offset));
  location.offset = raw(site.offset);
  return location;
}

StackFrame Catalog::current_site() const {
  constexpr size_t deepest_search = 16;
  for (size_t depth : {size_t{1}, deepest_search}) {
    for (StackFrame frame : vm_.tiers->capture_stack(depth)) {
      if (follows(*frame.function)) return frame;
    }
  }
  return {};
}

void Catalog::note_origin(Shape& shape) {
  StackFrame site = current_site();
  // Only a function with an id is known to outlive minor collections.
  shapes_[&shape].origin = entries_.contains(site.function) ? site : StackFrame();
}

ShapeNumber Catalog::existing_number_of(Shape& shape) const {
  auto known = shapes_.find(&shape);
  return known == shapes_.end() ? ShapeNumber::None : known->second.number;
}

// Describing a shape walks all of its properties.
std::string Catalog::describe(ShapeId id) const {
  auto known = id < ShapeId::FirstObject ? shapes_.end() : shapes_.find(vm_.shapes[id]);
  return known == shapes_.end() || known->second.description.empty() ? describe_shape(vm_, id)
                                                                     : known->second.description;
}

ShapeNumber Catalog::number_of(ShapeId id) {
  if (!is_complete_) return ShapeNumber::None;
  if (id < ShapeId::FirstObject) {
    ShapeNumber& number = primitives_[raw(id)];
    if (number == ShapeNumber::None) {
      number = ShapeNumber{++last_shape_};
      stream_.send(event::Shape{.id = number, .shape = describe_shape(vm_, id)});
    }
    return number;
  }
  std::vector<Shape*> undefined;
  Shape* shape = vm_.shapes[id];
  for (; shape && existing_number_of(*shape) == ShapeNumber::None; shape = shape->parent()) undefined.push_back(shape);
  for (; !undefined.empty(); undefined.pop_back()) define(*undefined.back());
  return existing_number_of(*vm_.shapes[id]);
}

static Closure* constructor_of(Vm& vm, Object* prototype) {
  PropertyCell* cell = prototype ? prototype->find_cell(vm.names.constructor) : nullptr;
  Closure* constructor = cell && !cell->value().is_hole() ? cell->value().try_as<Closure>() : nullptr;
  return constructor && !is_builtin(*constructor->info()) ? constructor : nullptr;
}

static std::optional<std::string> describe_exotic(CellKind kind) {
  if (kind == CellKind::Proxy || kind == CellKind::CallableProxy) return "proxy";
  if (kind == CellKind::MappedArguments) return "mapped-arguments";
  return {};
}

void Catalog::define(Shape& shape) {
  ShapeEntry& entry = shapes_[&shape];
  entry.number = ShapeNumber{++last_shape_};
  entry.description = shape.describe();
  uint32_t& prototype = prototypes_[shape.prototype()];
  if (prototype == 0) prototype = ++last_prototype_;
  Closure* constructor = shape.parent() ? nullptr : constructor_of(vm_, shape.prototype());
  // Who first made a plain object or an array says nothing, unlike who first used an object as a prototype.
  bool has_origin = shape.parent() || (shape.prototype() && !shape.prototype()->find_cell(vm_.names.constructor));
  Location origin;
  if (constructor) {
    origin = locate(*constructor->info());
  } else if (has_origin) {
    origin = entry.lost_origin ? *entry.lost_origin : locate(entry.origin);
  }
  stream_.send(event::Shape{
      .id = entry.number,
      .parent = shape.parent() ? existing_number_of(*shape.parent()) : ShapeNumber::None,
      .shape = entry.description,
      .property = shape.key() ? shape.key().to_utf8() : "",
      .elements = shape.elements_kind() == ElementsKind::None ? "" : hunch::name_of(shape.elements_kind()),
      .prototype = prototype,
      .dictionary = shape.mode() == ShapeMode::Dictionary,
      .at = std::move(origin),
      .exotic = describe_exotic(shape.object_kind()),
  });
}

void Catalog::trace(Tracer& tracer) {
  if (keeps_functions_alive && tracer.is_full()) tracer.visit_range(functions_);
}

void Catalog::prune() {
  is_pruning_ = true;
  if (before_forgetting) before_forgetting();
  for (auto& [shape, entry] : shapes_) {
    if (!entry.origin.function || entry.origin.function->is_marked()) continue;
    if (shape->is_marked() && entry.number == ShapeNumber::None)
      entry.lost_origin = std::make_unique<Location>(locate(entry.origin));
    entry.origin = {};
  }
  is_pruning_ = false;

  auto is_dead = [](const auto& entry) { return entry.first && !entry.first->is_marked(); };
  boost::unordered::erase_if(entries_, is_dead);
  boost::unordered::erase_if(shapes_, is_dead);
  boost::unordered::erase_if(prototypes_, is_dead);
  std::erase_if(functions_, [](FunctionInfo* function) { return !function->is_marked(); });
  boost::unordered::erase_if(files_, [](const auto& entry) { return entry.second.source.expired(); });
}

}  // namespace hunch
