// engine/events/recorder.cpp: decides which of the things that the tiers report become events, and when.
#include "engine/events/recorder.h"

#include <filesystem>

#include "engine/events/cache_tracker.h"
#include "engine/events/change_tracker.h"
#include "engine/events/profile/work_tracker.h"
#include "engine/events/tier_events.h"
#include "engine/runtime.h"
#include "engine/tiering.h"
#include "feedback/call_cache.h"
#include "frontend/bytecode/function_code.h"

namespace hunch {
namespace {

constexpr double first_checkpoint_ms = 250;  // The next is at twice the time, so all cost as much as two summaries.

// What only a diagnosis needs.
struct Diagnosis {
  Diagnosis(Vm& vm, const EventStream& stream, Catalog& catalog)
      : changes(vm, stream, catalog),
        caches(catalog),
        profiler(vm, stream, catalog),
        work(vm, stream, catalog, profiler) {}

  ChangeTracker changes;
  CacheTracker caches;
  Profiler profiler;
  WorkTracker work;
  uint64_t compilations = 0;
  std::vector<OptimizedCode*> codes;  // Weak.
  std::vector<event::Summary::Exits> exits_of_dead_code;
  const OptimizedCode* just_left = nullptr;  // For a new path or at its loop's end, and not yet replaced.
};

// OSR code leaves through a guard when its loop ends, but no bet is lost.
bool is_deopt(const GuardInfo& guard) { return guard.failures != 0 && guard.reason != DeoptReason::LoopFinished; }

void add_exits(std::vector<event::Summary::Exits>& exits, const OptimizedCode& code) {
  for (const GuardInfo& guard : code.guards) {
    if (is_deopt(guard)) exits.push_back({id_of(code), guard.id, guard.failures});
  }
}

// Empty unless the object has the property in a field whose type says nothing.
std::optional<std::string> describe_untyped_field(Value receiver, PropertyKey key) {
  if (receiver.is_hole() || !receiver.is(CellKind::Object) || !key || key.is_index()) return {};
  Shape* shape = receiver.as_object()->shape();
  Shape* field = shape->mode() == ShapeMode::Shared ? shape->find_field(key) : nullptr;
  if (!field || field->field_type().representation != Representation::Any) return {};
  Value value = receiver.as_object()->field(field->offset());
  if (value.is_nullish()) return "nullish";
  if (value.is_int32()) return "int32";
  return value.is_number() ? "double" : "other";
}

// The object that the running instruction accesses. Only the interpreter has it where it can be found.
Value receiver_of(const Vm& vm, const FeedbackVector& vector) {
  if (!vm.top_frame || vm.top_frame->owner != &vector) return {};
  auto& frame = static_cast<InterpreterFrame&>(*vm.top_frame);
  return visit_instruction(frame.pc(), [&](const auto& instruction) -> Value {
    if constexpr (requires { instruction.object; }) return frame[instruction.object.id];
    if constexpr (requires { instruction.array; }) return frame[instruction.array.id];
    return {};
  });
}

}  // namespace

class Recorder::Listener final : public TierObserver {
 public:
  Listener(Runtime& runtime, RecorderOptions options, std::vector<EventSink*> sinks)
      : vm_(runtime.vm()),
        tiering_(runtime.tiering()),
        options_(std::move(options)),
        is_synchronous_(runtime.options().is_deterministic || runtime.options().stresses_jit),
        stream_(std::move(sinks)),
        catalog_(vm_, stream_, options_.diagnoses) {
    tiering_.observe(*this);
    if (!options_.diagnoses) return;
    std::error_code ignored;
    stream_.send(event::Start{.jit = runtime.options().has_jit,
                              .synchronous = is_synchronous_,
                              .directory = std::filesystem::current_path(ignored)});
    stream_.flush();
    tiering_.observes_megamorphic_sites = true;
    tiering_.optimizer_options.counts_loops = options_.counts_loops;
    diagnosis_.emplace(vm_, stream_, catalog_);
    catalog_.keeps_functions_alive = options_.wants_listings != nullptr;
    catalog_.before_forgetting = [this] { forget_dead_code(); };
  }

