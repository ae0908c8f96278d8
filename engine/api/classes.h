// engine/api/classes.h: the host's classes, and the wrappers through which scripts see its objects.
// Invariant: while an object's wrapper lives, the object is given no second one of that class.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>
#include <unordered_map>

#include "hunch/hunch.hpp"
#include "runtime/objects/host_object.h"

namespace hunch::v1::detail {

struct ClassRecord {
  bool derives_from(const ClassRecord& other) const;
  // `ancestor` is this class, or one that it derives from.
  void* cast_to(const ClassRecord& ancestor, void* object) const;
  std::optional<ptrdiff_t> offset_of(const ClassRecord& ancestor) const;
  const ClassRecord& topmost() const { return base ? base->topmost() : *this; }

  std::string name;
  uint16_t number = 0;  // Its ShapeTraits::host_class.
  Value prototype;
  Value constructor;
  Factory factory;
  const ClassRecord* base = nullptr;
  Upcast to_base{};
  std::vector<HeldValuesOf> held_values;
};

// The same for all the pointers to one object, whichever of its bases they point to.
using Identity = std::pair<void*, const ClassRecord*>;

struct Instance : HostObject {
  Instance(Shape* shape, Core& core, const ClassRecord& record, std::shared_ptr<void> object);
  ~Instance();

  Core& core;
  const ClassRecord& record;
  std::shared_ptr<void> object;
  const Identity identity;
};

class Classes {
 public:
  ClassRecord& add(std::type_index type, const std::string& name);
  ClassRecord* find(std::type_index type);  // May be null.
  ClassRecord& get(std::type_index type);
  const ClassRecord& numbered(uint16_t number) const { return *by_number_[number - 1]; }

  // May be null.
  Instance* find_wrapper(const ClassRecord& record, const std::shared_ptr<void>& object) const;
  // Sets Root::holder for the values that only a dead wrapper's object would still have.
  void name_holders() const;

 private:
  friend struct Instance;
  std::unordered_map<std::type_index, ClassRecord> by_type_;
  std::vector<const ClassRecord*> by_number_;
  boost::unordered_flat_map<Identity, Instance*> wrappers_;  // Weak, as is the next.
  boost::unordered_flat_set<Instance*> holders_;
};

// Throws a TypeError unless the value wraps an object of that class.
void* object_in(Core& core, hunch::Value value, const ClassRecord& record);

}  // namespace hunch::v1::detail
