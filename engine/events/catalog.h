// engine/events/catalog.h: gives functions, files and shapes the names and numbers by which events refer to them.
// The first use of each sends the event that defines it.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <functional>

#include "engine/events/event.h"
#include "engine/stopwatch.h"
#include "frontend/bytecode/function_code.h"
#include "runtime/operations/source_mapping.h"
#include "runtime/tiers.h"

namespace hunch {

struct CallSlot;

// Stamps events with the time, and hands them to the sinks.
class EventStream {
 public:
  explicit EventStream(std::vector<EventSink*> sinks) : sinks_(std::move(sinks)) {}

  // Safe in a signal handler.
  double now_ms() const { return clock_.milliseconds(); }
  void send(Event::Body body) const;
  void flush() const;

 private:
  std::vector<EventSink*> sinks_;
  Stopwatch clock_;
};

// To the microsecond, which the log writes in few digits and reads back exactly.
double round_time(double ms);
bool is_builtin(const FunctionInfo& function);
const char* operation_at(StackFrame site);
// Null unless the instruction is a call.
CallSlot* call_slot_at(StackFrame site);

class Catalog : private RootSet {
 public:
  // Only a complete catalog defines anything, or gives shapes numbers. None keeps a function alive unless it is told
  // to.
  Catalog(Vm& vm, const EventStream& stream, bool is_complete)
      : RootSet(vm.heap), vm_(vm), stream_(stream), is_complete_(is_complete) {}

  // False for a function that has no id yet, and is one of very many from `eval` or the like. Those would fill the log,
  // so nothing is said of one until it gets hot.
  bool follows(FunctionInfo& function) const;
  FunctionId id_of(FunctionInfo& function) { return entry_of(function).id; }
  std::string name_of(FunctionInfo& function) { return entry_of(function).name; }
  // Those that are alive, in the order of their ids.
  const std::vector<FunctionInfo*>& functions() const { return functions_; }
  event::Function describe(FunctionInfo& function);

  Location locate(StackFrame site);
  Location locate(FunctionInfo& function) { return locate(function, function.outline().start); }
  // The running instruction, or else the innermost call in a function that is followed and no builtin. Its function is
  // null if there is none.
  StackFrame current_site() const;

  void note_origin(Shape& shape);
  ShapeNumber number_of(ShapeId shape);
  std::string describe(ShapeId shape) const;
  // None if no event has referred to it.
  ShapeNumber existing_number_of(Shape& shape) const;

  bool keeps_functions_alive = false;
  // Called in a full collection, while the cells that it has not marked can still be read and located.
  std::function<void()> before_forgetting;

 private:
  struct FunctionEntry {
    FunctionId id{};
    std::string name;
  };
  struct ShapeEntry {
    ShapeNumber number{};
    StackFrame origin;
    std::unique_ptr<Location> lost_origin;  // In place of `origin`, once its function has died.
    std::string description;                // Once it has a number.
  };

  struct FileEntry {
    std::weak_ptr<const Source> source;
    std::string name;
  };
  // The sources with one name.
  struct Namesakes {
    size_t first_hash = 0;
    uint32_t texts = 0;
    uint32_t runs = 0;  // The functions that begin at the start of one.
  };

  const FunctionEntry& entry_of(FunctionInfo& function);
  Location locate(FunctionInfo& function, SourceOffset offset);
  std::string file_of(const std::shared_ptr<const Source>& source);
  void define(Shape& shape);
  void trace(Tracer& tracer) override;
  void prune() override;

  Vm& vm_;
  const EventStream& stream_;
  const bool is_complete_;

  boost::unordered_flat_map<FunctionInfo*, FunctionEntry> entries_;
  std::vector<FunctionInfo*> functions_;
  bool is_pruning_ = false;
  uint32_t last_function_ = 0;

  boost::unordered_flat_map<const Source*, FileEntry> files_;
  boost::unordered_flat_map<std::string, Namesakes> namesakes_;

  boost::unordered_flat_map<Shape*, ShapeEntry> shapes_;  // Weak, as is the next.
  boost::unordered_flat_map<Object*, uint32_t> prototypes_;
  ShapeNumber primitives_[raw(ShapeId::FirstObject)] = {};
  uint32_t last_shape_ = 0;
  uint32_t last_prototype_ = 0;
};

}  // namespace hunch
