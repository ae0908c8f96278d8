// tests/engine/events_test.cpp: what the recorder says of a run, and how the log writes it and reads it back.
#include <gmock/gmock.h>

#include "engine/events/log.h"
#include "engine/events/recorder.h"
#include "engine/runtime.h"
#include "frontend/support/text.h"
#include "runtime/evaluate.h"

namespace hunch {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Events : public testing::Test, public EventSink {
 protected:
  void record(const std::string& text, const RecorderOptions& options = {.diagnoses = true}) {
    events.clear();
    Runtime runtime({.is_deterministic = true, .exposes_internals = true});
    Recorder recorder(runtime, options, {this});
    EXPECT_FALSE(run_script(runtime.realm(), std::make_shared<Source>("test.js", to_utf16(text))).is_throw());
    live_bytes = runtime.vm().heap.used_bytes();
    if (options.diagnoses) recorder.finish();
  }

  template <class Body>
  std::vector<Body> all() const {
    std::vector<Body> found;
    for (const Event& event : events) {
      if (const auto* body = std::get_if<Body>(&event.body)) found.push_back(*body);
    }
    return found;
  }

  void receive(const Event& event) override { events.push_back(event); }

  std::vector<Event> events;
  size_t live_bytes = 0;  // At the end of the run.
};

// The guard in `inner` fails twice, and then its prototype changes under `priced`.
constexpr const char* eventful = R"(function inner(point) { return point.x; }
function outer(point) { return inner(point); }
class Item { price() { return 1; } }
function priced(item) { return item.price(); }
for (let i = 0; i < 20; i++) outer({x: 1}), priced(new Item());
$hunch.optimize(outer), $hunch.optimize(priced);
for (let i = 0; i < 100; i++) outer({x: 1});
outer({y: 0, x: 2}), outer({y: 0, x: 2});
Item.prototype.price = () => 2;
)";

TEST_F(Events, ATargetThatOnlyOptimizedCodeCallsIsReported) {
  record(R"(function run(step) { return step(); }
    function first() {} function second() {} function late() {}
    run(first), run(second);
    $hunch.optimize(run);
    run(late);)");
  std::vector<std::string> targets;
  for (const event::Target& target : all<event::Target>()) targets.push_back(target.target);
  EXPECT_THAT(targets, ElementsAre("first", "second", "late"));
  EXPECT_THAT(all<event::Deopt>(), IsEmpty());
}

TEST_F(Events, DeadCodeIsFreedAndItsCountsAreKept) {
  record(R"((function () {
      const run = new Function("point", "return point.x");
      for (let i = 0; i < 20; i++) run({x: 1});
      $hunch.optimize(run);
      run({y: 0, x: 1});
    })();
    for (let i = 0; i < 3000; i++) new Function("point", "return point.x + " + i)({x: 1});
    $hunch.gc();)");
  const event::Summary summary = all<event::Summary>().back();
  EXPECT_EQ(summary.exits, 1);
  EXPECT_EQ(std::ranges::count_if(summary.calls, [](const auto& calls) { return calls.count >= 20; }), 1);
  EXPECT_LT(all<event::Source>().size(), 1100);
  EXPECT_LT(live_bytes, 2'000'000);
}

TEST_F(Events, WorkIsSampledSoThatItsWeightsAddUp) {
  record(R"(const numbers = Array.from({length: 1000}, (_, i) => i);
    function find(wanted) { for (let i = 0; i < numbers.length; i++) if (numbers[i] === wanted) return i; }
    find(1), find(2), find(-1);
    $hunch.optimize(find);
    for (let i = 0; i < 2000; i++) find(500), numbers.slice(0, 300), new Error();)");
  std::map<Work, double> totals;
  std::map<Work, std::set<uint64_t>> sizes;
  const event::Summary summary = all<event::Summary>().back();
  for (const event::Profile::WorkSample& sample : summary.profile_ms.work) {
    totals[sample.work] += static_cast<double>(sample.weight);
    sizes[sample.work].insert(sample.size);
  }
  EXPECT_THAT(sizes[Work::Search], Contains(500));
  EXPECT_NEAR(totals[Work::Search], 2000 * 500, 20 * 500);
  EXPECT_NEAR(totals[Work::Copy], 2000 * 300, 20 * 300);
  EXPECT_NEAR(totals[Work::MakeError], 2000, 20);
}

TEST_F(Events, ACacheReportsEachStateWithItsShape) {
  record("function get(o) { return o.x; }\nfor (const key of 'abcdef') get({[key]: 0, x: 1});");
  std::vector<std::string> steps;
  for (const event::Ic& ic : all<event::Ic>()) {
    if (ic.at.function == "get") steps.push_back(ic.to + " " + ic.shape);
  }
  EXPECT_THAT(steps, ElementsAre("monomorphic Object{a, x}", "polymorphic Object{b, x}", "polymorphic Object{c, x}",
                                 "polymorphic Object{d, x}", "megamorphic Object{e, x}"));
}

TEST_F(Events, ADeoptIsSentOnceFromTheInlinedFunctionAndRepeatsAreCounted) {
  record(eventful);
  ASSERT_EQ(all<event::Deopt>().size(), 1);
  event::Deopt deopt = all<event::Deopt>()[0];
  EXPECT_EQ(std::tuple(deopt.at.function, deopt.at.line, deopt.at.column), std::tuple("inner", 1, 38));
  EXPECT_EQ(deopt.reason, "unexpected-shape");
  EXPECT_EQ(deopt.expected, "Object{x}");
  EXPECT_EQ(deopt.seen, "Object{y, x}");
  EXPECT_THAT(deopt.frames, ElementsAre("inner", "outer"));
  EXPECT_THAT(all<event::Compile>().at(0).inlined, ElementsAre("inner"));
  EXPECT_EQ(all<event::Summary>().at(0).guards.at(0).guard, deopt.guard);
  EXPECT_EQ(all<event::Summary>().at(0).guards.at(0).count, 2);
}

