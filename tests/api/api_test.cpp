// tests/api/api_test.cpp: the public API, as a host uses it: values, functions, classes, modules, jobs and errors.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <hunch/hunch.hpp>

namespace {

using hunch::Value;
using testing::ElementsAre;
using testing::HasSubstr;

struct Counter {
  explicit Counter(int start) : count(start) {}
  int add(int amount) { return count += amount; }
  bool is_zero() const noexcept { return count == 0; }

  int count;
  const std::string unit = "clicks";
};

struct Celsius {
  double degrees;
};

}  // namespace

template <>
struct hunch::Converter<Celsius> {
  static Value to_value(Engine& engine, const Celsius& value) { return engine.make_value(value.degrees); }
  static Celsius from_value(const Value& value) { return {value.as<double>()}; }
};

namespace {

template <class Action>
hunch::Error error_of(Action action) {
  try {
    action();
  } catch (const hunch::Error& error) {
    return error;
  }
  return {"", "nothing was thrown"};
}

class Api : public testing::Test {
 protected:
  std::string text(std::string_view source) { return engine.evaluate(source).to_string(); }
  std::string failure(std::string_view source) {
    return error_of([&] { engine.evaluate(source); }).what();
  }
  template <class T>
  T round_trip(const T& value) {
    return engine.evaluate("(x) => x").call(value).template as<T>();
  }
  void bind_counter() {
    engine.bind_class<Counter>("Counter")
        .constructor<int>()
        .method("add", &Counter::add)
        .method("isZero", &Counter::is_zero)
        .method("take", [](Counter& self, Counter& other) { self.count += std::exchange(other.count, 0); })
        .property("count", &Counter::count)
        .property("unit", &Counter::unit)
        .property("twice", [](const Counter& self) { return 2 * self.count; });
  }

