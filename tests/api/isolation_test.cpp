// tests/api/isolation_test.cpp: a script cannot hang or exhaust its host, and engines leave nothing behind.
#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <future>
#include <hunch/hunch.hpp>
#include <thread>

#include "tests/emulation.h"

namespace {

using namespace std::chrono_literals;
using Reason = hunch::Terminated::Reason;

std::optional<Reason> ending_of(hunch::Engine& engine, const std::string& source) {
  try {
    engine.evaluate(source);
    engine.run_jobs();
    return std::nullopt;
  } catch (const hunch::Terminated& stop) {
    return stop.reason();
  }
}

std::string guarded(const std::string& work) {
  return "var escaped = false; try { " + work + " } catch { escaped = true } finally { if (!jobs) escaped = true }";
}

void expect_usable(hunch::Engine& engine) {
  EXPECT_EQ(engine.await(engine.evaluate("(async () => [1, 2].map((x) => x * 2).join())()")).to_string(), "2,4");
}

size_t resident_bytes() {
  size_t total = 0;
  size_t resident = 0;
  std::ifstream("/proc/self/statm") >> total >> resident;
  return resident * getpagesize();
}

size_t thread_count() { return std::ranges::distance(std::filesystem::directory_iterator("/proc/self/task")); }

constexpr const char* gets_hot = R"(
    function sum(n) { let total = 0; for (let i = 0; i < n; i++) total += {x: i}.x % 7; return total; }
    sum(70000))";

TEST(Limits, AnInterruptStopsAnyWork) {
  for (std::string work :
       {"for (;;);", "for (let i = 0;; i = i + 1 | 0) Math.sqrt(i)", "(function f() { try { f() } finally { f() } })()",
        "/(a+)+b/.test('a'.repeat(99))", "Array.prototype.indexOf.call({length: 2 ** 53 - 1}, 1)",
        "Array(2 ** 32 - 1).includes(1) + Array.prototype.lastIndexOf.call({length: 2 ** 52}, 1)",
        "Math.max(...(function* () { for (;;) for (let i = 0; i < 1e15; i++); })())",
        "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)", "host(() => { for (;;); })",
        "jobs = true; (function again() { Promise.resolve().then(again) })()"}) {
    hunch::Engine engine;
    engine.evaluate("var jobs = false");
    engine.global().set("host", [](const hunch::Value& action) {
      try {
        action.call();
      } catch (const hunch::Terminated&) {
        // Not even the host can keep the script going.
      }
    });
    std::jthread interrupter([&](const std::stop_token& stop) {
      for (; !stop.stop_requested(); engine.interrupt()) std::this_thread::sleep_for(30ms);
    });
    EXPECT_EQ(ending_of(engine, guarded(work)), Reason::Interrupt) << work;
    interrupter = {};
    EXPECT_FALSE(engine.evaluate("escaped").as<bool>()) << work;
    expect_usable(engine);
  }
}

// Most of the time goes to collections, so that is where the interrupts fall.
TEST(Limits, AnInterruptedCollectionLosesNothing) {
  hunch::Engine engine;
  engine.evaluate(R"(
      const tree = (depth) => depth ? [tree(depth - 1), tree(depth - 1)] : {leaf: 1};
      const count = (node) => node.leaf ?? count(node[0]) + count(node[1]);
      const trees = Array.from({length: 64}, () => tree(12)), twins = new WeakMap;
      for (const each of trees) twins.set(each, tree(4));
      function churn() {
        for (let i = 0;; i++) { const made = tree(12); twins.set(made, tree(4)); trees[i % 64] = made; }
      })");
  for (int round = 0; round < 12; round++) {
    std::jthread interrupter([&](const std::stop_token& stop) {
      for (; !stop.stop_requested(); engine.interrupt()) std::this_thread::sleep_for(40ms + round * 3ms);
    });
    EXPECT_EQ(ending_of(engine, "churn()"), Reason::Interrupt);
  }
  EXPECT_EQ(engine.evaluate("trees.reduce((sum, each) => sum + count(each) + count(twins.get(each)), 0)").as<int>(),
            64 * (4096 + 16));
}

TEST(Limits, AnInterruptBetweenCallsIsForgotten) {
  hunch::Engine engine;
  engine.interrupt();
  EXPECT_EQ(ending_of(engine, "for (let i = 0; i < 1e5; i++);"), std::nullopt);
}

TEST(Limits, EachCallHasItsOwnTime) {
  hunch::Engine engine({.timeout = 200ms});
  EXPECT_EQ(ending_of(engine, "for (;;);"), Reason::Timeout);
  EXPECT_EQ(ending_of(engine, "throw {get message() { for (;;); }}"), Reason::Timeout);
  expect_usable(engine);
}

TEST(Limits, RunningOutOfHeapEndsOnlyTheScript) {
  hunch::Engine engine({.max_heap = 16 << 20});
  engine.evaluate("var jobs = false");
  for (std::string work :
       {"for (let list;;) if ((list = {list}).list === globalThis) break", "for (const all = [];;) all.push(1.5)",
        "for (const all = [];;) all.push(new Uint8Array(1e6))", "new ArrayBuffer(1e9)",
        "for (let map = new Map, i = 0;; i++) map.set(i, i)", "'x'.repeat(1e8).indexOf('y')",
        "for (let n = 3n;;) n *= n", "Array(1e8).fill(0)", "for (let all = {}, i = 0;; i++) all['key' + i] = i",
        "for (let all = [], i = 0;; i++) all.push(Function('return ' + i + '/*'.padEnd(9e4) + '*/'))"}) {
    EXPECT_EQ(ending_of(engine, guarded(work)), Reason::HeapLimit) << work;
    EXPECT_FALSE(engine.evaluate("escaped").as<bool>()) << work;
    expect_usable(engine);
  }
  EXPECT_EQ(ending_of(engine, "var kept = []; for (;;) kept.push({})"), Reason::HeapLimit);
  engine.evaluate("kept = null");
  engine.collect_garbage();
  expect_usable(engine);
}

