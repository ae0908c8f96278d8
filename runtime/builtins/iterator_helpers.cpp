// runtime/builtins/iterator_helpers.cpp: the methods of Iterator.prototype, in JavaScript so that callbacks inline.
// https://tc39.es/ecma262/#sec-%iterator.prototype%-object
#include "runtime/builtins/define.h"
#include "runtime/builtins/iterator_helpers.js.h"
#include "runtime/builtins/set_up.h"

namespace hunch {

void set_up_iterator_helpers(Realm& realm) {
  Object* helpers = create_prototype(realm, Builtin::IteratorHelperPrototype, Builtin::IteratorPrototype);
  define_script_methods(realm, helpers, {{"next", 0, js::helperNext}, {"return", 0, js::helperReturn}});
  define_to_string_tag(realm, helpers, "Iterator Helper");
  define_private_slots(realm, {"#state", "#step", "#close"});
  define_internal_constructor(realm, {"%IteratorHelper", 2, js::IteratorHelper}, helpers);
  define_internal_scripts(realm, {{"%RequireIterator", 1, js::requireIterator},
                                  {"%BeginWithCallback", 2, js::beginWithCallback},
                                  {"%ToLimit", 1, js::toLimit},
                                  {"%CheckSize", 1, js::checkSize},
                                  {"%Skip", 2, js::skip},
                                  {"%CloseAll", 2, js::closeAll}});
  define_script_methods(realm, realm.builtin(Builtin::IteratorPrototype),
                        {{"chunks", 1, js::chunks},
                         {"drop", 1, js::drop},
                         {"every", 1, js::every},
                         {"filter", 1, js::filter},
                         {"find", 1, js::find},
                         {"flatMap", 1, js::flatMap},
                         {"forEach", 1, js::forEach},
                         {"includes", 1, js::includes},
                         {"map", 1, js::map},
                         {"reduce", 1, js::reduce},
                         {"some", 1, js::some},
                         {"take", 1, js::take},
                         {"toArray", 0, js::toArray},
                         {"windows", 1, js::windows}});
}

}  // namespace hunch
