// engine/events/catalog.cpp: finds places in the source, and describes what events refer to.
#include "engine/events/catalog.h"

#include <cmath>

#include "feedback/handler.h"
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

static bool is_top_level(const FunctionOutline& outline) {
  bool is_commonjs_body = outline.kind == FunctionKind::Normal && outline.name.empty() && raw(outline.start) == 0 &&
                          raw(outline.end) >= outline.source->length() && !outline.source->is_builtin();
  return outline.kind <= FunctionKind::Module || is_commonjs_body;
}

const Catalog::FunctionEntry& Catalog::entry_of(FunctionInfo& function) {
  if (auto known = entries_.find(&function); known != entries_.end()) return known->second;
  std::string name = is_top_level(function.outline()) ? "<top level>" : function.display_name();
  entries_[&function] = {FunctionId{++last_function_}, std::move(name)};
  functions_.push_back(&function);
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

// The code of each `eval` has the same name, so all but the first get a number.
std::string Catalog::file_of(const std::shared_ptr<const Source>& source) {
  if (!is_complete_ || source->is_builtin()) return source->name();
  if (auto known = files_.find(source.get()); known != files_.end()) return known->second.second;
  auto& [first, count] = namesakes_[source->name()];
  std::string file = source->name();
  if (!first || first->text() != source->text()) {
    if (++count > 1) file += " (" + std::to_string(count) + ")";
    stream_.send(event::Source{file, to_utf8(typescript::as_written(source).text())});
  }
  if (!first) first = source.get();
  files_[source.get()] = {source, file};
  return file;
}

Location Catalog::locate(FunctionInfo& function, SourceOffset offset) {
  const std::shared_ptr<const Source>& generated = function.outline().source;
  auto [source, position] = original_place(vm_, {generated, generated->locate(offset)});
  const FunctionEntry& entry = entry_of(function);
  return {entry.name, file_of(source), position.line, position.column, entry.id};
}

Location Catalog::locate(StackFrame site) {
  if (!site.function) return {};
  Location location = locate(*site.function, site.function->code()->position_of(site.offset));
  location.offset = raw(site.offset);
  return location;
}

StackFrame Catalog::current_site() const {
  std::vector<StackFrame> stack = vm_.tiers->capture_stack(1);
  return stack.empty() ? StackFrame() : stack[0];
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

void Catalog::define(Shape& shape) {
  ShapeEntry& entry = shapes_[&shape];
  entry.number = ShapeNumber{++last_shape_};
  entry.description = shape.describe();
  uint32_t& prototype = prototypes_[shape.prototype()];
  if (prototype == 0) prototype = ++last_prototype_;
  Closure* constructor = shape.parent() ? nullptr : constructor_of(vm_, shape.prototype());
  // Who first made a plain object or an array says nothing, unlike who first used an object as a prototype.
  if (!shape.parent() && (!shape.prototype() || shape.prototype()->find_cell(vm_.names.constructor))) entry.origin = {};
  stream_.send(event::Shape{
      .id = entry.number,
      .parent = shape.parent() ? existing_number_of(*shape.parent()) : ShapeNumber::None,
      .shape = entry.description,
      .property = shape.key() ? shape.key().to_utf8() : "",
      .elements = shape.elements_kind() == ElementsKind::None ? "" : hunch::name_of(shape.elements_kind()),
      .prototype = prototype,
      .dictionary = shape.mode() == ShapeMode::Dictionary,
      .at = constructor ? locate(*constructor->info()) : locate(entry.origin),
  });
}

void Catalog::trace(Tracer& tracer) {
  if (!tracer.is_full()) {
    tracer.visit_range(std::span(functions_).subspan(old_function_count_));
  } else if (is_complete_) {
    tracer.visit_range(functions_);
  }
  old_function_count_ = functions_.size();
}

void Catalog::prune() {
  auto is_dead = [](const auto& entry) { return entry.first && !entry.first->is_marked(); };
  boost::unordered::erase_if(entries_, is_dead);
  boost::unordered::erase_if(shapes_, is_dead);
  boost::unordered::erase_if(prototypes_, is_dead);
  std::erase_if(functions_, [](FunctionInfo* function) { return !function->is_marked(); });
  old_function_count_ = functions_.size();
}

}  // namespace hunch
