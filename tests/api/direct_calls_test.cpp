// tests/api/direct_calls_test.cpp: optimized code calls the host's functions and reads its members directly, with the
// same results as the interpreter.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <bit>
#include <hunch/hunch.hpp>
#include <random>

namespace {

struct Body {
  double push(double force, bool reverses) { return mass += reverses ? -force : force; }
  double mass = 1.5;
  float ratio = 0.25;
  int32_t count = 3;
  uint32_t mask = 0xFFFF'FFF0;
  int8_t level = -2;
  bool is_on = true;
  int64_t ticks = int64_t{1} << 60;
};

struct Label {
  char text[12] = {};
};
struct Crate : Label, Body {};
struct Cloud : virtual Body {};

class Host {
 public:
  explicit Host(bool has_jit) : engine({.jit = has_jit, .deterministic = true}) {
    engine.bind_class<Body>("Body")
        .constructor<>()
        .method("push", &Body::push)
        .property("mass", &Body::mass)
        .property("ratio", &Body::ratio)
        .property("count", &Body::count)
        .property("mask", &Body::mask)
        .property("level", &Body::level)
        .property("isOn", &Body::is_on)
        .property("ticks", &Body::ticks);
    engine.bind_class<Crate, Body>("Crate").constructor<>();
    engine.bind_class<Cloud, Body>("Cloud").constructor<>();
    hunch::Value global = engine.global();
    global.set("half", [](double x) { return x / 2; });
    global.set("narrow", [](uint8_t byte, float scale) { return byte * scale; });
    global.set("widen", [](int64_t n) { return n % 1024 * (int64_t{1} << 45); });
    global.set("both", [](bool left, const bool& right) { return left && right; });
    global.set("oddNaN", [] { return std::bit_cast<double>(~uint64_t{0}); });
    global.set("spoil", [](Body& body) { body.mass = std::bit_cast<double>(~uint64_t{0}); });
    global.set("checked", [](int n) { return n % 97 == 96 ? throw hunch::Error("RangeError", "unlucky") : n; });
    global.set("back", [this](int n) { engine.global().call_method("called", n); });
    engine.evaluate("function called() {}");
    engine.on_event([this](const hunch::Event& event) {
      if (event.kind == hunch::Event::Kind::Compile) compilations++;
      if (event.kind == hunch::Event::Kind::Deopt && event.location.function == "step") exits++;
    });
  }

  std::string run(const std::string& source) { return engine.evaluate(source).to_string(); }

  hunch::Engine engine;
  int compilations = 0;
  int exits = 0;
};

// `body` runs hot with ordinary operands, and then once with each pair of `odd` ones.
std::string program(const std::string& body, const std::string& objects, const std::string& odd, int rounds) {
  return fmt::format(R"({{
    const objects = [{}], odd = [{}], seen = [];
    const step = function step(o, x, i) {{ let r = 0; {}; return r; }};
    const attempt = (o, x, i) => {{ try {{ return step(o, x, i); }} catch (error) {{ return error.message; }} }};
    const show = (r) => Object.is(r, -0) ? "-0" : String(r);
    for (let i = 0; i < {}; i++) seen[i & 15] = attempt(objects[i % objects.length], i & 63, i);
    for (const x of odd) for (const o of [...objects, x]) seen.push(attempt(o, x, 1));
    seen.map(show).join(); }})",
                     objects, odd, body, rounds);
}

const std::string odd_values =
    "1.5, -0, NaN, 2 ** 31, -1, 256, 2 ** 63, 5n, true, '1', null, undefined, {}, new Crate, new Cloud, "
    "Object.create(new Body), Object.setPrototypeOf(new Map, Body.prototype), Reflect.construct(Crate, [], Body)";

const std::string statements[] = {
    "r += half(x)",
    "r += narrow(x, 0.1)",
    "r = widen(x)",
    "r += both(i > 5, x === true ? 1 : x < 9)",
    "r += o.push(x, i % 2 === 0)",
    "r += o.mass + o.ratio + o.count + o.mask + o.level + o.isOn",
    "o.mass = x; r += o.mass",
    "o.ratio = x / 3; r += o.ratio",
    "o.count = x; r += o.count",
    "o.isOn = x === 5n ? x : x > 7; r += o.isOn",
    "o.level = x; r += o.level",
    "r = o.ticks",
    "r = [oddNaN()][0]",
    "spoil(o); r = [o.mass][0]; o.mass = 2",
    "r += o.mass; o.push(1, false); r -= o.mass",
};

TEST(DirectCalls, GuardsThatHoldKeepTheCode) {
  Host optimizing(true);
  Host interpreting(false);
  for (const std::string& statement : statements) {
    std::string source = program(statement, "new Body, new Body", "", 8000);
    EXPECT_EQ(optimizing.run(source), interpreting.run(source)) << statement;
  }
  EXPECT_GE(optimizing.compilations, std::ssize(statements));
  EXPECT_EQ(optimizing.exits, 0);
}

TEST(DirectCalls, GuardsThatFailGiveTheGeneralAnswer) {
  Host optimizing(true);
  Host interpreting(false);
  for (const std::string& statement : statements) {
    std::string source = program(statement, "new Body", odd_values, 8000);
    EXPECT_EQ(optimizing.run(source), interpreting.run(source)) << statement;
  }
  EXPECT_GT(optimizing.exits, 0);
}

TEST(DirectCalls, AFunctionMayThrowOrChangeWhatTheCodeAssumed) {
  EXPECT_EQ(Host(true).run(R"(
      var rate = {get value() { return 1; }}, failures = 0, total = 0;
      called = (n) => { if (n === 150000) Object.defineProperty(rate, "value", {get: () => 2}); };
      for (let i = 0; i < 200000; i++) {
        try { checked(i); } catch (error) { failures += error instanceof RangeError; }
        back(i);
        total += rate.value;
      }
      [failures, total])"),
            "2061,250000");
}

TEST(DirectCalls, AMemberAndASharedArrayMayBeTheSameMemory) {
  Host host(true);
  auto body = std::make_shared<Body>();
  host.engine.global().set("body", body);
  host.engine.global().set("masses", host.engine.share(std::span(&body->mass, 1), body));
  EXPECT_EQ(
      host.run("for (let i = 0; i < 1e6; i++) { masses[0] = body.mass + 1; body.mass = masses[0] + 1; } body.mass"),
      "2000001.5");
}

// HUNCH_TEST_PROGRAMS asks for a longer search.
TEST(DirectCalls, GeneratedProgramsAgreeWithTheInterpreter) {
  const char* wanted = std::getenv("HUNCH_TEST_PROGRAMS");
  const std::string mixes[] = {"new Body", "new Crate", "new Body, new Crate", "new Cloud, new Body",
                               "new (class extends Crate { extra = 1 }), Object.freeze(new Crate)"};
  for (int seed = 0; seed < (wanted ? std::atoi(wanted) : 12); seed++) {
    std::mt19937 random(seed);
    auto pick = [&](const auto& choices) { return choices[random() % std::size(choices)]; };
    std::string body;
    for (int count = 0; count < 4; count++) {
      const std::string heads[] = {"", "if (i & 1)", "for (let k = 0; k < 3; k++)"};
      std::string head = pick(heads);
      body += head + " { r = Number(r); " + pick(statements) + " } ";
    }
    std::string source = program(body, pick(mixes), odd_values, seed % 3 == 0 ? 100'000 : 8000);
    EXPECT_EQ(Host(true).run(source), Host(false).run(source)) << source;
  }
}

}  // namespace