  ~Listener() override {
    static TierObserver nobody;  // It has no state.
    tiering_.observe(nobody);
    tiering_.observes_megamorphic_sites = false;
    tiering_.optimizer_options.counts_loops = false;
  }

  void finish(Ending ending, const std::string& error) {
    diagnosis_->profiler.sampler().stop();
    if (options_.wants_listings) send_bytecode();
    event::Summary summary = summarize();
    summary.stopped = ending == Ending::Stopped;
    if (!error.empty()) summary.error = error;
    diagnosis_->caches.summarize(summary);
    stream_.send(std::move(summary));
    stream_.flush();
  }

  // Functions are announced, and their caches as they stand. Only new code says where it is when it is sampled.
  void take_in_earlier_code() {
    ActivityScope activity(vm_, Activity::Recording);
    RootedVector<FeedbackVector*> vectors(vm_.heap);
    for (Cell* cell : vm_.heap.list_cells()) {
      if (auto* vector = cell->try_as<FeedbackVector>()) vectors.push_back(vector);
    }
    for (FeedbackVector* vector : vectors) {
      feedback_created(*vector);
      for (const SlotEntry& entry : vector->function.code()->slots) {
        if (entry.kind == SlotKind::Property) take_in_cache(*vector, (*vector)[Slot<SlotKind::Property>{entry.offset}]);
      }
    }
  }

  void take_in_cache(FeedbackVector& vector, PropertySlot& slot) {
    slot.megamorphic_hits = 0;  // The first accesses are all reported.
    if (slot.state == CacheState::Megamorphic)
      return cache_changed(vector, slot, CacheState::Polymorphic, ShapeId::None, slot.key);
    for (size_t i = 0; i < slot.count; i++)
      cache_changed(vector, slot, CacheState::Uninitialized, slot.entry(i).shape, slot.key);
  }

  Sampler& sampler() { return diagnosis_->profiler.sampler(); }

  Detail detail_wanted(FunctionInfo& function) override {
    if (!wants_listings(function)) return diagnosis_ || options_.reports_seen_values ? Detail::Positions : Detail::None;
    return options_.lists_passes ? Detail::Passes : Detail::Listings;
  }

  void compiled(OptimizedCode& code, CompileReport& report) override {
    ActivityScope activity(vm_, Activity::Recording);
    stream_.send(describe_compilation(catalog_, code, report));
    if (!diagnosis_) return;
    if (const OptimizedCode*& left = diagnosis_->just_left; left && &left->vector == &code.vector) left = nullptr;
    vm_.heap.tenure(&code);
    diagnosis_->compilations++;
    diagnosis_->codes.push_back(&code);
    diagnosis_->profiler.add(code);
    compile_ms_ += report.compile_ms;
    if (report.graph.empty()) return;
    for (CompileReport::Pass& pass : report.passes) {
      event::Listing listing = list_code(catalog_, code, "pass", std::move(pass.graph));
      listing.pass = pass.name;
      stream_.send(std::move(listing));
    }
    stream_.send(list_code(catalog_, code, "graph", std::move(report.graph)));
    stream_.send(list_code(catalog_, code, "llvm", std::move(report.llvm)));
    stream_.send(list_code(catalog_, code, "asm", std::move(report.assembly)));
  }

  void refused(FunctionInfo& function, const char* reason) override {
    stream_.send(event::Refuse{catalog_.locate(function), reason});
  }

  void guard_failed(OptimizedCode& code, GuardInfo& guard, Value tested) override {
    if (diagnosis_ && (guard.reason == DeoptReason::NeverExecuted || guard.reason == DeoptReason::LoopFinished))
      diagnosis_->just_left = &code;
    if (guard.failures != 1 || !is_deopt(guard)) return;
    ActivityScope activity(vm_, Activity::Recording);
    event::Deopt event = describe_failure(catalog_, code, guard, tested);
    if (event.seen_shape != ShapeNumber::None) event.change = cause_of(tested, tested.as_cell()->shape_id());
    stream_.send(std::move(event));
  }