TEST(Limits, AFullEngineHardlyGrowsWithEachCall) {
  hunch::Engine engine({.max_heap = 8 << 20});
  for (int i = 0; i < 10; i++) EXPECT_EQ(ending_of(engine, "for (var list;;) list = {list}"), Reason::HeapLimit);
  EXPECT_LT(engine.heap_size(), 12 << 20);
}

TEST(Limits, TextsFromTheHostCannotPassTheHeapLimit) {
  hunch::Engine engine({.max_heap = 8 << 20});
  hunch::Value keep = engine.evaluate("var kept = []; (text) => { kept.push(text) }");
  const std::string text(100'000, 'x');
  int refusals = 0;
  for (int i = 0; i < 200; i++) {
    try {
      keep.call(text);
    } catch (const hunch::Terminated& stop) {
      refusals += stop.reason() == Reason::HeapLimit;
    }
  }
  EXPECT_GT(refusals, 100);
  EXPECT_LT(engine.heap_size(), 9 << 20);
  engine.evaluate("kept = []");
  EXPECT_NO_THROW(keep.call(text));
}

TEST(Limits, CallsTooShortToPollStillMeetTheHeapLimit) {
  hunch::Engine engine({.max_heap = 8 << 20});
  hunch::Value keep = engine.evaluate("var list; (text) => { list = {list, text} }");
  auto fill = [&] {
    for (int i = 0; i < 100'000; i++) keep.call(std::string(200, 'x'));
  };
  EXPECT_THROW(fill(), hunch::Terminated);
  EXPECT_LT(engine.heap_size(), 10 << 20);
}

TEST(Limits, SharedBuffersAreReleasedWithoutOtherAllocation) {
  constexpr size_t size = 4 << 20;
  // The script lets go of each at once, or only after it has become old.
  for (int kept : {0, 8}) {
    hunch::Engine engine;
    engine.global().set("kept", kept);
    hunch::Value use = engine.evaluate("const last = []; (view) => { if (last.push(view) > kept) last.shift() }");
    auto count = std::make_shared<int>();
    std::vector<uint8_t> bytes(size);
    long most_owners = 0;
    for (int i = 0; i < 500; i++) {
      use.call(engine.share(std::span(bytes), count));
      most_owners = std::max(most_owners, count.use_count());
    }
    EXPECT_LT(most_owners, 32) << kept;
  }
}

TEST(Limits, ASharedBufferMayBeLargerThanTheHeap) {
  hunch::Engine engine({.max_heap = 8 << 20});
  auto bytes = std::make_shared<std::vector<uint8_t>>(32 << 20, 7);
  hunch::Value sum = engine.evaluate("(first, second) => first.at(-1) + second[0]");
  EXPECT_EQ(sum.call(engine.share(std::span(*bytes), bytes), engine.share(std::span(*bytes), bytes)).as<int>(), 14);
}

TEST(Limits, AStoppedModuleCannotBeImported) {
  hunch::Engine engine({.timeout = 200ms});
  EXPECT_THROW(engine.evaluate_module("for (;;);", "endless"), hunch::Terminated);
  EXPECT_THROW(engine.evaluate_module("import 'endless'"), hunch::Error);
}

TEST(Threads, EnginesAreIndependent) {
  auto work = [](int seed) {
    hunch::Engine engine;
    engine.global().set("seed", seed);
    engine.evaluate(gets_hot);
    return engine.evaluate("Object.prototype.mark = seed; for (let i = 0; i < 30; i++) sum(70000); sum(7) + [].mark")
        .as<int>();
  };
  std::future<int> first = std::async(std::launch::async, work, 100);
  std::future<int> second = std::async(std::launch::async, work, 200);
  EXPECT_EQ(first.get(), 121);
  EXPECT_EQ(second.get(), 221);
}

TEST(Threads, AnEngineCanMoveToAnotherThread) {
  hunch::Engine engine;
  const char* work =
      "for (let i = 0; i < 3e5; i++) last = [i]; try { (function f() { [0].map(f) })() } catch (e) { e.name }";
  std::jthread([&] { EXPECT_EQ(engine.evaluate(work).to_string(), "RangeError"); }).join();
  EXPECT_EQ(engine.evaluate(work).to_string(), "RangeError");
}

// Each engine is destroyed just after its loop became hot, so often in the middle of a compilation.
TEST(Lifetime, DestroyedEnginesLeaveNothing) {
  const char* wanted = std::getenv("HUNCH_TEST_ENGINES");
  auto token = std::make_shared<int>();
  auto cycle = [&](int count) {
    for (int i = 0; i < count; i++) {
      hunch::Engine engine({.timeout = 1h});
      engine.global().set("hold", [token, self = engine.global()] {});
      engine.evaluate(gets_hot);
    }
  };
  cycle(30);
  size_t threads = thread_count();
  size_t bytes = resident_bytes();
  cycle(wanted ? std::atoi(wanted) : 200);
  EXPECT_EQ(token.use_count(), 1);
  EXPECT_LE(thread_count(), threads);  // One may have been on its way out when they were first counted.
  // A sanitizer keeps freed memory in quarantine, and looks for leaks itself. QEMU keeps some for each thread there has
  // been.
  if (!__has_feature(address_sanitizer) && !__has_feature(thread_sanitizer) && !is_emulated())
    EXPECT_LT(resident_bytes(), bytes + (8 << 20));
}

}  // namespace
