// tests/fuzz/targets.cpp: the libFuzzer targets, in one program. `--target=NAME` picks one; scripts/fuzz runs them.
// Besides what the sanitizers notice, each checks its parser's answer against something else that must agree with it.
#include <nlohmann/json.hpp>

#include "engine/alarm.h"
#include "engine/runtime.h"
#include "frontend/regexp/parser.h"
#include "frontend/support/text.h"
#include "host/loading/source_maps.h"
#include "runtime/async/jobs.h"
#include "runtime/evaluate.h"
#include "runtime/operations/call.h"
#include "runtime/regexp/compiler.h"
#include "runtime/regexp/matcher.h"
#include "tests/frontend/compiled.h"

namespace hunch {
namespace {

void require(bool condition, std::string_view problem) {
  if (condition) return;
  fmt::print(stderr, "finding: {}\n", problem);
  std::abort();
}

// An engine that gives up on an input which takes too long or too much, as a valid pattern or script may.
struct LimitedEngine {
  Completion<Value> evaluate(std::string_view text) {
    return run_script(runtime.realm(), std::make_shared<Source>("input.js", to_utf16(text)));
  }

  Runtime runtime{{.has_jit = false, .is_deterministic = true, .max_heap_bytes = 32 << 20}};
  Alarm alarm{runtime.vm(), Alarm::Seconds(0.05)};
};

// What the first parse accepts, the second must too, and the bytecode must keep its invariants.
void fuzz_source(std::string_view input) {
  for (auto compile : {testing::script, testing::module}) {
    Compilation compilation = compile(std::string(input));
    if (compilation.error) {
      require(raw(compilation.error->position) <= input.size(), "an error lies past the end of the text");
      continue;
    }
    try {
      for (const auto& code : testing::all_functions(compilation)) {
        std::string problem = testing::broken_invariant(*code);
        require(problem.empty(), problem);
      }
    } catch (const std::runtime_error& error) {
      require(std::string_view(error.what()).starts_with("Maximum call stack"), error.what());
    }
  }
}

// Runs the text, which reaches the interpreter and the builtins.
void fuzz_script(std::string_view input) {
  LimitedEngine engine;
  engine.alarm.start();
  if (!engine.evaluate(input).is_throw()) static_cast<void>(run_jobs(engine.runtime.vm()));
}

std::u16string take_line(std::u16string& text) {
  std::u16string line = text.substr(0, text.find(u'\n'));
  text.erase(0, line.size() + 1);
  return line;
}

// The bounds of each group, which are none without a match. Empty if the search gave up.
template <class Unit>
std::optional<std::vector<int32_t>> search(const regexp::Program& program, std::u16string_view text) {
  static LimitedEngine engine;
  Vm& vm = engine.runtime.vm();
  std::vector<Unit> subject(text.begin(), text.end());
  regexp::Matcher matcher(1 << 16);
  engine.alarm.start();
  __atomic_store_n(&vm.interrupts, 0, __ATOMIC_SEQ_CST);
  regexp::Outcome outcome = matcher.match<Unit>(program, subject, 0, regexp::Start::OrLater, {&vm.interrupts, ~0U});
  if (outcome == regexp::Outcome::NoMatch) return std::vector<int32_t>();
  if (outcome != regexp::Outcome::Match) return std::nullopt;
  std::vector<int32_t> bounds(matcher.captures(), matcher.captures() + 2 * program.group_count);
  for (size_t i = 0; i < bounds.size(); i += 2)
    require(bounds[i] < 0 || (bounds[i] <= bounds[i + 1] && bounds[i + 1] <= std::ssize(subject)), "a bad capture");
  return bounds;
}

// The input's lines are the flags, the pattern and the subject.
void fuzz_regexp(std::string_view input) {
  std::u16string subject = to_utf16(input);
  std::u16string letters = take_line(subject);
  std::u16string pattern = take_line(subject);
  std::optional<regexp::Flags> flags = regexp::Flags::parse(letters);
  if (!flags) return;
  auto compiled = regexp::compile(pattern, *flags, 0);
  const auto* program = std::get_if<regexp::Program>(&compiled);
  require(!program || !check_regexp_syntax(pattern, letters, 0), "an early error in a pattern that compiles");
  if (!program) return;
  auto wide = search<char16_t>(*program, subject);
  if (!wide || std::ranges::any_of(subject, [](char16_t unit) { return unit > 0xFF; })) return;
  auto narrow = search<uint8_t>(*program, subject);
  require(!narrow || narrow == wide, "Latin-1 and UTF-16 subjects match differently");
}

// True if the text is JSON, false if it is not, and otherwise what is wrong.
constexpr std::string_view json_check = R"js(globalThis.check = (text) => {
  let value;
  try { value = JSON.parse(text); } catch (error) { return error instanceof SyntaxError ? false : String(error); }
  const written = JSON.stringify(value);
  if (JSON.stringify(JSON.parse(text, (key, found) => found)) !== written) return "a reviver changes the value";
  return JSON.stringify(JSON.parse(JSON.stringify(value, null, 1))) === written || "the value does not round-trip";
})js";

void fuzz_json(std::string_view input) {
  static LimitedEngine engine;
  static Value check = engine.evaluate(json_check).value();
  Realm& realm = engine.runtime.realm();
  Completion<Value> verdict = call(realm, check, Value::undefined(), {realm.string(input)});
  require(!verdict.is_throw(), "what was parsed cannot be parsed again");
  if (verdict.value().is_string()) require(false, verdict.value().as_string()->to_utf8());
  // The other parser also takes a byte order mark and stops at a NUL. It refuses lone surrogates and huge numbers.
  if (input.starts_with('\xEF') || input.find('\0') != input.npos) return;
  require(verdict.value() == Value::boolean(true) || !nlohmann::json::accept(input), "valid JSON is refused");
}

void fuzz_source_map(std::string_view input) {
  SourceMap map = SourceMap::parse(input);
  require(map.problem.empty() || map.segments.empty(), "a refused map has segments");
  for (const SourceMap::Segment& segment : map.segments) {
    const SourceMap::Segment* found = map.find({segment.generated_line + 1, segment.generated_column + 1});
    if (!found) continue;
    require(found->original < map.originals.size(), "a segment names no source");
    require(found->generated_column == segment.generated_column, "a segment is not found at its own place");
  }
}

void (*chosen_target)(std::string_view);

}  // namespace
}  // namespace hunch

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  using namespace hunch;
  const std::map<std::string_view, decltype(chosen_target)> targets{{"--target=source", fuzz_source},
                                                                    {"--target=script", fuzz_script},
                                                                    {"--target=regexp", fuzz_regexp},
                                                                    {"--target=json", fuzz_json},
                                                                    {"--target=source-map", fuzz_source_map}};
  for (const char* argument : std::span(*argv, *argc)) {
    if (targets.contains(argument)) chosen_target = targets.at(argument);
  }
  if (chosen_target) return 0;
  fmt::print(stderr, "Give --target= with source, script, regexp, json or source-map.\n");
  std::exit(2);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  hunch::chosen_target({reinterpret_cast<const char*>(data), size});
  return 0;
}