  void unlinked(OptimizedCode& code, UnlinkReason reason) override {
    bool has_deopts = std::ranges::any_of(code.guards, is_deopt);
    const char* name = reason == UnlinkReason::Superseded ? "superseded"
                       : has_deopts                       ? "exits-too-often"
                                                          : "loop-finished";
    stream_.send(event::Unlink{locate_code(catalog_, code), id_of(code), name});
  }

  void invalidated(OptimizedCode& code, BreakReason reason) override {
    ActivityScope activity(vm_, Activity::Recording);
    invalidations_++;
    stream_.send(describe_invalidation(catalog_, code, reason));
  }

  // A write that comes late is often after a loop, or on a path that had never run, so the code has left just before
  // it. If it changes a prototype or a field's type, the code that follows pays for it all the same.
  void outdated(OptimizedCode& code, BreakReason reason) override {
    bool lasts = reason == BreakReason::PrototypeChanged || reason == BreakReason::FieldTypeChanged;
    if (!lasts || !diagnosis_ || diagnosis_->just_left != &code) return;
    diagnosis_->just_left = nullptr;
    invalidated(code, reason);
  }

  void feedback_created(FeedbackVector& vector) override {
    if (!diagnosis_ || !catalog_.follows(vector.function)) return;
    ActivityScope activity(vm_, Activity::Recording);
    catalog_.id_of(vector.function);
    diagnosis_->profiler.add(vector);
    // Optimized code does not report the targets that it meets, but this is a first call, whose caller can be found.
    if (is_builtin(vector.function) || vector.function.outline().kind <= FunctionKind::Module) return;
    StackFrame caller = catalog_.current_site();
    if (CallSlot* slot = call_slot_at(caller); slot && slot->state == CallState::Several)
      megamorphic_call(*FeedbackVector::of(*caller.function), *slot, &vector.function);
  }

  void cache_changed(FeedbackVector& vector, PropertySlot& slot, CacheState from, ShapeId shape,
                     PropertyKey key) override {
    if (!is_reported(vector)) return;
    ActivityScope activity(vm_, Activity::Recording);
    StackFrame site{&vector.function, vector.site_of(&slot)};
    Value receiver = receiver_of(vm_, vector);
    ShapeNumber number = catalog_.number_of(shape);
    if (diagnosis_ && slot.state == CacheState::Megamorphic) diagnosis_->caches.note_turning_megamorphic(slot, number);
    stream_.send(event::Ic{catalog_.locate(site), operation_at(site), key ? std::optional(key.to_utf8()) : std::nullopt,
                           name_of(from), name_of(slot.state), catalog_.describe(shape), number,
                           cause_of(receiver, shape), describe_untyped_field(receiver, key)});
  }

  void megamorphic_access(FeedbackVector& vector, PropertySlot& slot, ShapeId shape) override {
    if (shape == ShapeId::None || !is_reported(vector)) return;
    ActivityScope activity(vm_, Activity::Recording);
    ShapeNumber number = catalog_.number_of(shape);
    if (!diagnosis_->caches.note_receiver(slot, number)) return;
    stream_.send(event::Receiver{catalog_.locate({&vector.function, vector.site_of(&slot)}), number,
                                 cause_of(receiver_of(vm_, vector), shape)});
  }

  void megamorphic_call(FeedbackVector& vector, CallSlot& slot, Cell* target) override {
    if (!is_reported(vector)) return;
    ActivityScope activity(vm_, Activity::Recording);
    auto* closure = target->try_as<Closure>();
    FunctionInfo* body = closure ? closure->info() : target->try_as<FunctionInfo>();
    // Bound functions and proxies come and go, so all of one sort count as one target.
    const Cell* identity = body ? body : target->try_as<NativeFunction>() ? target : nullptr;
    if (!diagnosis_->caches.note_target(slot, identity)) return;
    stream_.send(event::Target{catalog_.locate({&vector.function, vector.site_of(&slot)}), describe_function(target),
                               body ? catalog_.locate(*body) : Location()});
  }

