// engine/events/profile/builtin_names.cpp: looks at the globals, and at their prototypes.
#include "engine/events/profile/builtin_names.h"

#include "feedback/call_cache.h"

namespace hunch {
namespace {

struct Member {
  PropertyKey key;
  Object* object;
};

// Its own data properties that hold objects.
std::vector<Member> members_of(Object& holder) {
  std::vector<Member> members;
  auto add = [&](PropertyKey key, Value value) {
    if (!value.is_hole() && value.is_object()) members.push_back({key, value.as_object()});
  };
  Shape* shape = holder.shape();
  if (shape->mode() == ShapeMode::Shared) {
    for (Shape* field : shape->fields()) add(field->key(), holder.field(field->offset()));
    return members;
  }
  for (const Dictionary::Entry& entry : holder.dictionary()->entries()) {
    if (!entry.key) continue;
    add(entry.key, shape->mode() == ShapeMode::Watched ? entry.value.as<PropertyCell>()->value() : entry.value);
  }
  return members;
}

struct Holder {
  std::string path;  // Empty for the global object.
  Object* object;
};

// The language's own globals come before any of the program's, which may hold the same functions.
std::vector<Holder> list_holders(Realm& realm) {
  std::vector<Holder> holders{{"", realm.global.get()}};
  for (auto [name, global] : members_of(*realm.global.get())) {
    if (global == realm.global.get()) continue;
    holders.push_back({name.to_utf8(), global});
    for (auto [key, member] : members_of(*global)) {
      if (key == realm.names.prototype) holders.push_back({name.to_utf8() + ".prototype", member});
    }
  }
  return holders;
}

std::string path_to(const std::string& holder, PropertyKey key) {
  std::string name = key.to_utf8();
  if (!key.is_symbol()) return holder.empty() ? name : holder + "." + name;
  constexpr std::string_view opening = "Symbol(";
  if (name.starts_with(opening)) name = name.substr(opening.size(), name.size() - opening.size() - 1);
  return holder + "[" + name + "]";
}

}  // namespace

std::string full_name_of_builtin(Realm& realm, Cell* code) {
  for (const Holder& holder : list_holders(realm)) {
    for (auto [key, member] : members_of(*holder.object)) {
      auto* closure = member->try_as<Closure>();
      if (member == code || (closure && closure->info() == code)) return path_to(holder.path, key);
    }
  }
  std::string name = describe_function(code);
  return name.empty() ? "<anonymous>" : name;
}

std::string full_name_of_property(Realm& realm, Object& holder, PropertyKey key) {
  for (const Holder& each : list_holders(realm)) {
    if (each.object == &holder) return path_to(each.path, key);
  }
  return path_to(&holder == realm.builtin(Builtin::ArrayIteratorPrototype) ? "ArrayIterator.prototype" : "", key);
}

}  // namespace hunch
