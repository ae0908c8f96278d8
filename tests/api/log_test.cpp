// tests/api/log_test.cpp: an embedded engine writes a log that the reports can read.
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <fstream>
#include <hunch/hunch.hpp>
#include <thread>

namespace {

using testing::HasSubstr;
using testing::Not;

constexpr const char* slow_rules = R"(const kinds = "abcdefghij".split("").map((key) => ({[key]: 0, weight: 1}));
function weigh(rounds) {
  let total = 0;
  for (let i = 0; i < rounds; i++) total += kinds[i % 10].weight;
  return total;
})";

class Log : public testing::Test {
 protected:
  ~Log() override { std::filesystem::remove(path); }

  std::string report(const std::string& command) const {
    std::string line = fmt::format("'{}' {} --from '{}' 2>&1", HUNCH_PROGRAM, command, path.string());
    FILE* pipe = popen(line.c_str(), "r");
    std::string text;
    for (int byte = fgetc(pipe); byte != EOF; byte = fgetc(pipe)) text += static_cast<char>(byte);
    EXPECT_EQ(pclose(pipe), 0) << text;
    return text;
  }
  std::string contents() const {
    std::ifstream file(path);
    return {std::istreambuf_iterator(file), {}};
  }
  static void work(hunch::Engine& engine) {
    hunch::Value weigh = engine.global().get("weigh");
    for (int i = 0; i < 3000; i++) ASSERT_EQ(weigh.call(2000).as<int>(), 2000);
  }

  const std::filesystem::path path = std::filesystem::temp_directory_path() / fmt::format("héllo {}.jsonl", getpid());
};

TEST_F(Log, ExplainsAWholeLife) {
  {
    hunch::Engine engine({.log = path});
    engine.evaluate(slow_rules, "rules.js");
    work(engine);
  }
  std::string text = report("explain");
  EXPECT_THAT(text, HasSubstr("megamorphic-property"));
  EXPECT_THAT(text, HasSubstr("rules.js:4"));
}

TEST_F(Log, CanStartWhenTheCodeIsWarmAndOnAnotherThread) {
  hunch::Engine engine;
  engine.evaluate(slow_rules, "rules.js");
  for (int round = 0; round < 2; round++) {
    work(engine);
    engine.start_log(path);
    std::jthread([&] { work(engine); }).join();
    engine.stop_log();
    std::string written = contents();
    work(engine);
    EXPECT_EQ(contents(), written);
    std::string text = report("explain");
    EXPECT_THAT(text, HasSubstr("megamorphic-property"));
    EXPECT_THAT(text, HasSubstr("rules.js:4"));
  }
}

TEST_F(Log, GoesWithAListener) {
  hunch::Engine engine({.deterministic = true});
  int compilations = 0;
  engine.on_event([&](const hunch::Event& event) { compilations += event.kind == hunch::Event::Kind::Compile; });
  engine.evaluate(slow_rules, "rules.js");
  engine.start_log(path);
  work(engine);
  engine.stop_log();
  EXPECT_GT(std::exchange(compilations, 0), 0);
  EXPECT_THAT(contents(), HasSubstr(R"({"event":"compile")"));
  work(engine);
  EXPECT_GT(compilations, 0);
}

TEST_F(Log, GoesOnWhenMemoryIsGivenBack) {
  hunch::Engine engine({.log = path});
  for (int round = 0; round < 3; round++) {
    engine.evaluate("var last; for (let i = 0; i < 2e5; i++) last = {i, list: [i]};", "garbage.js");
    engine.collect_garbage();
  }
  engine.stop_log();
  EXPECT_THAT(report("profile --by allocation"), HasSubstr("garbage.js:1"));
}

TEST_F(Log, DoesNotInterruptTheHostBetweenCalls) {
  hunch::Engine engine({.log = path});
  engine.evaluate("1");
  EXPECT_EQ(usleep(20'000), 0);
}

TEST_F(Log, LosesNoOtherFileAndHasOneWriter) {
  std::ofstream(path) << "precious";
  EXPECT_THROW(hunch::Engine({.log = path}), std::system_error);
  EXPECT_EQ(contents(), "precious");
  std::filesystem::remove(path);

  hunch::Engine first({.log = path});
  hunch::Engine second;
  EXPECT_THROW(second.start_log(path), std::system_error);
  EXPECT_THROW(second.start_log(path / "below"), std::system_error);
  EXPECT_THROW(first.start_log(path), std::logic_error);
  first.global().set("stop", [&] { first.stop_log(); });
  EXPECT_THROW(first.evaluate("stop()"), hunch::Error);
  EXPECT_THAT(contents(), Not(HasSubstr("summary")));
}

TEST_F(Log, AFullDiskIsReportedAndTheScriptGoesOn) {
  hunch::Engine engine({.log = "/dev/full"});
  EXPECT_EQ(engine.evaluate("1 + 1").as<int>(), 2);
  EXPECT_THROW(engine.stop_log(), std::system_error);
}

}  // namespace
