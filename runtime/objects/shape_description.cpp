// Shapes as people read them: `Point{x, y}`, `Array[double]`, `Object{dictionary}`.
#include "runtime/objects/shape.h"
#include "runtime/vm.h"

namespace hunch {

static std::string function_name(Value function) {
  if (auto* closure = function.try_as<Closure>()) return closure->info()->display_name();
  if (auto* native = function.try_as<NativeFunction>()) return native->name->to_utf8();
  return {};
}

static std::string constructor_name(Vm& vm, Object* prototype) {
  for (; prototype; prototype = prototype->prototype()) {
    PropertyCell* cell = prototype->find_cell(vm.names.constructor);
    std::string name = cell ? function_name(cell->value()) : "";
    if (!name.empty()) return name;
  }
  return "Object";
}

std::string Shape::describe() {
  constexpr size_t most_names = 12;
  std::string text = constructor_name(vm(), prototype_);
  if (elements_kind() != ElementsKind::None && !is_typed(elements_kind())) {
    static constexpr const char* openings[] = {"[", "[sealed ", "[frozen "};
    text += std::string(openings[static_cast<size_t>(traits_.integrity)]) + name_of(elements_kind()) + "]";
  }
  if (mode() == ShapeMode::Dictionary) return text + "{dictionary}";
  if (mode() == ShapeMode::Watched) return text + (watch_->is_global ? "{global}" : "{one of a kind}");
  if (object_kind() != CellKind::Object && property_count() == 0) return text;

  std::vector<Shape*> all = fields();
  text += '{';
  for (size_t i = 0; i < all.size() && i < most_names; i++) {
    if (i > 0) text += ", ";
    if (all[i]->attributes().is_accessor()) text += "get ";
    text += all[i]->key().to_utf8();
  }
  if (all.size() > most_names) text += ", and " + std::to_string(all.size() - most_names) + " more";
  return text + (is_extensible() ? "}" : "} (not extensible)");
}

}  // namespace hunch
