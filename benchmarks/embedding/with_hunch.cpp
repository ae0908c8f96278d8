// benchmarks/embedding/with_hunch.cpp: the host of measure.h, on Hunch.
#include <hunch/hunch.hpp>

#include "measure.h"

class Host {
 public:
  explicit Host(Timeout timeout)
      : engine_({.max_heap = 64 << 20, .timeout = std::chrono::seconds(timeout == Timeout::Yes ? 10 : 0)}) {
    engine_.bind_class<Body>("Body").property("mass", &Body::mass);
    engine_.global().set("body", Body());
    engine_.global().set("half", half);
  }

  void define(const std::string& source) { function_ = engine_.evaluate(source); }
  double call(int argument) { return function_.call(argument).as<double>(); }
  void collect() { engine_.collect_garbage(); }

 private:
  hunch::Engine engine_;
  hunch::Value function_;
};

int main() { measure<Host>(); }
