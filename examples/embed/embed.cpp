// A tour of the embedding API. Each step prints one line.
#include <cmath>
#include <hunch/hunch.hpp>
#include <iostream>
#include <thread>

using namespace std::chrono_literals;

struct Point {
  double length() const { return std::hypot(x, y); }
  double x;
  double y;
};

static void call_in_both_directions(hunch::Engine& engine) {
  engine.global().set("log", [](const std::string& line) { std::cout << line << '\n'; });
  hunch::Value greet = engine.evaluate("(name) => log(`Hello, ${name}`)");
  greet.call("world");
}

static void bind_a_class(hunch::Engine& engine) {
  engine.bind_class<Point>("Point")
      .constructor([](double x, double y) { return Point{x, y}; })
      .property("x", &Point::x)
      .property("y", &Point::y)
      .method("length", &Point::length);
  std::cout << "length: " << engine.evaluate("new Point(3, 4).length()").as<double>() << '\n';
}

static void share_a_buffer(hunch::Engine& engine) {
  auto samples = std::make_shared<std::vector<double>>(1000, 1.5);
  engine.global().set("samples", engine.share(std::span(*samples), samples));
  engine.evaluate("for (let i = 0; i < samples.length; i++) samples[i] *= i");
  std::cout << "last sample: " << samples->back() << '\n';
}

static void load_modules(hunch::Engine& engine) {
  engine.set_module_loader([](const std::string& specifier, const std::string&) -> std::optional<hunch::ModuleSource> {
    if (specifier != "maths") return std::nullopt;
    return hunch::ModuleSource{specifier, "export const twice = async (x) => 2 * x;"};
  });
  hunch::Value exports = engine.evaluate_module("import {twice} from 'maths'; export const answer = twice(21);");
  std::cout << "answer: " << engine.await(exports.get("answer")).as<int>() << '\n';
}

static void catch_an_error(hunch::Engine& engine) {
  try {
    engine.evaluate("function area(shape) {\n  return shape.width;\n}\narea(null);", "shapes.js");
  } catch (const hunch::Error& error) {
    const hunch::Location& top = error.stack().front();
    std::cout << error.name() << " in " << top.function << " at " << top.file << ':' << top.line << '\n';
  }
}

static void stop_a_runaway_script(hunch::Engine& engine) {
  std::jthread watchdog([&] {
    std::this_thread::sleep_for(100ms);
    engine.interrupt();
  });
  try {
    engine.evaluate("for (;;) try { for (;;); } catch {}");
  } catch (const hunch::Terminated&) {
    std::cout << "stopped; and then 1 + 1 = " << engine.evaluate("1 + 1").to_string() << '\n';
  }
}

int main() {
  hunch::Engine engine({.max_heap = 64 << 20, .timeout = 10s});
  call_in_both_directions(engine);
  bind_a_class(engine);
  share_a_buffer(engine);
  load_modules(engine);
  catch_an_error(engine);
  stop_a_runaway_script(engine);
}
