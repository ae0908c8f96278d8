// engine/events/change_tracker.h: notes which instruction changed an object for the worse, so that the instruction
// that later pays for it can name the cause.
#pragma once

#include <boost/container_hash/hash.hpp>
#include <tuple>

#include "engine/events/catalog.h"

namespace hunch {

class ChangeTracker final : public ShapeObserver {
 public:
  ChangeTracker(Vm& vm, const EventStream& stream, Catalog& catalog) : vm_(vm), stream_(stream), catalog_(catalog) {
    vm.shape_observer = this;
  }
  ChangeTracker(const ChangeTracker&) = delete;
  ~ChangeTracker() { vm_.shape_observer = nullptr; }

  // The change that gave `value` this shape. None if there was none, or if it has been forgotten.
  ChangeId cause_of(Value value, ShapeId shape) const;
  void summarize(event::Summary& summary) const { summary.changes = repeats_; }

  void shape_created(Shape& shape) override { catalog_.note_origin(shape); }
  void became_dictionary(Object& object, Shape& from, Shape& to, PropertyKey key, bool was_deleted) override;
  void elements_changed(Object& object, Shape& from, Shape& to) override;
  void prototype_replaced(Object& object, Shape& from, Shape& to) override;
  void field_widened(Shape& field, FieldType from, FieldType to) override;

 private:
  using Kind = event::Change::Kind;
  // An address that is only compared, so the object may have died.
  struct Changed {
    const Cell* object = nullptr;
    ShapeId shape{};
    ChangeId change{};
  };
  static constexpr size_t remembered_objects = 1 << 16;
  static size_t place_of(const Cell* object) { return reinterpret_cast<uintptr_t>(object) / 16 % remembered_objects; }

  void record(Kind kind, Object& object, Shape& from, Shape& to, PropertyKey key);
  ChangeId define(event::Change change);

  Vm& vm_;
  const EventStream& stream_;
  Catalog& catalog_;
  boost::unordered_flat_map<std::tuple<FunctionId, BytecodeOffset, Kind, ShapeNumber>, ChangeId> ids_;
  std::vector<event::Summary::Repeats> repeats_;
  std::vector<Changed> changed_;  // A newer object takes the place of an older one.
};

}  // namespace hunch
