// runtime/operations/descriptors.h: property descriptors as scripts see them, and the operations built on them.
#pragma once

#include "runtime/operations/internal_methods.h"

namespace hunch {

Completion<PropertyDescriptor> to_property_descriptor(Realm& realm, Value value);
Object* from_property_descriptor(Realm& realm, const PropertyDescriptor& descriptor);
Value describe_property(Realm& realm, OwnProperty property);  // Undefined if it is absent.

Completion<> set_prototype_or_throw(Realm& realm, Object* object, Object* prototype);

Completion<> set_integrity_level(Realm& realm, Object* object, Integrity level);
Completion<bool> test_integrity_level(Realm& realm, Object* object, Integrity level);

}  // namespace hunch
