// hunch/hunch.hpp: runs JavaScript inside a C++ program. This is the whole C++ API; docs/embedding.md is its guide.
//
// An engine and its values may be used by one thread at a time, except where a comment says "any thread".
// A second thread that tries meanwhile gets std::logic_error, as does any other misuse.
// Whatever runs JavaScript throws Error if the script throws, and Terminated if a limit or an interrupt stops it.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#define HUNCH_API __attribute__((visibility("default")))

// The engine has a `Value` and an `Event` of its own, so inside it these go by their full names.
#ifdef HUNCH_BUILDING_API
#define HUNCH_API_NAMESPACE hunch::v1
#else
#define HUNCH_API_NAMESPACE hunch::inline v1
#endif

namespace HUNCH_API_NAMESPACE {

class Engine;
template <class T>
class Class;
namespace detail {
class Core;
struct Root;
}  // namespace detail

// Such as "0.2.0".
HUNCH_API std::string_view version();

// A JavaScript value, kept alive for as long as a copy of this exists. Any thread may copy or destroy it.
// Using it after its engine is gone, or giving an object to another engine, throws std::logic_error.
class HUNCH_API Value {
 public:
  enum class Type { Undefined, Null, Boolean, Number, BigInt, String, Symbol, Object, Function };

  Value() = default;  // undefined

  Type type() const;
  // Converts without coercing: a value of the wrong type, or out of T's range, throws Error.
  template <class T>
  T as() const;
  // What JavaScript's `String(value)` gives, as UTF-8.
  std::string to_string() const;
  // What `JSON.stringify` gives. A value for which that is undefined, such as a function, throws Error.
  std::string to_json(int indent = 0) const;
  // The elements of a typed array of T, not copied. They stay in place while this value is held, because from now on
  // scripts cannot resize or transfer the buffer. With std::byte, the bytes of any buffer or view.
  template <class T>
  std::span<T> span() const;

  Value get(std::string_view name) const;
  Value get(size_t index) const;
  template <class T>
  void set(std::string_view name, T&& value) const;
  template <class T>
  void set(size_t index, T&& value) const;
  std::vector<std::string> keys() const;  // As Object.keys.

  template <class... Arguments>
  Value call(Arguments&&... arguments) const;
  template <class... Arguments>
  Value call_method(std::string_view name, Arguments&&... arguments) const;
  template <class... Arguments>
  Value construct(Arguments&&... arguments) const;
  Value apply(const Value& receiver, std::span<const Value> arguments) const;

  Engine& engine() const;

 private:
  friend class detail::Core;
  std::shared_ptr<detail::Root> root_;
  uint64_t bits_ = 0;
};

// Refers to an object without keeping it alive.
class HUNCH_API WeakValue {
 public:
  WeakValue() = default;
  explicit WeakValue(const Value& target);
  // Undefined once the object has been collected.
  Value lock() const;

 private:
  Value link_;
};

// Lines and columns count from 1. `function` is empty at the top level.
struct Location {
  std::string function;
  std::string file;
  uint32_t line = 0;
  uint32_t column = 0;
};

// What a script threw. `what()` is such as "TypeError: x is not a function".
class HUNCH_API Error : public std::runtime_error {
 public:
  // For a callback to throw. `name` picks the JavaScript class, such as "RangeError".
  Error(const std::string& name, const std::string& message);

  const std::string& name() const;  // Empty if what was thrown is no error, as after `throw 1`.
  const std::string& message() const;
  const std::vector<Location>& stack() const;  // Innermost first. For a syntax error, its place comes first.
  const Value& value() const;                  // The thrown value itself.

 private:
  friend class detail::Core;
  struct Details;
  std::shared_ptr<Details> details_;
};

// The script was stopped, which it cannot catch. Pending jobs are dropped, and the engine can be used again.
class HUNCH_API Terminated : public std::runtime_error {
 public:
  enum class Reason { Interrupt, Timeout, HeapLimit };

  explicit Terminated(Reason reason);
  Reason reason() const { return reason_; }

 private:
  Reason reason_;
};

namespace detail {
struct PromiseParts {
  Value promise;
  Value resolve;
  Value reject;
};
}  // namespace detail

// A promise that the host settles later. Only the first `resolve` or `reject` of it or its copies counts, and what
// waits for it runs with the next jobs. It converts to its promise, so a callback can return it.
class HUNCH_API Deferred {
 public:
  explicit Deferred(Engine& engine);

  const Value& promise() const { return parts_.promise; }
  template <class T = Value>
  void resolve(T&& value = {}) const;
  void reject(const Value& reason) const;
  void reject(const Error& error) const;

 private:
  detail::PromiseParts parts_;
};

// A classic script, compiled to bytecode once, for any number of engines. Any thread.
class HUNCH_API Script {
 public:
  // Throws Error for a syntax error.
  explicit Script(std::string_view source, const std::string& name = "<script>");
  Script(const Script&) = default;  // Also for moves, so that none is ever empty.
  Script& operator=(const Script&) = default;

 private:
  friend class Engine;
  struct Compiled;
  std::shared_ptr<const Compiled> compiled_;
};

struct Event {
  enum class Kind { Cache, Compile, Deopt, Invalidate };

