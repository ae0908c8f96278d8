// benchmarks/memory/soak.cpp: resident memory over many engines, and over a long life of one. Fails if it grows.
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <hunch/hunch.hpp>

namespace {

// Each round makes new source, names, shapes and a pattern; gets them compiled; and breaks what the code assumed.
constexpr const char* churn = R"js((round) => Function(`
  class Item { constructor(i) { this.a${round} = i; this.b${round} = 1; } size() { return this.a${round} & 7; } }
  const sum = (items) => { let total = 0; for (const item of items) total += item.size(); return total; };
  const items = Array.from({ length: 200 }, (_, i) => new Item(i));
  let total = 0;
  const heat = () => { for (let i = 0; i < 1000; i++) total += sum(items) + /k${round}|\\d+x/.test("1234567 89x"); };
  heat();
  Item.prototype.size = function () { return this.b${round}; };
  heat();
  items[7].b${round} = 0.5;
  for (let i = 0; i < 50; i++) items[i]["c${round}_" + i] = i;
  heat();
  return total;`)())js";
constexpr double churn_result = 1000 * (701 + 201 + 200.5);

constexpr int step_count = 10;

double resident_megabytes() {
  size_t total = 0;
  size_t resident = 0;
  std::ifstream("/proc/self/statm") >> total >> resident;
  return static_cast<double>(resident) * getpagesize() / (1 << 20);
}

void run_round(const hunch::Value& round, int number) {
  if (round.call(number).as<double>() != churn_result) throw std::runtime_error("a round gave a wrong result");
}

// `step` does a tenth of the work, and gives the most memory that it saw. The first steps are for warming up.
bool stays_flat(const std::string& title, const std::function<double(int)>& step) {
  fmt::print("{}, peak MiB in each tenth:", title);
  std::vector<double> peaks;
  for (int i = 1; i <= step_count; i++) {
    fmt::print(" {:.1f}", peaks.emplace_back(step(i)));
    std::fflush(stdout);
  }
  auto middle = peaks.begin() + step_count / 2;
  bool is_flat = *std::max_element(middle, peaks.end()) <= 1.1 * *std::max_element(peaks.begin(), middle);
  fmt::print(": {}\n", is_flat ? "flat" : "GROWING by more than a tenth");
  return is_flat;
}

bool soak_many_engines(int count) {
  return stays_flat(fmt::format("{} engines", count), [&](int) {
    double peak = 0;
    for (int i = 0; i < count / step_count; i++) {
      hunch::Engine engine;
      run_round(engine.evaluate(churn), i);
      peak = std::max(peak, resident_megabytes());
    }
    return peak;
  });
}

bool soak_one_engine(double minutes) {
  hunch::Engine engine;
  std::map<hunch::Event::Kind, int> counts;
  engine.on_event([&](const hunch::Event& event) { counts[event.kind]++; });
  hunch::Value round = engine.evaluate(churn);
  int rounds = 0;
  auto start = std::chrono::steady_clock::now();
  bool is_flat = stays_flat(fmt::format("{} minutes", minutes), [&](int step) {
    double peak = 0;
    while (std::chrono::steady_clock::now() < start + std::chrono::minutes(step) * minutes / step_count) {
      run_round(round, rounds++);
      peak = std::max(peak, resident_megabytes());
    }
    return peak;
  });
  using enum hunch::Event::Kind;
  fmt::print("{} rounds, {} compilations, {} exits, {} invalidations\n", rounds, counts[Compile], counts[Deopt],
             counts[Invalidate]);
  return is_flat && counts[Compile] > 0 && counts[Invalidate] > 0;
}

}  // namespace

int main(int argc, char** argv) {
  int engines = argc > 1 ? std::atoi(argv[1]) : 1000;
  double minutes = argc > 2 ? std::atof(argv[2]) : 10;
  if (argc > 3 || engines < step_count || !(minutes > 0)) {
    fmt::print(stderr, "Usage: soak [ENGINES [MINUTES]], with at least {} engines\n", step_count);
    return 2;
  }
  bool are_engines_freed = soak_many_engines(engines);
  return soak_one_engine(minutes) && are_engines_freed ? 0 : 1;
}
