#include "engine/tiering.h"

#include <cmath>

#include "engine/compile_queue.h"
#include "frontend/bytecode/function_code.h"
#include "optimizer/graph/printer.h"
#include "optimizer/optimizer.h"
#include "runtime/activity.h"
#include "runtime/processors.h"
#include "runtime/regexp/regexp_object.h"

namespace hunch {
namespace {

constexpr Budgets with_spare_processor{
    .for_any_function = 20'000, .runs_before_quick = 60, .for_each_quick_node = 8'000};
constexpr Budgets on_one_processor{.for_any_function = 80'000, .runs_before_quick = 240, .for_each_quick_node = 60'000};
constexpr int64_t quick_budget_per_node_under_stress = 50;
constexpr int64_t largest_budget = 1 << 22;  // It also sets how often the interpreter looks for interrupts.

constexpr uint64_t exits_between_reviews = 16;
constexpr uint64_t entries_per_tolerated_exit = 8;
constexpr double heat_half_life_ms = 30;
constexpr double coldest_heat = 1e-6;

// A deterministic run has the same events on any machine.
const Budgets& budgets_for(const EngineOptions& options) {
  return options.is_deterministic || processor_count() > 1 ? with_spare_processor : on_one_processor;
}

size_t size_of(const FeedbackVector& vector) { return vector.function.code()->bytecode.size(); }
const bytecode::Loop& loop_at(const FeedbackVector& vector, BytecodeOffset offset) {
  return *reinterpret_cast<const bytecode::Loop*>(vector.bytecode + raw(offset));
}

bool& is_compiling(FeedbackVector& vector, std::optional<BytecodeOffset> loop) {
  FunctionHistory& history = FunctionHistory::of(vector);
  return loop ? history.is_compiling_loop : history.is_compiling;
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
    : vm_(vm), options_(options), budgets_(budgets_for(options)), queue_(std::make_unique<CompileQueue>(vm)) {
  holds_feedback_strongly = options.is_deterministic;
  stress_countdown = stress_period = options.stress_deopt;
  is_eager = options.stresses_jit;
  optimizer_options.verifies_graph = options.verifies || options.stresses_jit || options.exposes_internals;
  optimizer_options.checks_claims = options.verifies;
  optimizer_options.skipped_passes = options.skipped_passes;
  if (options.has_jit) vm.state<RegExpTier>().translator = this;
}

Tiering::~Tiering() = default;

void Tiering::renew_budget(FeedbackVector& vector) const {
  // A function that has been compiled many times waits longer and longer.
  uint32_t setbacks = vector.history ? std::min(FunctionHistory::of(vector).compilations / 6, 12U) : 0;
  int64_t usual = budgets_.for_any_function + budgets_.runs_before_quick * vector.call_cost;
  int64_t budget = (options_.stresses_jit ? vector.call_cost : usual) << setbacks;
  vector.budget = static_cast<int32_t>(options_.has_jit ? std::min(budget, largest_budget) : largest_budget);
}

int32_t Tiering::quick_budget(const OptimizedCode& code) const {
  // In a large graph each node takes LLVM longer, and a smaller part of them is hot.
  constexpr int64_t nodes_that_double_the_price = 200;
  int64_t usual = budgets_.for_each_quick_node;
  int64_t per_node = options_.stresses_jit ? quick_budget_per_node_under_stress
                                           : usual + usual * code.node_count / nodes_that_double_the_price;
  return static_cast<int32_t>(std::min<int64_t>(per_node * code.node_count, INT32_MAX));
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
  if (!history.code) request({&vector, first_effort()});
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
  if (!is_long_call || slot.osr_entry) return;
  request({&vector, first_effort(), choose_loop_to_enter(vector, vector.site_of(&slot))});
}

bool Tiering::quick_code_is_hot(OptimizedCode& code) {
  code.budget = quick_budget(code);
  install_finished();
  start_hottest_requests();
  // A frame that is still here a whole budget later is in a long loop, from where it can enter the better code.
  if (code.state != OptimizedCode::State::Linked) return code.osr_loop || code.overtime++ > 0;
  if (options_.only_effort != Effort::Quick) request({&code.vector, Effort::Thorough, code.osr_loop});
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
    abandon_successor(code);
  } else if (is_due) {
    request({&code.vector, code.effort});
  }
}

// The interpreter notes that the handler has been entered, so the next version has it.
void Tiering::handler_missed(OptimizedCode& code) {
  code.missed_handlers++;
  bool is_due = code.missed_handlers % exits_between_reviews == 0;
  if (is_due && code.state == OptimizedCode::State::Linked) request({&code.vector, code.effort, code.osr_loop});
}

// Thorough code that is on its way has most likely placed the same lost bet, and the function would wait for it in the
// interpreter.
void Tiering::abandon_successor(const OptimizedCode& code) {
  auto successor = std::ranges::find_if(compiling_, [&](const OptimizedCode* each) {
    return &each->vector == &code.vector && each->osr_loop == code.osr_loop && each->effort == Effort::Thorough;
  });
  if (code.effort != Effort::Quick || successor == compiling_.end()) return;
  queue_->skip(**successor);
  abandoned_.push_back(*successor);
  compiling_.erase(successor);
  is_compiling(code.vector, code.osr_loop) = false;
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
  if (!was_linked) return observer_->outdated(code, reason);
  abandon_successor(code);
  FunctionHistory::of(code.vector).record_invalidation(reason);
  renew_budget(code.vector);
  observer_->invalidated(code, reason);
}

void Tiering::request(Target target) {
  if (is_compiling(*target.vector, target.loop)) return;
  if (is_synchronous_) return compile(target);
  double now = clock_.milliseconds();
  auto found = std::ranges::find_if(requests_, [&](const Request& each) {
    return each.target.vector == target.vector && each.target.loop.has_value() == target.loop.has_value();
  });
  if (found == requests_.end()) found = requests_.insert(found, {target, 0, now});
  *found = {target, found->heat_at(now) + 1, now};
  start_hottest_requests();
}

double Tiering::Request::heat_at(double now) const {
  return heat * std::exp2((last_heated_ms - now) / heat_half_life_ms);
}

void Tiering::start_hottest_requests() {
  // While hotter ones keep coming, a request's turn never does, and it would keep its function alive.
  double now = clock_.milliseconds();
  std::erase_if(requests_, [&](const Request& each) { return each.heat_at(now) < coldest_heat; });
  for (Effort effort : {Effort::Quick, Effort::Thorough}) {
    while (!requests_.empty() && !queue_->is_full(effort)) {
      auto hottest = std::ranges::max_element(
          requests_, {}, [&](const Request& each) { return each.target.effort == effort ? each.heat_at(now) : -1; });
      if (hottest->target.effort != effort) break;
      Request request = *hottest;
      requests_.erase(hottest);
      compile(request.target);
    }
  }
}

// What the code that is being replaced guessed, or else the registers of a frame that is in the loop.
std::span<const Value> Tiering::hints_for(const OptimizedCode& code) const {
  constexpr int deepest_frame = 64;
  if (!code.osr_loop) return {};
  if (const OptimizedCode* previous = code.predecessor()) return previous->guesses;
  const uint8_t* end = code.vector.bytecode + raw(*code.osr_loop);
  Frame* frame = vm_.top_frame;
  for (int depth = 0; frame && depth < deepest_frame; depth++, frame = frame->caller) {
    if (frame->owner != &code.vector) continue;
    auto& running = static_cast<InterpreterFrame&>(*frame);
    if (running.pc() <= end && running.pc() >= end + raw(loop_at(code.vector, *code.osr_loop).target))
      return {running.registers(), code.vector.register_count};
  }
  return {};
}

void Tiering::optimize_now(FeedbackVector& vector, std::optional<Effort> effort) {
  if (!is_optimizable(vector)) return;
  std::erase_if(requests_, [&](const Request& each) { return each.target.vector == &vector; });
  queue_->wait_until_idle();
  install_finished();
  compile({&vector, effort.value_or(options_.only_effort.value_or(Effort::Thorough))});
  queue_->wait_until_idle();
  install_finished();
}

void Tiering::discard_all_code() {
  queue_->drop_jobs();
  for (OptimizedCode* code : compiling_) is_compiling(code->vector, code->osr_loop) = false;
  compiling_.clear();
  abandoned_.clear();
  for (Cell* cell : vm_.heap.list_cells()) {
    auto* code = cell->try_as<OptimizedCode>();
    if (!code || code->state != OptimizedCode::State::Linked) continue;
    code->unlink();
    FunctionHistory::of(code->vector).compilations = 0;
    renew_budget(code->vector);
  }
}

void Tiering::compile(Target target) {
  FeedbackVector& vector = *target.vector;
  ActivityScope activity(vm_, Activity::Compiling);
  auto stopwatch = Stopwatch::of_this_thread();
  is_compiling(vector, target.loop) = true;
  FunctionHistory::of(vector).compilations++;
  compiling_.push_back(vm_.heap.make<OptimizedCode>(vector, target.effort, target.loop, ++compilations_));
  auto job = std::make_unique<CompileJob>(*compiling_.back(), optimizer_options);
  job->detail = observer_->detail_wanted(vector.function);
  if (job->options.verifies_graph || job->options.checks_claims) job->graph.code.name = vector.function.display_name();
  build_graph(job->graph, hints_for(job->graph.code), job->options);
  job->graph.code.node_count = job->graph.node_count();
  job->report.compile_ms = stopwatch.milliseconds();
  bool waits = is_synchronous_ || job->detail == Detail::Passes;
  queue_->add(std::move(job));
  if (!waits) return;
  queue_->wait_until_idle();
  install_finished();
}

void Tiering::translate(std::shared_ptr<regexp::Translation> translation) {
  queue_->add(std::move(translation));
  if (!is_synchronous_) return;
  ActivityScope activity(vm_, Activity::Compiling);
  queue_->wait_until_idle();
}

void Tiering::service_interrupt() {
  install_finished();
  start_hottest_requests();
  observer_->service();
}

void Tiering::install_finished() {
  while (std::unique_ptr<CompileJob> job = queue_->take_finished()) {
    bool was_abandoned = std::erase(abandoned_, &job->graph.code) != 0;
    if (!was_abandoned) install(*job);
    std::erase(compiling_, &job->graph.code);
  }
}

void Tiering::install(CompileJob& job) {
  OptimizedCode& code = job.graph.code;
  FunctionHistory& history = FunctionHistory::of(code.vector);
  is_compiling(code.vector, code.osr_loop) = false;
  if (!code.machine_code) {
    history.refusal = job.refusal;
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
