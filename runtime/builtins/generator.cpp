// runtime/builtins/generator.cpp: the prototypes of generators and async generators.
// https://tc39.es/ecma262/#sec-generator-objects
#include "runtime/async/suspension.h"
#include "runtime/builtins/define.h"
#include "runtime/builtins/set_up.h"

namespace hunch {
namespace {

template <FrameSort Sort, ResumeMode Mode>
Completion<Value> resume(Realm& realm, const Arguments& arguments) {
  SuspendedFrame* generator = as_frame(arguments.receiver, Sort);
  if constexpr (Sort == FrameSort::Generator) {
    if (!generator) return throw_incompatible_receiver(realm, arguments, "[Generator].prototype");
    return resume_generator(realm, *generator, Mode, arguments[0]);
  } else {
    if (generator) return resume_async_generator(realm, *generator, Mode, arguments[0]);
    Promise* promise = Promise::create(realm);
    TRY(promise->complete(realm, throw_incompatible_receiver(realm, arguments, "[AsyncGenerator].prototype")));
    return promise;
  }
}

template <FrameSort Sort>
void define_generators(Realm& realm, const char* name, Object* prototype, Builtin function_prototype) {
  Object* functions = realm.builtin(function_prototype);
  define_value(realm, functions, realm.names.prototype, prototype, Attributes::only_configurable());
  define_value(realm, prototype, realm.names.constructor, functions, Attributes::only_configurable());
  NativeFunction* next = define_method(realm, prototype, {"next", 1, resume<Sort, ResumeMode::Next>});
  if (Sort == FrameSort::Generator) {
    next->known = KnownFunction::GeneratorNext;
    realm.set_builtin(Builtin::GeneratorNext, next);
  }
  define_methods(realm, prototype,
                 {{"return", 1, resume<Sort, ResumeMode::Return>}, {"throw", 1, resume<Sort, ResumeMode::Throw>}});
  define_to_string_tag(realm, prototype, name);
}

}  // namespace

void set_up_generators(Realm& realm) {
  define_generators<FrameSort::Generator>(
      realm, "Generator", create_prototype(realm, Builtin::GeneratorPrototype, Builtin::IteratorPrototype),
      Builtin::GeneratorFunctionPrototype);
  define_generators<FrameSort::AsyncGenerator>(
      realm, "AsyncGenerator",
      create_prototype(realm, Builtin::AsyncGeneratorPrototype, Builtin::AsyncIteratorPrototype),
      Builtin::AsyncGeneratorFunctionPrototype);
}

}  // namespace hunch