  void service() override {
    if (!diagnosis_ || !diagnosis_->profiler.sampler().wants_draining()) return;
    ActivityScope activity(vm_, Activity::Recording);
    diagnosis_->profiler.drain();
    if (options_.makes_checkpoints && stream_.now_ms() >= next_checkpoint_ms_) {
      next_checkpoint_ms_ = 2 * stream_.now_ms();
      event::Summary checkpoint = summarize();
      checkpoint.is_final = false;
      stream_.send(std::move(checkpoint));
    }
    stream_.flush();
  }

 private:
  bool is_reported(FeedbackVector& vector) const {
    return !is_builtin(vector.function) && catalog_.follows(vector.function);
  }

  void forget_dead_code() {
    ActivityScope activity(vm_, Activity::Recording);
    diagnosis_->profiler.forget_dead_code();
    diagnosis_->caches.forget_dead_functions();
    auto is_dead = [](const OptimizedCode* code) { return code && !code->is_marked(); };
    for (const OptimizedCode* code : diagnosis_->codes) {
      if (is_dead(code)) add_exits(diagnosis_->exits_of_dead_code, *code);
    }
    std::erase_if(diagnosis_->codes, is_dead);
    if (is_dead(diagnosis_->just_left)) diagnosis_->just_left = nullptr;
  }

  bool wants_listings(FunctionInfo& function) {
    return options_.wants_listings && options_.wants_listings(catalog_.describe(function));
  }

  ChangeId cause_of(Value value, ShapeId shape) const {
    return diagnosis_ ? diagnosis_->changes.cause_of(value, shape) : ChangeId::None;
  }

  // Offering an inner function adds it to the catalog, so its own inner functions come up in turn.
  void send_bytecode() {
    for (size_t i = 0; i < catalog_.functions().size(); i++) {
      FunctionInfo& function = *catalog_.functions()[i];
      bool is_offered = FeedbackVector::of(function) || options_.lists_unused_functions;
      if (is_offered && wants_listings(function)) {
        if (function.ensure_compiled().is_throw()) vm_.take_exception();
        if (function.code()) stream_.send(list_bytecode(catalog_, function));
      }
      if (!options_.lists_unused_functions || !function.code() || is_builtin(function)) continue;
      for (uint32_t inner = 0; inner < function.code()->functions.size(); inner++)
        catalog_.id_of(*function.inner_function(inner));
    }
  }

  event::Summary summarize() {
    event::Summary summary{.compiler_ms = round_time(compile_ms_),
                           .compilations = diagnosis_->compilations,
                           .invalidations = invalidations_,
                           .minor_collections = vm_.heap.statistics().minor_collections,
                           .full_collections = vm_.heap.statistics().full_collections};
    summary.guards = diagnosis_->exits_of_dead_code;
    for (const OptimizedCode* code : diagnosis_->codes) add_exits(summary.guards, *code);
    std::ranges::sort(summary.guards, {}, [](const auto& exits) { return std::pair(exits.code, exits.guard); });
    for (const event::Summary::Exits& exits : summary.guards) summary.exits += exits.count;
    diagnosis_->changes.summarize(summary);
    diagnosis_->work.summarize(summary.profile_ms);
    diagnosis_->profiler.summarize(summary, is_synchronous_ ? Compiling::Awaited : Compiling::InBackground);
    return summary;
  }

  Vm& vm_;
  Tiering& tiering_;
  const RecorderOptions options_;
  const bool is_synchronous_;
  EventStream stream_;
  Catalog catalog_;
  std::optional<Diagnosis> diagnosis_;
  double compile_ms_ = 0;
  uint64_t invalidations_ = 0;
  double next_checkpoint_ms_ = first_checkpoint_ms;
};

Recorder::Recorder(Runtime& runtime, RecorderOptions options, std::vector<EventSink*> sinks)
    : listener_(std::make_unique<Listener>(runtime, std::move(options), std::move(sinks))) {}

Recorder::~Recorder() = default;

void Recorder::take_in_earlier_code() { listener_->take_in_earlier_code(); }
void Recorder::pause_sampling() { listener_->sampler().pause(); }
void Recorder::resume_sampling() { listener_->sampler().resume(); }

void Recorder::finish(Ending ending, const std::string& error) { listener_->finish(ending, error); }

}  // namespace hunch
