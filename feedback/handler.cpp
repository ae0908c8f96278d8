#include "feedback/handler.h"

#include "frontend/bytecode/operands.h"

namespace hunch {
namespace {

using ObjectKind = HandlerObject::Kind;

Handler make_handler(Realm& realm, ObjectKind kind, Object* chain, PropertyCell* cell = nullptr,
                     Shape* next = nullptr) {
  Assumption* validity = chain ? chain->chain_validity() : nullptr;
  return realm.heap.make<HandlerObject>(kind, validity, cell, next);
}

// Whether objects of this kind treat the name `key` in the ordinary way.
bool is_ordinary_for(CellKind kind, PropertyKey key) {
  if (kind == CellKind::ModuleNamespace || kind == CellKind::Proxy || kind == CellKind::CallableProxy) return false;
  if (kind != CellKind::TypedArray || !key.is_string() || key.as_string()->length() == 0) return true;
  char16_t first = key.as_string()->at(0);  // A typed array keeps any name that reads as a number for itself.
  return !((first >= '0' && first <= '9') || first == '-' || first == 'I' || first == 'N');
}

struct ChainLookup {
  bool is_cacheable = true;
  PropertyCell* cell = nullptr;
};

ChainLookup find_in_chain(Realm& realm, Object* prototype, PropertyKey key) {
  for (; prototype; prototype = prototype->prototype()) {
    bool is_array_length = prototype->kind() == CellKind::Array && key == realm.names.length;
    if (is_array_length || !is_ordinary_for(prototype->kind(), key)) return {.is_cacheable = false};
    if (PropertyCell* cell = prototype->find_cell(key)) return {.cell = cell};
  }
  return {};
}

Handler field_handler(Shape& field) {
  Handler::Kind kind = field.offset().is_in_object ? Handler::Kind::InObjectField : Handler::Kind::OutOfLineField;
  return Handler::field(field.attributes().is_accessor() ? Handler::Kind::FieldAccessor : kind, field.offset(),
                        field.field_type());
}

ObjectKind kind_for_cell(PropertyCell& cell) {
  return cell.attributes().is_accessor() ? ObjectKind::CellAccessor : ObjectKind::Cell;
}

bool is_typed_array_length(PropertyCell& cell) {
  if (!cell.attributes().is_accessor() || !cell.is_constant()) return false;
  auto* getter = cell.value().as<Accessor>()->getter.try_as<NativeFunction>();
  return getter && getter->known == KnownFunction::TypedArrayLength;
}

Handler inherited_load_handler(Realm& realm, Object* chain, Object* prototype, PropertyKey key, CellKind receiver) {
  ChainLookup found = find_in_chain(realm, prototype, key);
  if (!found.is_cacheable) return Handler::Kind::Generic;
  if (!found.cell) return make_handler(realm, ObjectKind::Missing, chain);
  bool is_length = receiver == CellKind::TypedArray && is_typed_array_length(*found.cell);
  return make_handler(realm, is_length ? ObjectKind::TypedArrayLength : kind_for_cell(*found.cell), chain, found.cell);
}

Handler primitive_load_handler(Realm& realm, ShapeId id, PropertyKey key) {
  if (id == ShapeId::String && key == realm.names.length) return Handler::Kind::StringLength;
  constexpr Builtin prototypes[] = {Builtin::NumberPrototype, Builtin::BooleanPrototype, Builtin::StringPrototype,
                                    Builtin::SymbolPrototype, Builtin::BigIntPrototype};
  Object* prototype = realm.builtin(prototypes[raw(id) - raw(ShapeId::Number)]);
  prototype->become_watched();
  return inherited_load_handler(realm, prototype, prototype, key, CellKind::Object);
}

Handler load_handler(Realm& realm, Shape& shape, PropertyKey key) {
  if (shape.object_kind() == CellKind::Array && key == realm.names.length) return Handler::Kind::ArrayLength;
  Object* chain = shape.prototype();
  if (shape.mode() == ShapeMode::Shared) {
    if (Shape* field = shape.find_field(key)) return field_handler(*field);
  } else if (shape.mode() == ShapeMode::Watched) {
    chain = shape.watch()->owner;
    if (PropertyCell* cell = chain->find_cell(key)) return make_handler(realm, kind_for_cell(*cell), nullptr, cell);
  }
  if (key.is_private()) return Handler::Kind::Generic;
  if (shape.mode() != ShapeMode::Dictionary) {
    return inherited_load_handler(realm, chain, shape.prototype(), key, shape.object_kind());
  }
  ChainLookup found = find_in_chain(realm, chain, key);
  return found.is_cacheable ? make_handler(realm, ObjectKind::Dictionary, chain, found.cell) : Handler::Kind::Generic;
}

bool can_overwrite(Attributes attributes, Access access) {
  if (access == Access::DefinePrivate) return false;
  return access == Access::Define ? attributes == Attributes::all() : attributes.is_writable();
}

Handler store_handler(Realm& realm, Shape& shape, PropertyKey key, Access access) {
  if (shape.object_kind() == CellKind::Array && key == realm.names.length) return Handler::Kind::Generic;
  bool calls_setters = access == Access::Store;
  if (Shape* field = shape.mode() == ShapeMode::Shared ? shape.find_field(key) : nullptr) {
    bool is_cacheable = field->attributes().is_accessor()
                            ? calls_setters
                            : can_overwrite(field->attributes(), access) && !field->is_field_constant();
    return is_cacheable ? field_handler(*field) : Handler::Kind::Generic;
  }
  if (shape.mode() == ShapeMode::Watched) {
    PropertyCell* cell = shape.watch()->owner->find_cell(key);
    bool is_cacheable =
        cell && (cell->attributes().is_accessor() ? calls_setters : can_overwrite(cell->attributes(), access));
    return is_cacheable ? make_handler(realm, kind_for_cell(*cell), nullptr, cell) : Handler::Kind::Generic;
  }

  Object* chain = calls_setters ? shape.prototype() : nullptr;
  ChainLookup found = find_in_chain(realm, chain, key);
  if (!found.is_cacheable || access == Access::StorePrivate) return Handler::Kind::Generic;
  if (found.cell && found.cell->attributes().is_accessor() && shape.mode() == ShapeMode::Shared) {
    return make_handler(realm, ObjectKind::CellAccessor, chain, found.cell);
  }
  if ((found.cell && !found.cell->attributes().is_writable()) || !shape.is_extensible()) return Handler::Kind::Generic;
  if (shape.mode() == ShapeMode::Dictionary) {
    return key.is_private() ? Handler::Kind::Generic : make_handler(realm, ObjectKind::Dictionary, chain);
  }
  Shape* next = shape.existing_transition(key, Attributes::all());
  if (!next || shape.is_stable()) return Handler::Kind::Generic;
  return make_handler(realm, ObjectKind::Transition, chain, nullptr, next);
}

}  // namespace

Handler compute_named_handler(Realm& realm, ShapeId id, PropertyKey key, Access access) {
  if (id < ShapeId::FirstObject) {
    return access == Access::Load && id != ShapeId::None ? primitive_load_handler(realm, id, key)
                                                         : Handler::Kind::Generic;
  }
  Shape& shape = *realm.vm.shapes[id];
  const Names& names = realm.names;
  bool may_be_lazy = shape.object_kind() == CellKind::CustomObject || key == names.length || key == names.name ||
                     key == names.prototype;
  bool is_lazy = shape.traits().has_lazy_properties && may_be_lazy;
  if (is_lazy || !is_ordinary_for(shape.object_kind(), key)) return Handler::Kind::Generic;
  return is_store(access) ? store_handler(realm, shape, key, access) : load_handler(realm, shape, key);
}

Handler compute_element_handler(Vm& vm, ShapeId id, Access access) {
  if (id == ShapeId::String && access == Access::Load) return Handler::Kind::StringElement;
  if (id < ShapeId::FirstObject) return Handler::Kind::Generic;
  Shape& shape = *vm.shapes[id];
  ElementsKind elements = shape.elements_kind();
  if (shape.object_kind() == CellKind::TypedArray) {
    bool is_simple = elements < ElementsKind::Float16 && access != Access::Define;
    return is_simple ? Handler::element(Handler::Kind::TypedElement, elements) : Handler::Kind::Generic;
  }
  // Without holes, a store within the length only overwrites.
  bool may_overwrite = access == Access::Store && is_packed(elements) && shape.traits().integrity != Integrity::Frozen;
  bool is_usable = is_dense(elements) && (!is_store(access) || shape.is_extensible() || may_overwrite);
  if (!is_usable || shape.object_kind() > CellKind::TypedArray) return Handler::Kind::Generic;
  bool is_array = shape.object_kind() == CellKind::Array;
  return Handler::element(is_array ? Handler::Kind::ArrayElement : Handler::Kind::ObjectElement, elements);
}

std::string describe_shape(Vm& vm, ShapeId id) {
  static constexpr const char* primitives[] = {"null or undefined", "number", "boolean", "string", "symbol", "bigint"};
  return id < ShapeId::FirstObject ? primitives[raw(id)] : vm.shapes[id]->describe();
}

const char* Handler::describe() const {
  static constexpr const char* words[] = {"in-object field", "out-of-line field", "own accessor", "length",
                                          "length",          "element",           "element",      "typed element",
                                          "character",       "uncached"};
  static constexpr const char* objects[] = {"property cell", "accessor",    "length",
                                            "missing",       "hash lookup", "transition"};
  return is_object() ? objects[raw(object()->kind)] : words[static_cast<uint8_t>(bits_) / 2];
}

}  // namespace hunch
