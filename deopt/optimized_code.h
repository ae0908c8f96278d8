// deopt/optimized_code.h: one compiled version of a function, with all that is needed to leave it or discard it.
// Its machine code is freed with this cell, which any frame that is running the code keeps alive.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "deopt/effort.h"
#include "deopt/frame_state.h"
#include "deopt/function_history.h"
#include "interpreter/interpreter.h"
#include "runtime/limits.h"

namespace hunch {

namespace ir {
struct Claims;
}

enum class SiteId : uint32_t { None = UINT32_MAX };

// An instruction of the function, or of one that was inlined at `caller`.
struct Site {
  FunctionInfo* function = nullptr;
  BytecodeOffset offset{};
  SiteId caller = SiteId::None;
  Bet bet;
};

struct InliningDecision {
  SiteId site{};
  FunctionInfo* callee = nullptr;
  const char* refusal = nullptr;  // Null if it was inlined.
  double frequency = 0;           // Runs of the call for each run of the outermost function.
};

// An operation that is compiled without a test because of an assumption.
struct Reliance {
  Assumption* assumption = nullptr;
  SiteId site{};
};

struct GuardInfo {
  uint32_t id = 0;  // The same in the graph, the trace and the log.
  SiteId site{};
  DeoptReason reason{};
  bool is_hoisted = false;
  std::optional<ValueFormat> tested;  // How to read the value that it tested, if the code passes that on.
  // What it expects: one of these shapes, or else this cell, or else what the text says.
  std::vector<ShapeId> expected_shapes;
  Cell* expected_cell = nullptr;
  std::string expected_text;
  uint64_t failures = 0;
};

// The back end's: owns the executable memory.
struct MachineCode {
  virtual ~MachineCode() = default;
  Entry entry = nullptr;  // Also where the code begins.
  size_t size = 0;

  // The instructions from `offset` up to the next position's come from `site`.
  struct Position {
    uint32_t offset;
    SiteId site;
    std::optional<uint32_t> guard;
  };
  std::vector<Position> positions;  // In order. Empty unless someone is observing.
};

// The record that optimized code links into the chain of frames, unless it calls nothing that could look at it.
struct OptimizedFrame {
  Frame* caller;
  OptimizedCode* code;
  SiteId site;
  // After a call, the code leaves if the result is at least this. It is the exception sentinel, until invalidation
  // makes it 0. So the test that every call needs anyway also finds out whether the code is still right.
  uint64_t lowest_failure;
};
static_assert(offsetof(OptimizedFrame, site) == offsetof(Frame, position));

class OptimizedCode : public CustomCell {
 public:
  enum class State : uint8_t {
    Compiling,
    Linked,
    Unlinked,     // Nothing new enters it, but it is still right.
    Invalidated,  // It relies on something that is no longer true.
  };

  OptimizedCode(FeedbackVector& vector, Effort effort, std::optional<BytecodeOffset> osr_loop, uint32_t id)
      : vector(vector), effort(effort), osr_loop(osr_loop), id(id) {}

  void keep_alive(Cell* cell) {
    roots_.push_back(cell);
    write_barrier();
  }
  // What the function's entry, or its loop, leads to now. May be null.
  OptimizedCode* predecessor() const;
  // Makes that lead here, once the predecessor is unlinked.
  void link();
  void unlink();
  // Unlinks it, and makes each of its frames leave as soon as the call in that frame returns.
  void invalidate();
  // The site and its callers, innermost first.
  std::vector<StackFrame> frames_at(SiteId site) const;
  void trace(Tracer& tracer);

  FeedbackVector& vector;
  const Effort effort;
  const std::optional<BytecodeOffset> osr_loop;  // The Loop instruction from which it is entered.
  const uint32_t id;
  State state = State::Compiling;
  std::string name;  // Of the function, for a verifier's messages.

  // The machine code updates these two.
  uint64_t entries = 0;
  int32_t budget = 0;  // Of quick code.

  uint64_t failures = 0;
  uint64_t entries_at_last_review = 0;
  uint64_t missed_handlers = 0;  // Throws that left the code, and were then caught in one of its functions.
  bool has_missed_cold_path = false;
  uint32_t node_count = 0;  // Of its graph, which says what compiling it costs.
  uint32_t overtime = 0;    // How often its budget has run out since it was unlinked.

  // The compile thread writes these before the code is linked.
  std::vector<Value> guesses;  // Of OSR code: the registers that it takes for constants. The rest are undefined.
  std::vector<Site> sites;
  std::vector<GuardInfo> guards;
  std::vector<Exit> exits;
  std::vector<Reliance> reliances;
  std::shared_ptr<ir::Claims> claims;  // With --verify: what the code tests as it runs.
  bool links_frame = false;
  std::unique_ptr<MachineCode> machine_code;

 private:
  LoopSlot& loop_slot() const;
  std::vector<Cell*> roots_;
  std::optional<MemoryCharge> charge_;  // For the machine code.
};

// What optimized code and its exits ask of the engine.
class DeoptClient : public InterpreterClient {
 public:
  static DeoptClient& of(Vm& vm) { return static_cast<DeoptClient&>(*vm.tiers); }

  // The failure has been counted. `tested` is the hole if it is not known.
  virtual void guard_failed(OptimizedCode& code, GuardInfo& guard, Value tested) = 0;
  // An exception has left the code for a handler that the code does not have.
  virtual void handler_missed(OptimizedCode& code) = 0;
  // Quick code has used up its budget, and needs a new one. Returns whether it should leave for better code.
  virtual bool quick_code_is_hot(OptimizedCode& code) = 0;

  // With --stress-deopt, every guard counts this down and fails when it reaches 0.
  uint32_t stress_countdown = 0;
  uint32_t stress_period = 0;

 protected:
  ~DeoptClient() = default;
};

// Optimized code calls this to leave, and returns what it returns. `live` has the exit's live values.
Value take_exit(OptimizedCode* code, uint32_t exit, const uint64_t* live);

// The JavaScript stack, innermost first, without builtins. The same in both tiers.
std::vector<StackFrame> walk_stack(Vm& vm, size_t limit);

}  // namespace hunch
