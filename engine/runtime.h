// engine/runtime.h: a VM with both tiers wired to it, and its first realm. The shell and the public API build on this.
#pragma once

#include <memory>

#include "engine/options.h"
#include "runtime/realm.h"

namespace hunch {

class Tiering;

class Runtime {
 public:
  explicit Runtime(const EngineOptions& options);
  ~Runtime();

  const EngineOptions& options() const { return options_; }
  Vm& vm() { return vm_; }
  Realm& realm() { return *realms_.front(); }
  // The caller keeps it alive.
  Realm& create_realm();
  Tiering& tiering() { return *tiering_; }

 private:
  EngineOptions options_;
  Vm vm_;
  RootedVector<Realm*> realms_{vm_.heap};
  std::unique_ptr<Tiering> tiering_;
};

}  // namespace hunch