  hunch::Engine engine;
};

TEST_F(Api, ScriptsShareOneScopeThatHasNoHost) {
  engine.evaluate("\xEF\xBB\xBF#!/bin/hunch\r\nlet café = 20;");
  EXPECT_EQ(engine.evaluate("café + 1").as<int>(), 21);
  EXPECT_EQ(text("[typeof require, typeof process, typeof print, typeof setTimeout] + ''"),
            "undefined,undefined,undefined,undefined");
  EXPECT_THAT(error_of([&] { engine.await(engine.evaluate("import('node:fs')")); }).what(), HasSubstr("node:fs"));
}

TEST_F(Api, ValuesSurviveTheRoundTrip) {
  enum class Colour : uint8_t { Red, Green };
  using Table = std::map<std::string, std::vector<std::optional<int>>>;
  EXPECT_EQ(round_trip(std::string("é\0😀", 7)), std::string("é\0😀", 7));
  EXPECT_EQ(round_trip(INT64_MIN), INT64_MIN);
  EXPECT_EQ(round_trip(UINT64_MAX), UINT64_MAX);
  EXPECT_EQ(round_trip(0.1), 0.1);
  EXPECT_EQ(round_trip(true), true);
  EXPECT_EQ(round_trip(Colour::Green), Colour::Green);
  EXPECT_EQ(round_trip(Celsius{21.5}).degrees, 21.5);
  Table table{{"__proto__", {1, std::nullopt}}, {"7", {}}};
  EXPECT_EQ(round_trip(table), table);
  EXPECT_EQ(engine.make_value(int64_t{1} << 53).type(), Value::Type::BigInt);
  EXPECT_EQ(engine.make_value(std::bit_cast<double>(UINT64_MAX)).to_string(), "NaN");
}

TEST_F(Api, NothingIsCoercedOrRounded) {
  EXPECT_STREQ(error_of([&] { engine.evaluate("'1'").as<int>(); }).what(), "TypeError: Expected a number, not \"1\"");
  EXPECT_EQ(error_of([&] { engine.evaluate("1").as<std::string>(); }).name(), "TypeError");
  EXPECT_EQ(error_of([&] { Value().as<bool>(); }).name(), "TypeError");
  for (const char* source : {"1.5", "256", "-1", "NaN", "2n ** 64n + 1n"})
    EXPECT_EQ(error_of([&] { engine.evaluate(source).as<uint8_t>(); }).name(), "RangeError") << source;
  EXPECT_EQ(error_of([&] { engine.evaluate("Array(2 ** 32 - 1)").as<std::vector<Value>>(); }).name(), "RangeError");
}

TEST(ApiCopies, AreNoLargerThanTheHeapLimit) {
  hunch::Engine engine({.max_heap = 16 << 20});
  Value texts = engine.evaluate("(count) => Array(count).fill('x'.repeat(1e6))");
  for (int i = 0; i < 3; i++) EXPECT_EQ(texts.call(10).as<std::vector<std::string>>().size(), 10);
  EXPECT_EQ(error_of([&] { texts.call(20).as<std::vector<std::string>>(); }).name(), "RangeError");
  Value square = engine.evaluate("Array(1e4).fill(Array(1e4).fill(1))");
  EXPECT_EQ(error_of([&] { square.as<std::vector<std::vector<double>>>(); }).name(), "RangeError");
}

TEST_F(Api, ObjectsAreReadWrittenAndCalled) {
  Value list = engine.global().get("Array").construct(3, 1, 2);
  list.set(3, "x");
  EXPECT_EQ(list.call_method("sort").call_method("join", "-").as<std::string>(), "1-2-3-x");
  EXPECT_EQ(list.get(0).as<int>(), 1);
  EXPECT_THAT(engine.evaluate("({b: 1, 0: 2})").keys(), ElementsAre("0", "b"));
  EXPECT_EQ(error_of([&] { engine.evaluate("Object.freeze({})").set("a", 1); }).name(), "TypeError");
  EXPECT_EQ(error_of([&] { list.call(); }).name(), "TypeError");
}

TEST_F(Api, LambdasBecomeFunctions) {
  Value global = engine.global();
  global.set("repeat", [](std::string_view part, std::optional<int> times) {
    return std::vector<std::string>(times.value_or(1), std::string(part));
  });
  global.set("count", [](std::span<const Value> values) { return values.size(); });
  global.set("next", [owned = std::make_unique<int>(0)]() mutable { return ++*owned; });
  global.set("twice", [](const std::function<int(int)>& step) { return step(step(1)); });
  global.set("negate", +[](double x) { return -x; });
  EXPECT_EQ(text("[repeat('a', 2), repeat('b'), repeat.length, count(1, 2, 3), next(), next(), negate(1)].join(' ')"),
            "a,a b 2 3 1 2 -1");
  EXPECT_EQ(text("twice((x) => twice((y) => x + y))"), "7");
  EXPECT_EQ(failure("repeat()"), "TypeError: Expected a string, not undefined");
}

TEST_F(Api, ExceptionsCrossInBothDirections) {
  engine.global().set("fail", [](int how) {
    if (how == 0) throw std::runtime_error("disk on fire");
    if (how == 1) throw hunch::Error("RangeError", "too far");
    throw how;
  });
  engine.global().set("pass", [](const Value& action) { action.call(); });
  EXPECT_EQ(text("try { fail(0) } catch (e) { e instanceof Error && e.message }"), "disk on fire");
  EXPECT_EQ(text("try { fail(1) } catch (e) { e instanceof RangeError && e.message }"), "too far");
  EXPECT_THAT(failure("fail(2)"), HasSubstr("unknown exception"));
  EXPECT_EQ(text("const mine = {}; try { pass(() => { throw mine }) } catch (e) { e === mine }"), "true");
  EXPECT_EQ(text("try { (function deep() { pass(deep) })() } catch (e) { e.name }"), "RangeError");
}

TEST_F(Api, AnErrorHasAStructuredStack) {
  hunch::Error error = error_of([&] { engine.evaluate("function f(o) {\n  return o.x;\n}\nf(null);", "a.js"); });
  EXPECT_EQ(error.name(), "TypeError");
  ASSERT_EQ(error.stack().size(), 2);
  EXPECT_THAT(error.stack()[0], testing::FieldsAre("f", "a.js", 2, 12));
  EXPECT_THAT(error.stack()[1], testing::FieldsAre("", "a.js", 4, 1));

  error = error_of([&] { engine.evaluate("1;\n  )", "b.js"); });
  EXPECT_EQ(error.name(), "SyntaxError");
  EXPECT_THAT(error.stack().at(0), testing::FieldsAre("", "b.js", 2, 3));

  EXPECT_EQ(error_of([&] { engine.evaluate("throw {code: 7}"); }).value().get("code").as<int>(), 7);
  EXPECT_EQ(failure("throw 'plain'"), "plain");
  EXPECT_EQ(failure("throw {get message() { throw 1 }}"), "#<Object>");
}

TEST_F(Api, ClassesAreBound) {
  bind_counter();
  EXPECT_EQ(text("const a = new Counter(1), b = new Counter(5); a.add(2); a.count++; a.take(b); a.unit = '';"
                 "[a.count, a.twice, a.unit, b.isZero(), a instanceof Counter].join()"),
            "9,18,clicks,true,true");
  EXPECT_EQ(text("new (class extends Counter { bump() { return this.add(1) } })(1).bump()"), "2");
  EXPECT_EQ(failure("Counter.prototype.add.call({}, 1)"), "TypeError: Expected an instance of Counter, not #<Object>");
  EXPECT_THAT(failure("Counter(1)"), HasSubstr("new"));

  auto shared = std::make_shared<Counter>(0);
  engine.evaluate("(counter) => counter.add(4)").call(shared);
  EXPECT_EQ(shared->count, 4);
  EXPECT_THROW(engine.make_value(std::make_shared<std::pair<int, int>>()), std::logic_error);
}

TEST_F(Api, TheHostsObjectsDieWithTheirWrappers) {
  bind_counter();
  auto counter = std::make_shared<Counter>(0);
  for (int i = 0; i < 1000; i++) engine.make_value(counter);
  engine.collect_garbage();
  EXPECT_LT(counter.use_count(), 100);  // A stale word on the stack may keep a few.
}

TEST_F(Api, BuffersAreSharedWithoutCopying) {
  auto numbers = std::make_shared<std::vector<float>>(3, 2.0F);
  engine.global().set("view", engine.share(std::span(*numbers), numbers));
  EXPECT_EQ(text("view[1] *= 4; view.constructor.name"), "Float32Array");
  EXPECT_THAT(*numbers, ElementsAre(2, 8, 2));
  EXPECT_EQ(engine.global().get("view").span<float>().data(), numbers->data());
  numbers.reset();
  engine.collect_garbage();
  EXPECT_EQ(text("view"), "2,8,2");

  engine.global().set("fill", [](std::span<int32_t> elements, const std::function<void()>& meddle) {
    meddle();
    std::ranges::fill(elements, 7);
  });
  EXPECT_EQ(text("const own = new Int32Array(5000); fill(own.subarray(1), () => {}); own.slice(0, 2)"), "0,7");
  EXPECT_THAT(failure("fill(own, () => own.buffer.transfer())"), HasSubstr("shared with the host"));
  EXPECT_THAT(failure("fill(new Uint8Array(4))"), HasSubstr("Int32"));
  EXPECT_EQ(engine.evaluate("new DataView(new ArrayBuffer(9), 2)").span<std::byte>().size(), 7);
}

TEST_F(Api, HeldValuesSurviveCollections) {
  Value make = engine.evaluate("(i) => ({label: 'item ' + i})");
  std::vector<Value> held;
  for (int i = 0; i < 2000; i++) held.push_back(make.call(i));
  engine.evaluate("for (let i = 0; i < 1e6; i++) globalThis.last = {i}");
  engine.collect_garbage();
  for (int i = 0; i < 2000; i++) ASSERT_EQ(held[i].get("label").to_string(), "item " + std::to_string(i));
}

TEST_F(Api, MisusedValuesThrow) {
  Value orphan;
  {
    hunch::Engine other;
    orphan = other.make_object();
    EXPECT_THROW(engine.global().set("stray", orphan), std::logic_error);
  }
  EXPECT_THROW(orphan.get("x"), std::logic_error);
  EXPECT_THROW(orphan.type(), std::logic_error);
}

TEST_F(Api, ModulesComeFromTheLoader) {
  std::map<std::string, std::string> files{{"a", "globalThis.runs = (globalThis.runs ?? 0) + 1; export const a = 1"},
                                           {"b", "export {a as b} from 'a'"},
                                           {"data", "[3]"}};
  std::vector<std::string> requests;
  engine.set_module_loader([&](const std::string& specifier, const std::string& referrer) {
    requests.push_back(referrer + ">" + specifier);
    return std::optional<hunch::ModuleSource>({specifier, files.at(specifier)});
  });
  Value exports = engine.evaluate_module(R"(import {a} from 'a'; import data from 'data' with {type: 'json'};
      export default [a, (await import('b')).b, data, runs, import.meta.url].join())",
                                         "main");
  EXPECT_EQ(exports.get("default").to_string(), "1,1,3,1,main");
  EXPECT_THAT(requests, ElementsAre("main>a", "main>data", "main>b", "b>a"));
  EXPECT_THAT(error_of([&] { engine.evaluate_module("import 'none'"); }).what(), HasSubstr("map::at"));
  EXPECT_EQ(error_of([&] { engine.evaluate_module("await 0; null.x"); }).name(), "TypeError");
}

