// runtime/builtins/iterator_helpers.cpp: the methods of Iterator.prototype, in JavaScript so that callbacks inline.
// A lazy one makes an %IteratorHelper from two closures: `step` gives the next value or %end, and `close` ends early.
// https://tc39.es/ecma262/#sec-%iterator.prototype%-object
#include "runtime/builtins/define.h"
#include "runtime/builtins/set_up.h"

namespace hunch {
namespace {

// A helper's state is 0 before its first step, 1 between steps, 2 while it runs and 3 once it is done.
constexpr std::string_view helper_source = R"js(function (step, close) {
  %DefinePrivate(this.#state, 0);
  %DefinePrivate(this.#step, step);
  %DefinePrivate(this.#close, close);
})js";

constexpr std::string_view next_source = R"js(function () {
  const state = this.#state;
  if (state === 2) %ThrowTypeError("Generator is already running");
  let value = %end;
  if (state !== 3) {
    this.#state = 2;
    try {
      value = %Call(this.#step, undefined);
    } finally {
      this.#state = value === %end ? 3 : 1;
    }
  }
  const done = value === %end;
  return {value: done ? undefined : value, done};
})js";

constexpr std::string_view return_source = R"js(function () {
  const state = this.#state;
  if (state === 2) %ThrowTypeError("Generator is already running");
  if (state !== 3) {
    this.#state = state === 0 ? 3 : 2;
    try {
      %Call(this.#close, undefined);
    } finally {
      this.#state = 3;
    }
  }
  return {value: undefined, done: true};
})js";

// Whatever `statements` throw closes the iterator first.
#define HUNCH_GUARDED(statements) "try {" statements "} catch (error) { %CloseAndThrow(iterator, error); }"

#define HUNCH_BEGIN(parameters, checks)                                                                          \
  "function (" parameters                                                                                        \
  ") {"                                                                                                          \
  "  const iterator = this;"                                                                                     \
  "  if (!%IsObject(iterator)) %ThrowTypeError('An iterator helper was called on a non-object');" HUNCH_GUARDED( \
      checks) "const next = iterator.next;"
#define HUNCH_CHECK_CALLBACK "if (!%IsCallable(callback)) %ThrowNotCallable(callback);"
#define HUNCH_BEGIN_WITH_CALLBACK HUNCH_BEGIN("callback", HUNCH_CHECK_CALLBACK) "let index = 0;"
#define HUNCH_EACH_VALUE "for (let value; (value = %Step(iterator, next)) !== %end;)"
#define HUNCH_LAZY(step) "return new %IteratorHelper(() => {" step "}, () => %Close(iterator)); }"

constexpr std::string_view to_limit_source = R"js(function (limit) {
  const number = +limit;
  if (!(number > -1) || (number > 2 ** 53 - 1 && number !== 1 / 0)) %ThrowRangeError(`${number} is not a valid count`);
  return %ToIntegerOrInfinity(number);
})js";

constexpr std::string_view check_size_source = R"js(function (size) {
  if (typeof size !== "number" || size % 1 !== 0) %ThrowTypeError("The size must be an integer");
  if (size < 1 || size > 2 ** 32 - 1) %ThrowRangeError(`${size} is not a valid size`);
})js";

// clang-format off
constexpr std::string_view map_source = HUNCH_BEGIN_WITH_CALLBACK HUNCH_LAZY(
    "const value = %Step(iterator, next);"
    "if (value === %end) return value;"
    HUNCH_GUARDED("return callback(value, index++);"));

constexpr std::string_view filter_source = HUNCH_BEGIN_WITH_CALLBACK HUNCH_LAZY(
    HUNCH_EACH_VALUE HUNCH_GUARDED("if (callback(value, index++)) return value;")
    "return %end;");

constexpr std::string_view take_source = HUNCH_BEGIN("count", "count = %ToLimit(count);") HUNCH_LAZY(
    "if (count-- > 0) return %Step(iterator, next);"
    "%Close(iterator);"
    "return %end;");

constexpr std::string_view drop_source = HUNCH_BEGIN("count", "count = %ToLimit(count);") HUNCH_LAZY(
    "for (; count > 0; count--) if (%Skip(iterator, next)) return %end;"
    "return %Step(iterator, next);");

constexpr std::string_view flat_map_source = HUNCH_BEGIN_WITH_CALLBACK R"js(
  let inner, innerNext;
  const step = () => {
    for (;;) {
      const value = inner === undefined ? %Step(iterator, next) : undefined;
      if (value === %end) return value;
      try {
        if (inner === undefined) {
          inner = %GetFlattenable(callback(value, index++), false);
          innerNext = inner.next;
        }
        const item = %Step(inner, innerNext);
        if (item !== %end) return item;
        inner = undefined;
      } catch (error) {
        %CloseAndThrow(iterator, error);
      }
    }
  };
  return new %IteratorHelper(step, () => %CloseAll([iterator, inner], %end));
})js";

constexpr std::string_view chunks_source = HUNCH_BEGIN("size", "%CheckSize(size);") R"js(
  let isExhausted = false;
  const step = () => {
    const chunk = [];
    while (!isExhausted && chunk.length < size) {
      const value = %Step(iterator, next);
      if (value === %end) isExhausted = true;
      else %DefineKeyed(chunk, chunk.length, value);
    }
    return chunk.length > 0 ? chunk : %end;
  };
  return new %IteratorHelper(step, () => isExhausted || %Close(iterator));
})js";

