// runtime/builtins/function_constructors.cpp: `eval`, and the four constructors that make a function from text.
// https://tc39.es/ecma262/#sec-createdynamicfunction
#include "runtime/builtins/define.h"
#include "runtime/builtins/set_up.h"
#include "runtime/evaluate.h"
#include "runtime/operations/call.h"
#include "runtime/operations/conversions.h"
#include "runtime/source_cache.h"

namespace hunch {
namespace {

constexpr std::u16string_view keywords_for(Builtin prototype) {
  switch (prototype) {
    case Builtin::GeneratorFunctionPrototype: return u"function*";
    case Builtin::AsyncFunctionPrototype: return u"async function";
    case Builtin::AsyncGeneratorFunctionPrototype: return u"async function*";
    default: return u"function";
  }
}

Completion<Closure*> function_from_text(Realm& realm, const std::u16string& text, SourceOffset body_start) {
  const SourceCache::Key key{.text = text, .body_start = raw(body_start)};
  auto& cache = realm.state<SourceCache>();
  FunctionInfo* maker = maker_for_imports(realm.vm, text);
  FunctionInfo* known = maker ? nullptr : cache.find(key);
  if (known) return Closure::create(known, realm.vm.empty_scope);
  const auto source = std::make_shared<const Source>("<function>", text);
  Compilation compilation = compile_dynamic_function(source, body_start, compiler_state_of(realm.vm));
  Closure* function = TRY(instantiate(realm, source, std::move(compilation), realm.vm.empty_scope, maker));
  if (!maker) cache.add(key, function->info());
  return function;
}

Completion<Value> create_dynamic_function(Realm& realm, const Arguments& arguments, Builtin default_prototype) {
  std::u16string text = std::u16string(keywords_for(default_prototype)) + u" anonymous(";
  auto append = [&](Value part) -> Completion<> {
    String* string = TRY(to_string(realm, part));
    TRY(require_memory_to_parse(realm, text.size() + string->length()));
    text += string->to_utf16();
    return {};
  };
  for (size_t index = 0; index + 1 < arguments.size(); ++index) {
    if (index > 0) text += u',';
    TRY(append(arguments[index]));
  }
  text += u"\n) ";
  const auto body_start = SourceOffset(text.size());
  text += u"{\n";
  if (arguments.size() > 0) TRY(append(arguments.values.back()));
  text += u"\n}";

  Closure* function = TRY(function_from_text(realm, text, body_start));
  Object* prototype = TRY(get_prototype_from_constructor(realm, arguments.new_target, default_prototype));
  if (prototype != function->prototype()) function->set_prototype(prototype);
  return function;
}

template <Builtin Prototype>
Completion<Value> constructor(Realm& realm, const Arguments& arguments) {
  return create_dynamic_function(realm, arguments, Prototype);
}

template <Builtin Prototype>
void define_kind(Realm& realm, const char* name) {
  Object* prototype = create_prototype(realm, Prototype, Builtin::FunctionPrototype);
  Object* function =
      create_constructor(realm, name, 1, constructor<Prototype>, prototype, realm.builtin(Builtin::Function));
  define_value(realm, prototype, realm.names.constructor, function, Attributes::only_configurable());
  define_to_string_tag(realm, prototype, name);
}

Completion<Value> eval(Realm& realm, const Arguments& arguments) { return indirect_eval(realm, arguments[0]); }

}  // namespace

void set_up_function_constructors(Realm& realm) {
  realm.set_builtin(Builtin::Eval, define_method(realm, realm.global, {"eval", 1, eval, KnownFunction::Eval}));
  realm.set_builtin(Builtin::Function, define_constructor(realm, "Function", 1, constructor<Builtin::FunctionPrototype>,
                                                          realm.builtin(Builtin::FunctionPrototype)));
  define_kind<Builtin::GeneratorFunctionPrototype>(realm, "GeneratorFunction");
  define_kind<Builtin::AsyncFunctionPrototype>(realm, "AsyncFunction");
  define_kind<Builtin::AsyncGeneratorFunctionPrototype>(realm, "AsyncGeneratorFunction");
}

}  // namespace hunch