TEST_F(Api, JobsRunWhenTheHostSaysSo) {
  engine.evaluate("var done = false; Promise.resolve().then(() => done = true)");
  EXPECT_EQ(text("done"), "false");
  engine.run_jobs();
  EXPECT_EQ(text("done"), "true");

  Value later = engine.evaluate("Promise.withResolvers()");
  EXPECT_THAT(error_of([&] { engine.await(later.get("promise")); }).what(), HasSubstr("still pending"));
  later.call_method("resolve", 5);
  EXPECT_EQ(engine.await(later.get("promise")).as<int>(), 5);

  EXPECT_EQ(error_of([&] { engine.await(engine.evaluate("Promise.reject(Error('seen'))")); }).message(), "seen");
  engine.run_jobs();
  engine.evaluate("Promise.reject(Error('lost'))");
  EXPECT_EQ(error_of([&] { engine.run_jobs(); }).message(), "lost");
}

constexpr const char* changes_its_mind = R"(
    function area(shape) { return shape.width * 2; }
    for (let i = 0; i < 200000; i++) area({width: i});
    area({height: 1, width: 2});)";

TEST(ApiEvents, TellOfCachesCompilationsAndExits) {
  hunch::Engine engine({.deterministic = true});
  std::multimap<hunch::Event::Kind, hunch::Event> events;
  engine.on_event([&](const hunch::Event& event) {
    if (event.location.function == "area") events.emplace(event.kind, event);
  });
  engine.evaluate(changes_its_mind, "area.js");
  ASSERT_EQ(events.count(hunch::Event::Kind::Cache), 2);
  const hunch::Event& first = events.lower_bound(hunch::Event::Kind::Cache)->second;
  EXPECT_EQ(first.details.at("property"), "width");
  EXPECT_EQ(first.details.at("to"), "monomorphic");
  EXPECT_EQ(first.location.line, 2);
}

