// engine/events/event.h: what an engine says about its own work, and the interface for hearing it.
//
// Each struct is one kind of line in the log, and each member one field: docs/looking-inside.md describes them.
// Invariant: an event is plain data that points to nothing in the engine, and an id is defined before it is used.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "runtime/work_kind.h"

namespace hunch {

// Each counts from 1, in the order of the events that define it.
enum class FunctionId : uint32_t { None };
enum class ShapeNumber : uint32_t { None };  // Unlike a ShapeId, never used again.
enum class ChangeId : uint32_t { None };
enum class CodeId : uint32_t { None };

struct GeneratedPlace {
  std::string file;
  uint32_t line = 0;
  uint32_t column = 0;
};

// One instruction, and where it is in the source. With a source map, in the original source.
struct Location {
  bool is_known() const { return function_id != FunctionId::None; }

  std::string function;
  std::string file;
  uint32_t line = 0;
  uint32_t column = 0;
  FunctionId function_id{};
  uint32_t offset = 0;                        // In the function's bytecode.
  std::optional<GeneratedPlace> generated{};  // Only if a source map has moved it.
};

namespace event {

struct Start {
  static constexpr uint32_t current_version = 1;
  uint32_t version = current_version;
  bool jit = true;
  bool synchronous = false;  // The program waits for each compilation.
  std::string directory;     // Reports show files relative to it.
};

struct Source {
  std::string file;
  std::string text;
};

struct Function {
  Location at;
  uint32_t end_line = 0;
  bool builtin = false;
};

struct Shape {
  ShapeNumber id{};
  ShapeNumber parent{};
  std::string shape;       // Such as `Point{x, y}`.
  std::string property;    // What it adds to its parent, if anything.
  std::string elements;    // Such as `holey double`, or empty.
  uint32_t prototype = 0;  // Equal for shapes with the same prototype.
  bool dictionary = false;
  Location at;                          // Where it was first made; for the root of a class, its constructor.
  std::optional<std::string> exotic{};  // `proxy` or `mapped-arguments`.
};

// The first time that one instruction changed objects in one way. Repeats are counted.
struct Change {
  enum class Kind : uint8_t { Delete, TooManyProperties, Elements, FieldType, Prototype };
  ChangeId id{};
  Kind kind{};
  Location at;
  Location caller;  // Of the function at `at`, from where the new value may have come.
  std::string property;
  std::string from;
  std::string to;
  ShapeNumber from_shape{};  // For FieldType, both are the shape that added the field.
  ShapeNumber to_shape{};
};

// An inline cache has met a new shape, or a new key.
struct Ic {
  Location at;
  std::string operation;                // The instruction's name.
  std::optional<std::string> property;  // Empty for an index.
  std::string from;
  std::string to;
  std::string shape;
  ShapeNumber shape_id{};
  ChangeId change{};  // What gave this object its shape, if that is known.
  // What a field that may hold anything held just then: `nullish`, `int32`, `double` or `other`.
  std::optional<std::string> holds{};
};

// A cache that was megamorphic already has met a new shape.
struct Receiver {
  Location at;
  ShapeNumber shape_id{};
  ChangeId change{};
};

// A call with several targets has met one more.
struct Target {
  Location at;
  std::string target;
  Location definition;  // Unknown for a native function.
};

struct Compile {
  struct Call {
    Location at;
    std::string callee;
    FunctionId callee_id{};
    uint64_t callee_size = 0;            // In bytes of bytecode.
    std::optional<std::string> refusal;  // Empty if it was inlined.
  };
  Location at;  // The function's start, or the loop of OSR code.
  CodeId code{};
  bool osr = false;
  std::string effort;
  std::vector<std::string> inlined;
  double compile_ms = 0;
  uint64_t size = 0;
  std::vector<Call> calls;
  Location dynamic_scope;  // A `with` or direct `eval`, near which names are looked up at run time.
  uintptr_t address = 0;   // Not in the log.
};

// The program has put a function of its own in place of a builtin.
struct Replace {
  Location at;
  std::string builtin;   // Such as `Array.prototype.map`.
  Location replacement;  // Where that function is defined.
};

// A hot function will stay in the interpreter.
struct Refuse {
  Location at;
  std::string reason;
};

// The first failure of one guard. Repeats are counted.
struct Deopt {
  Location at;
  CodeId code{};
  uint32_t guard = 0;
  std::string reason;
  std::string explanation;
  std::string operation;
  std::optional<std::string> expected;
  std::optional<std::string> seen;
  std::vector<std::string> frames;  // Innermost first, up to the function that was compiled.
  std::vector<Location> callers;    // Where `at` was inlined, innermost first.
  std::vector<ShapeNumber> expected_shapes;
  ShapeNumber seen_shape{};
  ChangeId change{};  // What gave the object that shape, if that is known.
};

struct Invalidate {
  Location at;
  CodeId code{};
  std::string reason;
  std::string explanation;
  Location cause;
  std::vector<Location> sites;  // The operations that relied on the assumption.
};

// Nothing new will enter the code.
struct Unlink {
  Location at;
  CodeId code{};
  std::string reason;
};

struct Listing {
  struct Line {
    std::string text;
    std::optional<uint32_t> site;  // An index into `sites`.
    std::optional<uint32_t> guard;
    std::string feedback;
  };
  FunctionId function_id{};
  CodeId code{};     // None for bytecode.
  std::string form;  // `bytecode`, `graph`, `llvm`, `asm` or `pass`.
  std::string pass;
  std::vector<Location> sites;
  std::vector<Line> lines;
};

// Where the JavaScript thread's processor time went, and what the program did in it. All of it is sampled.
struct Profile {
  enum class State : uint8_t { Interpreter, Optimized, Parser, Compiler, Collector, Recorder, Other };
  struct Site {
    Location at;
    std::string operation;
    std::optional<std::string> intrinsic{};  // What a `CallRuntime` calls.
    std::optional<uint32_t> loop{};          // The site of the innermost loop around it: an earlier index.
  };
  // A function at one of its sites, or else a builtin, or the running of promise jobs.
  struct Frame {
    std::optional<uint32_t> caller;  // An earlier index into `frames`.
    FunctionId function_id{};
    std::optional<uint32_t> site;
    std::optional<uint32_t> name;  // An index into `names`.
  };
  struct Sample {
    double time_ms = 0;
    double ms = 0;
    State state{};
    std::optional<uint32_t> site;    // The innermost that is in no builtin.
    std::optional<uint32_t> caller;  // The next site outwards that is in no builtin.
    std::optional<uint32_t> frame;
    std::optional<uint32_t> pattern;  // The one that was being matched.
  };
  // One piece of work, which stands for `weight / size` like it.
  struct WorkSample {
    Work work{};
    std::optional<uint32_t> frame;  // Of a stack that is cut short.
    uint64_t size = 0;
    uint64_t weight = 0;
    bool is_repeat = false;  // It went through elements that such work had just gone through.
  };
  struct Allocation {
    std::optional<uint32_t> frame;  // Of a stack that is cut short.
    uint32_t name = 0;              // Its shape, or what sort of cell it is.
    uint64_t bytes = 0;             // That it stands for.
    std::optional<bool> survived;   // The next collection.
  };
  struct Pattern {
    std::string text;  // Such as `/a+/g`.
    uint64_t matches = 0;
    uint64_t characters = 0;
    // Of the few matches that samples fell in, which were repeated to count their steps up to a limit.
    uint64_t counted_matches = 0;
    uint64_t counted_characters = 0;
    uint64_t counted_steps = 0;
    bool has_reached_limit = false;
  };
  static constexpr const char* jobs_name = "(promise jobs)";