TEST_F(Events, AnInvalidationNamesTheWriteAndWhatReliedOnIt) {
  record(eventful);
  event::Invalidate event = all<event::Invalidate>().at(0);
  EXPECT_EQ(event.at.function, "priced");
  EXPECT_EQ(event.reason, "prototype-changed");
  EXPECT_EQ(event.cause.line, 9);
  EXPECT_EQ(event.sites.at(0).line, 4);
}

TEST_F(Events, ATraceAloneSaysWhatWasSeenButDefinesNothing) {
  record(eventful, {});
  EXPECT_EQ(all<event::Deopt>().at(0).seen, "Object{y, x}");
  EXPECT_THAT(all<event::Shape>(), IsEmpty());
  EXPECT_THAT(all<event::Source>(), IsEmpty());
}

TEST_F(Events, ChangesToObjectsAreSentOnceAndCounted) {
  record("for (let i = 0; i < 7; i++) {\n  const o = {a: 1, b: 2};\n  delete o.a;\n}");
  event::Change change = all<event::Change>().at(0);
  EXPECT_EQ(std::tuple(change.kind, change.property, change.at.line), std::tuple(event::Change::Kind::Delete, "a", 3));
  EXPECT_EQ(all<event::Change>().size(), 1);
  EXPECT_EQ(all<event::Summary>().at(0).changes.at(0).count, 7);
}

TEST_F(Events, OptimizedCodeStillReportsANewShapeAtAMegamorphicSite) {
  record(R"(function get(o) { return o.x; }
const late = {late: 0, x: 1};
for (let i = 0; i < 100; i++) get({['k' + i % 6]: 0, x: 1});
$hunch.optimize(get);
for (let i = 0; i < 5000; i++) Reflect.apply(get, null, [late]);)");
  std::vector<event::Shape> shapes = all<event::Shape>();
  std::vector<std::string> met;
  for (const event::Receiver& receiver : all<event::Receiver>()) {
    if (receiver.at.function == "get") met.push_back(shapes.at(raw(receiver.shape_id) - 1).shape);
  }
  EXPECT_THAT(met, Contains("Object{late, x}"));
}

TEST_F(Events, SamplesInAHelperBelongToTheInlinedFunctionThatCalledIt) {
  record(R"(function wave(x) { return Math.sin(x); }
function sum(count) { let total = 0; for (let i = 0; i < count; i++) total += wave(i + 0.5); return total; }
sum(10), sum(10), $hunch.optimize(sum), sum(2e6);)");
  event::Profile profile = all<event::Summary>().at(0).profile_ms;
  std::map<std::string, size_t> counts;
  for (const event::Profile::Sample& sample : profile.samples) {
    if (sample.site && sample.state == event::Profile::State::Optimized)
      counts[profile.sites[*sample.site].at.function]++;
  }
  EXPECT_GT(counts["wave"], counts["sum"]);
}

TEST_F(Events, DeterministicRunsDifferOnlyInTheirTimes) {
  auto lines = [&] {
    record(eventful);
    std::vector<std::string> written;
    for (Event& event : events) {
      if (auto* compile = std::get_if<event::Compile>(&event.body)) compile->compile_ms = 0;
      if (!std::holds_alternative<event::Summary>(event.body)) written.push_back(format_event({0, event.body}));
    }
    return written;
  };
  EXPECT_EQ(lines(), lines());
}

TEST_F(Events, TheLogReadsBackWhatItWrote) {
  record(eventful + std::string("({'\"é\\\\\\n\\0': 1}).y;"),
         {.diagnoses = true, .wants_listings = [](const event::Function&) { return true; }});
  EXPECT_FALSE(all<event::Listing>().empty());
  for (const Event& event : events) {
    std::string line = format_event(event);
    EXPECT_EQ(line.find('\n'), std::string::npos);
    ParsedEvent parsed = parse_event(line);
    EXPECT_EQ(format_event(parsed.event.value_or(Event())), line) << parsed.problem;
  }
}

TEST(Log, WritesThePositionAmongAnEventsOwnFields) {
  EXPECT_EQ(format_event({1.5, event::Refuse{{"f", "a\xFF.js", 2, 3, FunctionId{4}, 5}, "too \"large\""}}),
            R"({"event":"refuse","time_ms":1.5,"function":"f","file":"a)"
            "\uFFFD"
            R"(.js","line":2,"column":3,"function_id":4,"offset":5,"reason":"too \"large\""})");
}

TEST(Log, SkipsWhatALaterReleaseMayAdd) {
  ParsedEvent unknown = parse_event(R"({"event": "weather"})");
  EXPECT_FALSE(unknown.event);
  EXPECT_EQ(unknown.problem, "");
  EXPECT_TRUE(parse_event(R"({"event": "refuse", "mood": [1]})").event);
}

TEST(Log, SaysWhatIsWrongWithALine) {
  EXPECT_EQ(parse_event(R"({"event": "ic", "li)").problem, "it is not JSON");
  EXPECT_EQ(parse_event("[1]").problem, "it has no \"event\"");
  EXPECT_THAT(parse_event(R"({"event": "ic", "line": "seven"})").problem, HasSubstr("a field is wrong"));
  EXPECT_THAT(parse_event(R"({"event": "ic", "line": 4e66})").problem, HasSubstr("is no integer"));
}

}  // namespace
}  // namespace hunch
