#include "runtime/evaluate.h"

#include "runtime/activity.h"
#include "runtime/builtins/define.h"
#include "runtime/limits.h"
#include "runtime/objects/function_info.h"
#include "runtime/objects/unit_search.h"
#include "runtime/operations/call.h"
#include "runtime/operations/errors.h"
#include "runtime/source_cache.h"
#include "runtime/tiers.h"

namespace hunch {
namespace {

constexpr const char* location_slot = "#syntaxErrorLocation";

// `site` is null for an indirect one.
Completion<Value> evaluate(Realm& realm, Closure* site, Value given) {
  if (!given.is_string()) return given;
  TRY(require_memory_to_parse(realm, given.as_string()->length()));
  const std::u16string text = given.as_string()->to_utf16();
  const SourceCache::Key key{.text = text, .eval_site = site ? site->info() : nullptr};
  Scope* scope = site ? site->scope() : realm.vm.empty_scope;
  auto& cache = realm.state<SourceCache>();
  FunctionInfo* maker = site ? nullptr : maker_for_imports(realm.vm, text);
  FunctionInfo* known = maker ? nullptr : cache.find(key);
  if (known) return call(realm, Closure::create(known, scope), Value::undefined());

  const auto source = std::make_shared<const Source>("<eval>", text);
  Compilation compilation = site ? compile_direct_eval(source, site->info()->outline(), compiler_state_of(realm.vm))
                                 : compile_indirect_eval(source, compiler_state_of(realm.vm));
  Closure* code =
      TRY(instantiate(realm, source, std::move(compilation), scope, site ? site->info()->referrer.get() : maker));
  if (!maker) cache.add(key, code->info());
  return call(realm, code, Value::undefined());
}

struct SharedNames : CustomCell {
  std::weak_ptr<syntax::AtomTable> table;
};

}  // namespace

CompilerState compiler_state_of(Vm& vm) { return {stack_limit_of(vm), &vm.state<SharedNames>().table}; }

static bool mentions_import(std::u16string_view text) {
  constexpr std::u16string_view word = u"import";
  if (text.size() < word.size()) return false;
  const char16_t* end = text.data() + text.size() - word.size() + 1;
  for (const char16_t* cursor = text.data();; cursor++) {
    cursor = find_pair(cursor, end, word.front(), word.back(), word.size() - 1);
    if (cursor == end) return false;
    if (std::u16string_view(cursor, word.size()) == word) return true;
  }
}

FunctionInfo* maker_for_imports(Vm& vm, std::u16string_view text) {
  if (!vm.tiers || !mentions_import(text)) return nullptr;
  std::vector<StackFrame> top = vm.tiers->capture_stack(1);
  return top.empty() ? nullptr : top[0].function;
}

Completion<> require_memory_to_parse(Realm& realm, size_t characters) {
  constexpr size_t tree_bytes_per_character = 16;
  if (characters > String::max_length) return throw_range_error(realm, "Invalid string length");
  return require_memory(realm.vm, characters * tree_bytes_per_character);
}

Thrown throw_syntax_error_at(Realm& realm, std::shared_ptr<const Source> source, SyntaxError error) {
  if (error.is_stack_overflow) return throw_stack_overflow(realm);
  Thrown thrown = throw_syntax_error(realm, error.message);
  locate_pending_error(realm, std::move(source), error.position);
  return thrown;
}

void locate_pending_error(Realm& realm, std::shared_ptr<const Source> source, SourceOffset position) {
  Value thrown = realm.vm.take_exception();
  if (thrown.is(CellKind::Error) && !location_of_syntax_error(realm.vm, thrown)) {
    auto* location = realm.heap.make<SyntaxErrorLocation>(std::move(source), SyntaxError{.position = position});
    thrown.as_object()->put_own(private_slot(realm.vm, location_slot), location, private_slot_attributes);
  }
  static_cast<void>(realm.vm.throw_value(thrown));
}

const SyntaxErrorLocation* location_of_syntax_error(Vm& vm, Value thrown) {
  if (!thrown.is(CellKind::Error)) return nullptr;
  return thrown.as_object()->find_own(private_slot(vm, location_slot)).value.try_as<SyntaxErrorLocation>();
}

Completion<Closure*> instantiate(Realm& realm, std::shared_ptr<const Source> source, Compilation compilation,
                                 Scope* scope, Cell* referrer) {
  if (compilation.error) return throw_syntax_error_at(realm, std::move(source), std::move(*compilation.error));
  return Closure::create(
      create_function_info(realm, std::move(compilation.outline), std::move(compilation.code), referrer), scope);
}

Completion<Value> run_script(Realm& realm, std::shared_ptr<const Source> source) {
  Compilation compilation =
      while_parsing(realm.vm, [&] { return compile_script(source, compiler_state_of(realm.vm)); });
  Closure* script = TRY(instantiate(realm, source, std::move(compilation), realm.vm.empty_scope));
  return call(realm, script, Value::undefined());
}

Completion<Closure*> create_function_from_body(Realm& realm, std::shared_ptr<const Source> source,
                                               std::span<const std::u16string_view> parameters) {
  ActivityScope activity(realm.vm, Activity::Parsing);
  return instantiate(realm, source, compile_function_body(source, parameters, compiler_state_of(realm.vm)),
                     realm.vm.empty_scope);
}

Completion<Value> indirect_eval(Realm& realm, Value text) { return evaluate(realm, nullptr, text); }
Completion<Value> direct_eval(Realm& realm, Closure& site, Value text) { return evaluate(realm, &site, text); }

}  // namespace hunch