  std::vector<Site> sites;
  std::vector<std::string> names;
  std::vector<Frame> frames;
  std::vector<Sample> samples;
  std::vector<WorkSample> work;  // In the order of time.
  std::vector<Allocation> allocations;
  std::vector<Pattern> patterns;
};

// Everything that is counted. All figures are totals since the start.
struct Summary {
  struct States {
    uint64_t uninitialized = 0;
    uint64_t monomorphic = 0;
    uint64_t polymorphic = 0;
    uint64_t megamorphic = 0;
  };
  struct Calls {
    FunctionId function_id{};
    uint64_t count = 0;
    std::optional<bool> hot;  // Whether it has asked for optimized code.
  };
  struct Hits {
    FunctionId function_id{};
    uint32_t offset = 0;
    ShapeNumber shape_id{};
    uint64_t count = 0;
  };
  struct Exits {
    CodeId code{};
    uint32_t guard = 0;
    uint64_t count = 0;
  };
  struct Repeats {
    ChangeId change{};
    uint64_t count = 0;
  };
  struct Maker {
    ShapeNumber shape_id{};
    Location at;
    bool literal = false;  // Otherwise it adds the shape's last property.
  };

  bool is_final = true;              // Otherwise a checkpoint, in case the log is cut short.
  bool stopped = false;              // By an interrupt or a limit.
  std::optional<std::string> error;  // That ended the program, as it was reported.
  double interpreter_ms = 0;
  double optimized_ms = 0;
  double parser_ms = 0;
  double compiler_ms = 0;  // On all threads.
  double collector_ms = 0;
  double total_ms = 0;  // Of the JavaScript thread, and of what it waited for. Without the recorder's.
  uint64_t compilations = 0;
  uint64_t exits = 0;
  uint64_t invalidations = 0;
  uint64_t minor_collections = 0;
  uint64_t full_collections = 0;
  States sites;
  std::vector<Calls> calls;
  std::vector<Hits> hits;
  std::vector<Exits> guards;
  std::vector<Repeats> changes;
  std::vector<Maker> makers;
  std::vector<Profile::Site> overflows;
  std::vector<Profile::Site> absent_reads;      // They have read past an array's end, or a hole.
  std::vector<Profile::Site> nullish_operands;  // Arithmetic or comparisons of numbers that have met undefined or null.
  Profile profile_ms;
};

}  // namespace event

struct Event {
  using Body = std::variant<event::Start, event::Source, event::Function, event::Shape, event::Change, event::Ic,
                            event::Receiver, event::Target, event::Compile, event::Refuse, event::Deopt,
                            event::Invalidate, event::Unlink, event::Listing, event::Summary, event::Replace>;
  double time_ms = 0;  // Since the recorder was made.
  Body body;
};

// Called on the JavaScript thread, in the middle of an instruction: it must not run JavaScript or throw.
class EventSink {
 public:
  virtual ~EventSink() = default;
  virtual void receive(const Event& event) = 0;
  // A good moment to write out whatever is buffered.
  virtual void flush() {}
};

}  // namespace hunch