  Kind kind;
  Location location;
  std::map<std::string, std::string> details;  // Such as "reason". docs/embedding.md lists them for each kind.
};

struct ModuleSource {
  std::string name;  // One name is one module: its text is evaluated only the first time.
  std::string text;
};

// Finds what an `import` in the script or module named `referrer` asks for. Empty if there is no such module.
using ModuleLoader =
    std::function<std::optional<ModuleSource>(const std::string& specifier, const std::string& referrer)>;

// 4 GiB, or less where a container or `ulimit` gives the process too little memory for that.
HUNCH_API size_t default_max_heap();

// Caps the threads that all engines share for compiling and marking. Call it before the first engine is made.
// With 0, the default, their number follows the processors that the process may use, and is at most 8.
HUNCH_API void set_max_threads(size_t count);

struct Options {
  bool jit = true;
  bool deterministic = false;            // Compile at fixed counts on the calling thread, and seed Math.random.
  size_t max_heap = default_max_heap();  // In bytes.
  std::chrono::milliseconds timeout{0};  // For each call from the host into the engine. Zero for none.
  std::filesystem::path log{};           // As for `start_log`. Empty for none.
};

// One global scope with the standard library and nothing else: no files, console, timers or network.
class HUNCH_API Engine {
 public:
  Engine() : Engine(Options{}) {}
  explicit Engine(const Options& options);
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  // If a script is running, it is stopped, and the call that started it throws std::logic_error.
  ~Engine();

  // Runs a classic script, in UTF-8, and gives its last value. `name` is the file's name in stacks.
  Value evaluate(std::string_view source, const std::string& name = "<script>");
  Value evaluate(const Script& script);
  // Runs an ES module, and gives its exports. Jobs are run if a top-level `await` needs them.
  Value evaluate_module(std::string_view source, const std::string& name = "<module>");
  void set_module_loader(ModuleLoader loader);

  // Runs promise jobs until none is left. Throws Error for a rejection that nothing has handled by then.
  void run_jobs();
  // Runs promise jobs, and gives the promise's result. Throws Error if it is rejected or still pending.
  Value await(const Value& promise);

  Value global();
  Value make_object();
  Value parse_json(std::string_view text);
  // Converts anything that has a Converter; a lambda becomes a function.
  template <class T>
  Value make_value(T&& value);
  // Lets objects of T cross into JavaScript, as instances of a global class. `Base` must be bound already.
  template <class T, class Base = void>
  Class<T> bind_class(const std::string& name);
  // A typed array over the host's memory. `owner` is kept until no script can reach the memory; without one, the
  // memory must outlive the engine.
  template <class T, size_t extent>
  Value share(std::span<T, extent> elements, std::shared_ptr<void> owner = nullptr);

  // Stops the script that is running now, if there is one. Any thread.
  void interrupt();
  // Also gives the system back the memory that is then unused.
  void collect_garbage();
  size_t heap_size() const;  // In bytes, as `max_heap` counts them.

  // Replaces the listener; an empty one stops the events. It is called in the middle of a script, so the only thing
  // that it may ask of the engine is `interrupt`.
  void on_event(std::function<void(const Event&)> listener);

  // Writes what `hunch --log` does, for `hunch explain --from`, until `stop_log` or the engine's end. It replaces no
  // file but an earlier log. Both throw std::system_error if the file fails, and are not for callbacks.
  void start_log(const std::filesystem::path& path);
  void stop_log();

 private:
  friend class detail::Core;
  detail::Core* const core_;
};

// Describes a bound class. Members are pointers to members, or callables that take the object first.
template <class T>
class Class {
 public:
  // `new` makes a T from these parameters, or by a callable that returns a T or a std::shared_ptr<T>.
  template <class... Parameters>
  Class& constructor();
  template <class Factory>
  Class& constructor(Factory factory);
  template <class Method>
  Class& method(const std::string& name, Method method);
  // A data member, which scripts may assign unless it is const; or a getter alone.
  // A member of a bound class is given by reference, and keeps its object alive.
  template <class Member>
  Class& property(const std::string& name, Member member);
  template <class Getter, class Setter>
  Class& property(const std::string& name, Getter getter, Setter setter);

  template <class Function>
  Class& static_method(const std::string& name, Function function);
  // A pointer to a variable that outlives the engine, or a getter alone.
  template <class Member>
  Class& static_property(const std::string& name, Member member);
  template <class Getter, class Setter>
  Class& static_property(const std::string& name, Getter getter, Setter setter);

  // Names a data member that is a Value or a vector of them. While the engine is an object's only owner, such a value
  // lives only as long as the object does, even if it leads back to the object.
  template <class Member>
  Class& holds(Member member);

 private:
  friend class Engine;
  explicit Class(Engine& engine) : engine_(engine) {}
  Engine& engine_;
};

// How a T crosses between the languages. Specialize it for a type of your own, with either or both of:
//   static Value to_value(Engine& engine, const T& value);
//   static T from_value(const Value& value);
template <class T>
struct Converter;

}  // namespace HUNCH_API_NAMESPACE

#include "hunch/detail/classes.hpp"
#include "hunch/detail/values.hpp"
