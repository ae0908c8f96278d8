// runtime/operations/disposal.h: the resources of a `using` block or a disposable stack.
// https://tc39.es/proposal-explicit-resource-management/#sec-operations-on-disposable-objects
#pragma once

#include "runtime/realm.h"

namespace hunch {

enum class Disposal : bool { Sync, Async };

class ResourceList : public CustomCell {
 public:
  Completion<> add(Realm& realm, Value resource, Disposal disposal);
  // `callback` gets `argument`, or nothing if that is the hole.
  void add_callback(Value callback, Value argument, Disposal disposal);
  // An earlier error is kept inside a SuppressedError.
  void record_error(Realm& realm, Value error);
  // Disposes of resources, the latest first, until something has to be awaited, and gives that value.
  // At the end it gives the hole, or throws what was recorded.
  Completion<Value> dispose(Realm& realm);

  void trace(Tracer& tracer);

 private:
  struct Resource {
    Value method;  // Undefined for `await using x = null`, which only awaits.
    Value receiver;
    Value argument = Value::hole();
    Disposal disposal{};
    bool has_sync_method = false;  // Its result is not waited for, although the disposal is async.
  };

  std::vector<Resource> resources_;
  HeapField<Value> error_{Value::hole()};
  bool owes_await_ = false;
  bool has_awaited_ = false;
};

}  // namespace hunch