constexpr std::string_view windows_source = HUNCH_BEGIN("size, undersized", R"js(
  %CheckSize(size);
  if (undersized !== undefined && undersized !== "only-full" && undersized !== "allow-partial") {
    %ThrowTypeError('undersized must be "only-full" or "allow-partial"');
  })js") R"js(
  const ring = [];
  let count = 0, isExhausted = false;
  const step = () => {
    if (isExhausted) return %end;
    do {
      const value = %Step(iterator, next);
      if (value === %end) {
        isExhausted = true;
        return undersized === "allow-partial" && count > 0 && count < size ? ring : %end;
      }
      %DefineKeyed(ring, count++ % size, value);
    } while (count < size);
    const window = [];
    for (let i = 0; i < size; i++) %DefineKeyed(window, i, ring[(count + i) % size]);
    return window;
  };
  return new %IteratorHelper(step, () => isExhausted || %Close(iterator));
})js";

constexpr std::string_view reduce_source = HUNCH_BEGIN("callback, total", HUNCH_CHECK_CALLBACK)
    "let index = 0;"
    "if (arguments.length < 2) {"
    "  total = %Step(iterator, next);"
    "  if (total === %end) %ThrowTypeError('Reduce of a done iterator with no initial value');"
    "  index = 1;"
    "}"
    HUNCH_EACH_VALUE HUNCH_GUARDED("total = callback(total, value, index++);")
    "return total; }";

constexpr std::string_view to_array_source = HUNCH_BEGIN("", "")
    "const result = [];"
    HUNCH_EACH_VALUE "%DefineKeyed(result, result.length, value);"
    "return result; }";

constexpr std::string_view for_each_source = HUNCH_BEGIN_WITH_CALLBACK
    HUNCH_EACH_VALUE HUNCH_GUARDED("callback(value, index++);") "}";

#define HUNCH_SEARCH(goes_on, found, missing)                          \
  HUNCH_EACH_VALUE "{" HUNCH_GUARDED("if (" goes_on ") continue;")     \
  "  %Close(iterator);"                                                \
  "  return " found ";"                                                \
  "} return " missing "; }"

constexpr std::string_view some_source = HUNCH_BEGIN_WITH_CALLBACK
    HUNCH_SEARCH("!callback(value, index++)", "true", "false");
constexpr std::string_view every_source = HUNCH_BEGIN_WITH_CALLBACK
    HUNCH_SEARCH("callback(value, index++)", "false", "true");
constexpr std::string_view find_source = HUNCH_BEGIN_WITH_CALLBACK
    HUNCH_SEARCH("!callback(value, index++)", "value", "undefined");
constexpr std::string_view includes_source = HUNCH_BEGIN("wanted, skipped = 0", R"js(
  if (typeof skipped !== "number" || %ToIntegerOrInfinity(skipped) !== skipped) {
    %ThrowTypeError("The number of elements to skip must be an integer");
  }
  %ToLimit(skipped);)js")
    HUNCH_SEARCH("skipped-- > 0 || (value !== wanted && (value === value || wanted === wanted))", "true", "false");
// clang-format on

// Steps without reading the value. Says whether the iterator is done.
constexpr std::string_view skip_source = R"js(function (iterator, next) {
  const result = %Call(next, iterator);
  if (!%IsObject(result)) %ThrowNotAnObject(result);
  return !!result.done;
})js";

// Closes the iterators that are not undefined, last first. The first error wins; `failure` is one so far, or %end.
constexpr std::string_view close_all_source = R"js(function (iterators, failure) {
  for (let i = iterators.length - 1; i >= 0; i--) {
    try {
      if (iterators[i] !== undefined) %Close(iterators[i]);
    } catch (error) {
      if (failure === %end) failure = error;
    }
  }
  if (failure !== %end) throw failure;
})js";

}  // namespace

void set_up_iterator_helpers(Realm& realm) {
  Object* helpers = create_prototype(realm, Builtin::IteratorHelperPrototype, Builtin::IteratorPrototype);
  define_script_methods(realm, helpers, {{"next", 0, next_source}, {"return", 0, return_source}});
  define_to_string_tag(realm, helpers, "Iterator Helper");
  define_private_slots(realm, {"#state", "#step", "#close"});
  define_internal_constructor(realm, {"%IteratorHelper", 2, helper_source}, helpers);
  define_internal_scripts(realm, {{"%ToLimit", 1, to_limit_source},
                                  {"%CheckSize", 1, check_size_source},
                                  {"%Skip", 2, skip_source},
                                  {"%CloseAll", 2, close_all_source}});
  define_script_methods(realm, realm.builtin(Builtin::IteratorPrototype),
                        {{"chunks", 1, chunks_source},
                         {"drop", 1, drop_source},
                         {"every", 1, every_source},
                         {"filter", 1, filter_source},
                         {"find", 1, find_source},
                         {"flatMap", 1, flat_map_source},
                         {"forEach", 1, for_each_source},
                         {"includes", 1, includes_source},
                         {"map", 1, map_source},
                         {"reduce", 1, reduce_source},
                         {"some", 1, some_source},
                         {"take", 1, take_source},
                         {"toArray", 0, to_array_source},
                         {"windows", 1, windows_source}});
}

}  // namespace hunch
