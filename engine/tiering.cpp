#include "engine/tiering.h"

#include <cmath>

#include "engine/compile_queue.h"
#include "frontend/bytecode/function_code.h"
#include "optimizer/graph/printer.h"
#include "optimizer/optimizer.h"
#include "runtime/activity.h"

namespace hunch {
namespace {

// In runs of a whole function, or the same amount of work in its loops.
constexpr int64_t runs_before_quick = 300;
constexpr int64_t runs_before_thorough = 6000;
constexpr int64_t runs_before_thorough_under_stress = 30;
// In bytes of bytecode. A small loop is cheap to compile well, and gains the most.
constexpr size_t largest_small_loop = 500;
constexpr int64_t largest_budget = 1 << 22;  // It also sets how often the interpreter looks for interrupts.

constexpr uint64_t exits_between_reviews = 16;
constexpr uint64_t entries_per_tolerated_exit = 8;
constexpr double heat_half_life_ms = 30;
constexpr double coldest_heat = 1e-6;

size_t size_of(const FeedbackVector& vector) { return vector.function.code()->bytecode.size(); }
const bytecode::Loop& loop_at(const FeedbackVector& vector, BytecodeOffset offset) {
  return *reinterpret_cast<const bytecode::Loop*>(vector.bytecode + raw(offset));
}

Effort first_effort(FeedbackVector& vector, size_t size, bool has_loop) {
  return size <= largest_small_loop && (has_loop || FunctionHistory::of(vector).deserves_thorough_effort)
             ? Effort::Thorough
             : Effort::Quick;
}

// Entering at an outer loop saves compiling the inner one twice, but the interpreter has to get there first.
BytecodeOffset choose_loop_to_enter(FeedbackVector& vector, BytecodeOffset running) {
  BytecodeOffset chosen = running;
  for (BytecodeOffset outer : loops_around(vector, running)) {
    const LoopSlot& slot = vector[loop_at(vector, outer).slot];
    if (slot.osr_entry || slot.iterations == 0) break;
    chosen = outer;
  }
  return chosen;
}

}  // namespace

Tiering::Tiering(Vm& vm, const EngineOptions& options)
    : vm_(vm), options_(options), queue_(std::make_unique<CompileQueue>(vm)) {
  holds_feedback_strongly = options.is_deterministic;
  stress_countdown = stress_period = options.stress_deopt;
}

Tiering::~Tiering() = default;

void Tiering::renew_budget(FeedbackVector& vector) const {
  // A function that has been compiled many times waits longer and longer.
  uint32_t setbacks = vector.history ? std::min(FunctionHistory::of(vector).compilations / 6, 12U) : 0;
  int64_t budget = (options_.stresses_jit ? 1 : runs_before_quick) * vector.call_cost << setbacks;
  vector.budget = static_cast<int32_t>(options_.has_jit ? std::min(budget, largest_budget) : largest_budget);
}

int32_t Tiering::quick_budget(const OptimizedCode& code) const {
  int64_t runs = options_.stresses_jit ? runs_before_thorough_under_stress : runs_before_thorough;
  return static_cast<int32_t>(std::min<int64_t>(runs * code.vector.call_cost, INT32_MAX));
}

void Tiering::feedback_created(FeedbackVector& vector) {
  renew_budget(vector);
  observer_->feedback_created(vector);
}

bool Tiering::is_optimizable(FeedbackVector& vector) {
  if (!options_.has_jit) return false;
  FunctionHistory& history = FunctionHistory::of(vector);
  if (!history.refusal && size_of(vector) > largest_optimizable_bytecode) {
    history.refusal = "it is too large to compile";
    observer_->refused(vector.function, history.refusal);
  }
  return !history.refusal;
}

void Tiering::function_is_hot(FeedbackVector& vector) {
  renew_budget(vector);
  if (!is_optimizable(vector)) return;
  FunctionHistory& history = FunctionHistory::of(vector);
  history.calls_when_last_hot = vector.call_count;
  if (!history.code) request(vector, first_effort(vector, size_of(vector), has_hot_loop(vector)));
}

void Tiering::loop_is_hot(InterpreterFrame& frame, LoopSlot& slot) {
  FeedbackVector& vector = frame.vector();
  renew_budget(vector);
  if (!is_optimizable(vector)) return;
  FunctionHistory& history = FunctionHistory::of(vector);
  // Unless one call has used up a whole budget, the next call is soon enough to enter optimized code.
  bool is_long_call =
      vector.call_count == 1 || history.calls_when_last_hot == vector.call_count || options_.stresses_jit;
  if (vector.call_count > 1) function_is_hot(vector);
  if (!is_long_call || slot.osr_entry || history.is_compiling_loop) return;
  BytecodeOffset loop = choose_loop_to_enter(vector, vector.site_of(&slot));
  compile(vector, first_effort(vector, -raw(loop_at(vector, loop).target), true), loop, &frame);
}

bool Tiering::quick_code_is_hot(OptimizedCode& code) {
  code.budget = quick_budget(code);
  install_finished();
  // A frame that is still here a whole budget later is in a long loop, from where it can enter the better code.
  if (code.state != OptimizedCode::State::Linked) return code.osr_loop || code.overtime++ > 0;
  FunctionHistory& history = FunctionHistory::of(code.vector);
  history.deserves_thorough_effort = true;
  if (!code.osr_loop) {
    request(code.vector, Effort::Thorough);
  } else if (!history.is_compiling_loop) {
    compile(code.vector, Effort::Thorough, code.osr_loop);
  }
  return false;
}

void Tiering::guard_failed(OptimizedCode& code, GuardInfo& guard, Value tested) {
  observer_->guard_failed(code, guard, tested);
  if (code.state != OptimizedCode::State::Linked) return;
  bool is_due = code.failures % exits_between_reviews == 0;
  uint64_t recent_entries =
      is_due ? code.entries - std::exchange(code.entries_at_last_review, code.entries) : UINT64_MAX;
  if (code.osr_loop || code.failures * entries_per_tolerated_exit > code.entries ||
      recent_entries < exits_between_reviews * entries_per_tolerated_exit) {
    unlink(code, UnlinkReason::ExitsTooOften);
  } else if (is_due) {
    request(code.vector, code.effort);
  }
}

void Tiering::unlink(OptimizedCode& code, UnlinkReason reason) {
  code.unlink();
  renew_budget(code.vector);
  observer_->unlinked(code, reason);
}

void Tiering::invalidate(Cell* dependent, BreakReason reason) {
  auto& code = static_cast<OptimizedCode&>(*dependent);
  bool was_linked = code.state == OptimizedCode::State::Linked;
  code.invalidate();
  if (!was_linked) return;
  FunctionHistory::of(code.vector).record_invalidation(reason);
  renew_budget(code.vector);
  observer_->invalidated(code, reason);
}

void Tiering::request(FeedbackVector& vector, Effort effort) {
  if (FunctionHistory::of(vector).is_compiling) return;
  if (is_synchronous_) return compile(vector, effort);
  double now = clock_.milliseconds();
  auto found = std::ranges::find(requests_, &vector, &Request::vector);
  if (found == requests_.end()) found = requests_.insert(found, {&vector, effort, 0, now});
  *found = {&vector, effort, found->heat * std::exp2((found->last_heated_ms - now) / heat_half_life_ms) + 1, now};
  start_hottest_requests();
}

void Tiering::start_hottest_requests() {
  while (!requests_.empty() && !queue_->is_full()) {
    auto heat_of = [now = clock_.milliseconds()](const Request& each) {
      return each.heat * std::exp2((each.last_heated_ms - now) / heat_half_life_ms);
    };
    auto hottest = std::ranges::max_element(requests_, {}, heat_of);
    if (heat_of(*hottest) < coldest_heat) return requests_.clear();
    Request request = *hottest;
    requests_.erase(hottest);
    compile(*request.vector, request.effort);
  }
}

void Tiering::optimize_now(FeedbackVector& vector, Effort effort) {
  if (!is_optimizable(vector)) return;
  queue_->wait_until_idle();
  install_finished();
  compile(vector, effort);
  queue_->wait_until_idle();
  install_finished();
}

void Tiering::compile(FeedbackVector& vector, Effort effort, std::optional<BytecodeOffset> loop,
                      InterpreterFrame* hints) {
  ActivityScope activity(vm_, Activity::Compiling);
  Stopwatch stopwatch;
  FunctionHistory& history = FunctionHistory::of(vector);
  (loop ? history.is_compiling_loop : history.is_compiling) = true;
  history.compilations++;
  compiling_.push_back(vm_.heap.make<OptimizedCode>(vector, effort, loop, ++compilations_));
  auto job = std::make_unique<CompileJob>(*compiling_.back());
  job->detail = observer_->detail_wanted(vector.function);
  job->graph.is_verified = options_.stresses_jit || options_.exposes_internals;
  build_graph(job->graph, hints);
  job->report.compile_ms = stopwatch.milliseconds();
  bool waits = is_synchronous_ || job->detail == Detail::Passes;
  queue_->add(std::move(job));
  if (!waits) return;
  queue_->wait_until_idle();
  install_finished();
}

void Tiering::service_interrupt() {
  install_finished();
  start_hottest_requests();
  observer_->service();
}

void Tiering::install_finished() {
  while (std::unique_ptr<CompileJob> job = queue_->take_finished()) {
    install(*job);
    std::erase(compiling_, &job->graph.code);
  }
}

void Tiering::install(CompileJob& job) {
  OptimizedCode& code = job.graph.code;
  FunctionHistory& history = FunctionHistory::of(code.vector);
  (code.osr_loop ? history.is_compiling_loop : history.is_compiling) = false;
  if (!code.machine_code) {
    history.refusal = "there is no memory for machine code";
    return observer_->refused(code.vector.function, history.refusal);
  }
  // The program has run on while the code was compiled.
  if (!std::ranges::all_of(job.graph.assumptions, &Assumption::holds)) return;
  for (Assumption* assumption : job.graph.assumptions) assumption->add_dependent(&code);
  if (OptimizedCode* previous = code.predecessor()) unlink(*previous, UnlinkReason::Superseded);
  code.budget = quick_budget(code);
  code.link();
  job.report.inlining = std::move(job.graph.inlining);
  if (job.detail >= Detail::Listings) job.report.graph = print(job.graph, ir::Numbering::InOrder);
  observer_->compiled(code, job.report);
}

}  // namespace hunch
