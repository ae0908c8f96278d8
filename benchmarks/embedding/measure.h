// benchmarks/embedding/measure.h: the work that each engine is given, and how it is measured.
// `Host` is an engine with a timeout, a 64 MB limit, and the globals `half` and `body`.
#pragma once

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <list>
#include <string>

struct Body {
  double mass = 2;
};

inline double half(double x) { return x / 2; }

inline void require(bool is_right) {
  if (is_right) return;
  std::fputs("wrong result\n", stderr);
  std::exit(1);
}

// In kB, if it is a size.
inline double process_status(const std::string& name) {
  std::ifstream status("/proc/self/status");
  std::string word;
  while (status >> word && word != name + ":") {
  }
  double amount = 0;
  status >> amount;
  return amount;
}

// Of the fastest of several rounds, as the first ones are not warm.
template <class Round>
double nanoseconds_each(int count, Round round) {
  std::chrono::duration<double, std::nano> best = std::chrono::hours(1);
  for (int i = 0; i < 25; i++) {
    auto start = std::chrono::steady_clock::now();
    round();
    best = std::min<decltype(best)>(best, std::chrono::steady_clock::now() - start);
  }
  return best.count() / count;
}

enum class Timeout : bool { No, Yes };

template <class Host>
void measure_engines() {
  constexpr int calls = 10'000;
  std::list<Host> hosts;
  while (hosts.size() < 200) {
    Host& host = hosts.emplace_back(Timeout::Yes);
    host.define(
        "(n) => { const order = {n, items: [n, n + 1, n + 2]}; return order.items.map((x) => `${x}`).length; }");
    for (int i = 0; i < calls; i++) require(host.call(i) == 3);
    host.collect();
  }
  std::printf("200 engines: threads\t%.0f\n", process_status("Threads"));
  std::printf("200 engines: MB resident\t%.0f\n", process_status("VmRSS") / 1024);
  std::printf("200 engines: MB reserved\t%.0f\n", process_status("VmSize") / 1024);
}

template <class Host>
void measure_calls() {
  constexpr int count = 500'000;
  for (Timeout timeout : {Timeout::No, Timeout::Yes}) {
    Host host(timeout);
    host.define("(x) => x + 1");
    auto round = [&] {
      for (int i = 0; i < count; i++) require(host.call(i) == i + 1);
    };
    const char* how = timeout == Timeout::Yes ? ", with a timeout" : "";
    std::printf("ns to call `(x) => x + 1`%s\t%.1f\n", how, nanoseconds_each(count, round));
  }
  for (auto [name, term] : {std::pair("call `double(double)`", "half(4)"), std::pair("read a member", "body.mass")}) {
    Host host(Timeout::No);
    host.define(std::string("(n) => { let sum = 0; for (let i = 0; i < n; i++) sum += ") + term + "; return sum; }");
    auto round = [&] { require(host.call(count) == 2 * count); };
    std::printf("ns to %s from a loop\t%.1f\n", name, nanoseconds_each(count, round));
  }
}

template <class Host>
void measure() {
  measure_engines<Host>();
  measure_calls<Host>();
}
