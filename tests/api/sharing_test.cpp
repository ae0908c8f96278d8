// tests/api/sharing_test.cpp: engines share threads and scripts, and nothing that could change each other's answers.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/wait.h>

#include <fstream>
#include <future>
#include <hunch/hunch.hpp>
#include <latch>
#include <list>
#include <thread>

#include "tests/emulation.h"

namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using testing::ThrowsMessage;

size_t thread_count() { return std::ranges::distance(std::filesystem::directory_iterator("/proc/self/task")); }

constexpr const char* rules = R"(
    class Order { static #made = 0; id = ++Order.#made; constructor(n) { this.n = n; } }
    class Gift extends Order {}
    function* numbers(n) { for (let i = 0; i < n; i++) yield new Gift(i); }
    function price(n, factor) {
      let total = 0;
      for (const order of numbers(n)) total += order.n % 7 * factor + /7$/.test(order.n);
      return ((local) => eval("local + total"))(0);
    }
    (() => 42)())";

double price(hunch::Engine& engine, double factor) {
  return engine.global().call_method("price", 70'000, factor).as<double>();
}
constexpr double expected_price(double factor) { return 210'000 * factor + 7000; }

TEST(Script, RunsInManyEnginesAtOnce) {
  const hunch::Script script(rules, "rules.js");
  auto work = [&](double factor) {
    for (int round = 0; round < 3; round++) {
      hunch::Engine engine({.timeout = 1h});
      EXPECT_EQ(engine.evaluate(script).as<int>(), 42);
      EXPECT_EQ(price(engine, factor), expected_price(factor));
      EXPECT_EQ(engine.evaluate("new Order(0).id").as<int>(), 70'001);
    }
  };
  std::jthread threads[] = {std::jthread(work, 1), std::jthread(work, 0.5), std::jthread(work, 3)};
}

TEST(Script, SaysWhereItsErrorsAre) {
  try {
    hunch::Script script(
        "\xEF\xBB\xBF"
        "function f() {\r\n  return )\r\n}",
        "bad.js");
    FAIL();
  } catch (const hunch::Error& error) {
    EXPECT_EQ(error.name(), "SyntaxError");
    EXPECT_EQ(error.stack().at(0).line, 2);
  }
  EXPECT_THROW(hunch::Script(std::string(1'000'000, '(')), hunch::Error);
  try {
    hunch::Engine().evaluate(hunch::Script("function f() {\n  null.x }\nf()", "throws.js"));
    FAIL();
  } catch (const hunch::Error& error) {
    EXPECT_EQ(error.stack().at(0).file, "throws.js");
    EXPECT_EQ(error.stack().at(0).line, 2);
  }
}

size_t threads_for_warm_engines(int count) {
  size_t before = thread_count();
  std::list<hunch::Engine> engines;
  for (int i = 0; i < count; i++) {
    hunch::Engine& engine = engines.emplace_back(hunch::Options{.deterministic = true, .timeout = 1h});
    bool is_compiled = false;
    engine.on_event([&](const hunch::Event& event) { is_compiled |= event.kind == hunch::Event::Kind::Compile; });
    engine.evaluate("var last; for (let i = 0; i < 1e6; i++) last = {i};");
    engine.on_event(nullptr);
    EXPECT_TRUE(is_compiled);
  }
  return thread_count() - before;
}

TEST(Workers, ServeAllEngines) { EXPECT_LE(threads_for_warm_engines(12), 9); }

TEST(Workers, KeepToTheHostsCap) {
  hunch::set_max_threads(1);
  constexpr size_t for_timeouts = 1;
  EXPECT_LE(threads_for_warm_engines(3), 1 + for_timeouts + __has_feature(thread_sanitizer));
  hunch::set_max_threads(0);
}

TEST(Workers, AreMadeAgainAfterFork) {
  if (is_emulated()) GTEST_SKIP() << "QEMU 7.2 aborts if the child of a process with threads makes one";
  if (__has_feature(thread_sanitizer)) GTEST_SKIP() << "It allows no threads after fork.";
  auto stops_hot_loop = [](hunch::Engine& engine) {
    try {
      engine.evaluate("for (let i = 0; ; i++);");
    } catch (const hunch::Terminated&) {
      return true;
    }
    return false;
  };
  hunch::Engine parent({.timeout = 20ms});
  ASSERT_TRUE(stops_hot_loop(parent));
  pid_t child = fork();
  if (child == 0) {
    alarm(60);
    hunch::Engine engine({.jit = false, .timeout = 20ms});
    std::_Exit(stops_hot_loop(engine) ? 0 : 1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
}

TEST(Workers, EnginesAtTheirLimitsLeaveTheOthersAnswersAlone) {
  auto keep_failing = [](const std::stop_token& stop, const hunch::Options& options, const char* source) {
    do {
      hunch::Engine engine(options);
      std::jthread interrupter;
      engine.global().set("interruptSoon", [&] { interrupter = std::jthread([&] { engine.interrupt(); }); });
      EXPECT_THROW(engine.evaluate(source), hunch::Terminated);
    } while (!stop.stop_requested());
  };
  std::jthread troubles[] = {
      std::jthread(keep_failing, hunch::Options{.max_heap = 64 << 20}, "for (const a = []; ; ) a.push({a})"),
      std::jthread(keep_failing, hunch::Options{.timeout = 10ms}, "for (let i = 0; ; i++);"),
      std::jthread(keep_failing, hunch::Options{}, "for (let i = 0; ; i++) if (i === 2e5) interruptSoon();")};
  for (int round = 0; round < 4; round++) {
    hunch::Engine engine({.timeout = 1h});
    engine.evaluate(rules);
    engine.evaluate("var kept = Array.from({length: 1e5}, (_, i) => ({i}))");
    EXPECT_EQ(price(engine, round), expected_price(round));
    engine.collect_garbage();
    EXPECT_EQ(engine.evaluate("kept.reduce((sum, {i}) => sum + i, 0)").as<int64_t>(), 4'999'950'000);
  }
}

TEST(Memory, ACollectionGivesItBack) {
  if (__has_feature(address_sanitizer) || __has_feature(thread_sanitizer)) GTEST_SKIP() << "It has memory of its own.";
  auto resident_megabytes = [] {
    size_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    return pages * getpagesize() >> 20;
  };
  hunch::Engine engine({.jit = false});
  size_t before = resident_megabytes();
  const char* fill = "var all = Array.from({length: 1e6}, (_, i) => ({i, text: 'n' + i})); all[999999].text";
  std::jthread([&] { engine.evaluate(fill); }).join();
  EXPECT_GT(resident_megabytes(), before + 50);
  std::jthread([&] { engine.evaluate("all = null; (function wipe(n, a, b, c) { if (n) wipe(n - 1) })(50)"); }).join();
  engine.collect_garbage();
  EXPECT_LT(resident_megabytes(), before + 8);
  EXPECT_EQ(engine.evaluate(fill).to_string(), "n999999");
}

TEST(Misuse, DestroyingAnEngineInsideItsCallback) {
  for (const char* source : {"try { quit('now') } finally { ran() }", "[0].map(() => nested(() => quit('now')))",
                             "for (let i = 0; ; i++) quitAt(i)", "sum({get a() { return quit('').length }, b: 1})"}) {
    auto engine = std::make_unique<hunch::Engine>(hunch::Options{.deterministic = true});
    bool has_run_on = false;
    hunch::Value global = engine->global();
    global.set("ran", [&] { has_run_on = true; });
    global.set("nested", [](const hunch::Value& function) { return function.call(); });
    global.set("sum", [](const std::map<std::string, int>& all) { return all.size(); });
    global.set("quit", [&](std::string text) {
      engine.reset();
      return text;
    });
    global.set("quitAt", [&](int i) {
      if (i == 100'000) engine.reset();
      return i;
    });
    EXPECT_THAT([&] { engine->evaluate(source); }, ThrowsMessage<std::logic_error>(HasSubstr("destroyed while")));
    EXPECT_FALSE(has_run_on);
    EXPECT_THROW(global.get("ran"), std::logic_error);
  }
}

TEST(Misuse, EnteringFromTwoThreadsAtOnce) {
  hunch::Engine engine;
  engine.global().set("meanwhile", [&] {
    std::jthread([&] {
      EXPECT_THAT([&] { engine.evaluate("1"); }, ThrowsMessage<std::logic_error>(HasSubstr("another thread")));
      EXPECT_THROW(engine.heap_size(), std::logic_error);
    }).join();
  });
  EXPECT_EQ(engine.evaluate("meanwhile(); 2").as<int>(), 2);
}

TEST(Misuse, DestroyingAnEngineThatAnotherThreadRuns) {
  auto engine = std::make_unique<hunch::Engine>();
  std::latch is_running(1);
  engine->global().set("started", [&] { is_running.count_down(); });
  hunch::Value loop = engine->evaluate("() => { started(); for (;;); }");
  std::future<void> call = std::async(std::launch::async, [&] { loop.call(); });
  is_running.wait();
  engine.reset();
  EXPECT_THROW(call.get(), std::logic_error);
}

}  // namespace
