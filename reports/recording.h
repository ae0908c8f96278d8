// reports/recording.h: one run's events, sorted by what they are about. Every report is made from this alone.
// Invariant: a log may be damaged, so no id or index from it is trusted. An unknown one gives an empty description.
#pragma once

#include <map>
#include <memory>
#include <span>
#include <unordered_map>

#include "engine/events/event.h"
#include "frontend/bytecode/operands.h"
#include "frontend/source.h"
#include "reports/profile/samples.h"
#include "reports/ranking.h"

namespace hunch {

// Identifies one instruction.
enum class SiteKey : uint64_t {};
inline SiteKey key_of(FunctionId function, uint32_t offset) { return SiteKey{uint64_t{raw(function)} << 32 | offset}; }
inline SiteKey key_of(const Location& at) { return key_of(at.function_id, at.offset); }
inline bool is_same_line(const Location& a, const Location& b) {
  return a.function_id == b.function_id && a.line == b.line;
}

template <class Body>
struct Timed : Body {
  double time_ms = 0;
};

struct CacheSite {
  struct Entry {
    ShapeNumber shape{};
    ChangeId change{};
    double time_ms = 0;
    uint64_t hits = 0;
  };
  bool is_megamorphic() const { return state == "megamorphic"; }
  uint64_t hits() const;
  // Empty for an index, and for a computed key that may have been others too: a megamorphic cache reports no more keys.
  std::optional<std::string> sole_property() const;

  Location at;
  std::string operation;
  std::optional<std::string> property;
  bool has_several_keys = false;
  std::optional<std::string> odd_index;  // A negative number or a fraction with which an array was indexed.
  std::optional<std::string> holds;      // As its first event has it.
  std::string state;
  std::vector<Entry> entries;  // In the order in which they were met.
};

struct CallTargets {
  Location at;
  std::vector<event::Target> targets;
};

struct FailedGuard : Timed<event::Deopt> {
  uint64_t count = 1;
};

// One compilation of a function, and what became of it.
struct Version : Timed<event::Compile> {
  uint32_t number = 0;  // Among its function's, from 1.
  std::vector<FailedGuard> deopts;
  std::optional<Timed<event::Invalidate>> invalidation;
  std::optional<Timed<event::Unlink>> unlink;
  std::vector<event::Listing> listings;
};

struct FunctionRecord : Timed<event::Function> {
  std::optional<uint64_t> calls;  // In the interpreter. Empty if it never ran, or the log was cut short.
  double interpreter_ms = 0;
  double optimized_ms = 0;
  double ms() const { return interpreter_ms + optimized_ms; }
  std::vector<CodeId> versions;
  std::optional<bool> was_hot;
  bool was_inlined = false;
  std::vector<CodeId> inlined_in;
  std::optional<event::Refuse> refusal;
  std::optional<event::Listing> bytecode;
};

struct ChangeRecord : Timed<event::Change> {
  uint64_t count = 1;
};

class Recording final : public EventSink {
 public:
  using Sample = event::Profile::Sample;

  void receive(const Event& event) override;
  // Call after the last event.
  void finish();

  const FunctionRecord& function(FunctionId id) const;
  const event::Shape& shape(ShapeNumber id) const;
  const ChangeRecord* change(ChangeId id) const;
  const CacheSite* cache_at(const Location& at) const;
  // Null if the text was not recorded.
  const Source* source(const std::string& file) const;
  // The next version of the same function, or of the same loop if there is one. May be null.
  const Version* successor_of(const Version& version) const;

  Stacks stacks() const { return Stacks(summary.profile_ms); }
  const Location& location_of(uint32_t sampled_site) const { return summary.profile_ms.sites[sampled_site].at; }
  // The samples whose innermost site is in that function.
  std::span<const Sample* const> samples_in(FunctionId function) const;
  double ms_at(const Location& at) const;

  std::string directory;
  bool has_jit = true;
  bool waits_for_compiler = false;
  double end_ms = 0;
  std::vector<std::string> warnings;
  std::map<std::string, std::string> texts;  // By file.
  std::map<FunctionId, FunctionRecord> functions;
  std::map<ShapeNumber, event::Shape> shapes;
  std::map<ChangeId, ChangeRecord> changes;
  std::map<SiteKey, CacheSite> caches;
  std::map<SiteKey, CallTargets> calls;
  std::map<CodeId, Version> versions;
  std::vector<Timed<event::Replace>> replacements;
  event::Summary summary{.is_final = false};  // Or the last checkpoint, or empty.

 private:
  struct Filer;
  void apply_counts();
  void index_samples();

  std::unordered_map<FunctionId, std::vector<const Sample*>> samples_by_function_;
  std::unordered_map<SiteKey, double> ms_by_site_;
  std::vector<const event::Shape*> shapes_by_number_{nullptr};  // Until a number is skipped. Paths are walked often.
  mutable std::map<std::string, Source> sources_;
};

}  // namespace hunch