TEST(ApiEvents, AListenerThatThrowsStopsTheScript) {
  hunch::Engine engine;
  engine.on_event([&](const hunch::Event&) { engine.evaluate("1"); });
  EXPECT_THROW(engine.evaluate(changes_its_mind), std::logic_error);
  engine.on_event(nullptr);
  EXPECT_EQ(engine.evaluate("area({width: 2})").as<int>(), 4);
}

TEST_F(Api, JsonGoesInAndOut) {
  Value parsed = engine.parse_json("\xEF\xBB\xBF{\"é\": [1, null]}\r\n");
  EXPECT_EQ(parsed.to_json(), R"({"é":[1,null]})");
  EXPECT_EQ(parsed.get("é").to_json(1), "[\n 1,\n null\n]");
  EXPECT_EQ(error_of([&] { engine.parse_json("{"); }).name(), "SyntaxError");
  EXPECT_EQ(error_of([&] { engine.evaluate("() => {}").to_json(); }).name(), "TypeError");
}

TEST_F(Api, TheHostSettlesPromisesLater) {
  std::vector<hunch::Deferred> waiting;
  engine.global().set("ask", [&] { return waiting.emplace_back(engine); });
  text("var heard = []; for (let i = 0; i < 4; i++) ask().then((x) => heard.push(x), (e) => heard.push(`!${e}`))");
  engine.collect_garbage();
  waiting[3].resolve("first");
  waiting[3].resolve("ignored");
  waiting[0].reject(hunch::Error("RangeError", "far"));
  waiting[1].reject(engine.make_value(7));
  waiting[2].resolve();
  EXPECT_EQ(text("heard.length"), "0");
  engine.run_jobs();
  EXPECT_EQ(text("heard"), "first,!RangeError: far,!7,");
}

}  // namespace
