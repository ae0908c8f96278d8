// runtime/objects/arguments.h: the `arguments` object.
// https://tc39.es/ecma262/#sec-arguments-exotic-objects
#pragma once

#include "runtime/realm.h"

namespace hunch {

// What one that aliases no parameter starts as. Its fields are `length`, `callee` and Symbol.iterator, in itself.
struct PlainArguments {
  static PlainArguments strict(Realm& realm);
  static PlainArguments sloppy(Realm& realm);

  Shape& shape;
  Accessor* throwing_callee;  // Null if `callee` is the function.
};

Object* create_unmapped_arguments(Realm& realm, std::span<const Value> values);
// Its elements alias the parameters, which live in `scope`. Without a scope they are plain copies.
Object* create_mapped_arguments(Closure* callee, Scope* scope, std::span<const Value> values);

}  // namespace hunch
