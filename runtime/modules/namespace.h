// runtime/modules/namespace.h: the object that `import * as name` gives. Its properties are a module's variables.
// https://tc39.es/ecma262/#sec-module-namespace-exotic-objects
#pragma once

#include "runtime/realm.h"

namespace hunch {

class ModuleNamespace : public Object {
 public:
  static constexpr CellKind cell_kind = CellKind::ModuleNamespace;

  static ModuleNamespace* create(Realm& realm);
  ModuleNamespace(Shape* shape, Dictionary* exports) : Object(shape), exports_(exports) {}

  void add(PropertyKey name, ImportBinding* binding) { exports_.set(this, exports_->add(name, binding, {})); }
  // Null if there is no such export.
  ImportBinding* find(PropertyKey name) const {
    const Dictionary::Entry* entry = exports_->find(name);
    return entry ? entry->value.as<ImportBinding>() : nullptr;
  }
  Dictionary& exports() const { return *exports_; }

  void trace(Tracer& tracer) {
    Object::trace(tracer);
    tracer.visit(exports_);
  }

 private:
  HeapField<Dictionary*> exports_;
};

}  // namespace hunch
