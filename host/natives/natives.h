// host/natives/natives.h: the parts of `native`, the object of C++ functions that each host module is given.
// Host modules check a program's arguments first. A native that can fail in the system gives a negative error number.
#pragma once

#include "host/host.h"

namespace hunch {

void define_cipher_natives(Realm& realm, Object* native);
void define_compression_natives(Realm& realm, Object* native);
void define_context_natives(Realm& realm, Object* native);
void define_digest_natives(Realm& realm, Object* native);
void define_file_natives(Realm& realm, Object* native);
void define_machine_natives(Realm& realm, Object* native);
void define_system_natives(Realm& realm, Object* native);
void define_text_natives(Realm& realm, Object* native);
void define_value_natives(Realm& realm, Object* native);

// An object that owns a library's state, for a host module to hold.
template <class T>
struct Wrapper : CustomObject {
  static Value create(Realm& realm, T state) { return realm.make<Wrapper>(nullptr, std::move(state)); }
  static Completion<T*> unwrap(Realm& realm, Value value) {
    auto* wrapper = value.try_as<Wrapper>();
    if (!wrapper)
      return throw_coded_error(realm, "ERR_INVALID_THIS", "Illegal invocation", Builtin::TypeErrorPrototype);
    return &wrapper->state;
  }
  Wrapper(Shape* shape, T state) : CustomObject(shape), state(std::move(state)) {}

  T state;
};

// For a `unique_ptr` to what a C library allocates.
template <auto release>
struct ReleaseWith {
  void operator()(auto* pointer) const { release(pointer); }
};

}  // namespace hunch
