// reports/profile/breakdown.cpp: adds each sample to the row of its innermost frame, and to the totals of the others.
#include "reports/profile/breakdown.h"

#include "reports/profile/account.h"

namespace hunch {
namespace {

using Sort = ProfileRow::Sort;
using Site = Stacks::Site;

class Tally {
 public:
  Tally(const Recording& recording, ProfileView view, const Selection& selection)
      : recording_(recording),
        profile_(recording.summary.profile_ms),
        stacks_(recording.stacks()),
        view_(view),
        selection_(selection),
        is_picked_(stacks_.frames_under(
            [&](const Site& site, const Site*) { return selection.includes(site.at.function_id); })),
        rows_of_frames_(profile_.frames.size()) {}

  Breakdown run() {
    if (view_ == ProfileView::Allocation) {
      for (const event::Profile::Allocation& allocation : profile_.allocations) add(allocation);
    } else {
      for (const Recording::Sample& sample : profile_.samples) add(sample);
      double awaited_ms = account_for(recording_).awaited_ms;
      if (awaited_ms != 0 && selection_.is_everything()) add_own(engine_row(RunPart::Compiler), awaited_ms, nullptr);
    }
    Breakdown breakdown{.view = view_};
    for (auto& [key, entry] : entries_) {
      for (const auto& [line, caller] : entry.callers) entry.row.callers.push_back(caller);
      rank(entry.row.callers, &ProfileRow::Caller::amount);
      breakdown.whole += entry.row.own;
      breakdown.rows.push_back(std::move(entry.row));
    }
    rank(breakdown.rows, [](const ProfileRow& row) { return std::pair(row.own, row.total); });
    return breakdown;
  }

 private:
  using Line = std::pair<FunctionId, uint32_t>;
  using Key = std::tuple<Sort, Line, uint32_t, std::string, std::string>;
  struct Entry {
    ProfileRow row;
    std::map<Line, ProfileRow::Caller> callers;
    size_t last_sample = 0;  // So that recursion counts once.
  };

  static Line line_of(const Location& at) { return {at.function_id, at.line}; }

  bool is_picked(FrameIndex frame) const { return selection_.is_everything() || (frame && is_picked_[*frame]); }

  Entry& entry_for(ProfileRow row) {
    uint32_t column = row.sort == Sort::Allocation ? row.at.column : 0;
    auto [entry, is_new] = entries_.try_emplace(Key(row.sort, line_of(row.at), column, row.name, row.builtin));
    if (is_new) entry->second.row = std::move(row);
    return entry->second;
  }

  Entry& engine_row(RunPart part) { return entry_for({.sort = Sort::Engine, .name = name_of(part)}); }

  // Null if this view has no row for such a frame.
  Entry* find_row_of(FrameIndex frame) {
    const Site* site = stacks_.site_of(frame);
    std::string builtin(stacks_.builtin_of(frame));
    if (!site && (view_ == ProfileView::Line || !stacks_.own_frame(frame))) return nullptr;
    if (!site) return &entry_for({.sort = Sort::Builtin, .name = builtin});
    if (view_ == ProfileView::Builtin) return nullptr;
    if (view_ == ProfileView::Line) return &entry_for({.sort = Sort::Line, .name = site->at.function, .at = site->at});
    return &entry_for(
        {.sort = Sort::Function, .name = site->at.function, .at = recording_.function(site->at.function_id).at});
  }

  Entry* row_of(FrameIndex frame) {
    std::optional<Entry*>& known = rows_of_frames_[*frame];
    if (!known) known = find_row_of(frame);
    return *known;
  }

  void add_total(Entry& entry, double amount, const Site* caller) {
    if (entry.last_sample == sample_count_) return;
    entry.last_sample = sample_count_;
    entry.row.total += amount;
    if (!caller) return;
    auto [known, is_new] = entry.callers.try_emplace(line_of(caller->at), ProfileRow::Caller{.at = caller->at});
    known->second.amount += amount;
  }

  void add_own(Entry& entry, double amount, const Site* caller) {
    sample_count_++;
    entry.row.own += amount;
    add_total(entry, amount, caller);
  }

  void add(const Recording::Sample& sample) {
    std::optional<RunPart> part = part_of(recording_, sample);
    if (!part || !is_picked(sample.frame)) return;
    bool is_own_code = part == RunPart::Optimized || part == RunPart::Interpreter;
    bool is_called = part == RunPart::Builtins || part == RunPart::Patterns;
    const Site* site = stacks_.own_site(sample.frame);
    if (!is_own_code && !is_called) {
      add_own(engine_row(*part), sample.ms, site);
    } else if (view_ == ProfileView::Line || (view_ == ProfileView::Function && is_own_code)) {
      FrameIndex frame = stacks_.own_frame(sample.frame);
      add_own(*row_of(frame), sample.ms, stacks_.site_of(stacks_.own_caller(frame)));
    } else if (sample.pattern) {
      const event::Profile::Pattern& pattern = profile_.patterns[*sample.pattern];
      add_own(entry_for({.sort = Sort::Pattern, .name = pattern.text, .pattern = &pattern}), sample.ms, site);
    } else {
      add_own(is_own_code ? engine_row(*part) : *row_of(sample.frame), sample.ms, site);
    }
    for (FrameIndex frame = sample.frame; frame; frame = stacks_.caller_of(frame)) {
      if (Entry* entry = row_of(frame)) add_total(*entry, sample.ms, stacks_.own_site(stacks_.caller_of(frame)));
    }
  }

  void add(const event::Profile::Allocation& allocation) {
    if (!is_picked(allocation.frame)) return;
    const Site* site = stacks_.own_site(allocation.frame);
    Entry& entry = entry_for({.sort = Sort::Allocation,
                              .name = profile_.names[allocation.name],
                              .at = site ? site->at : Location(),
                              .builtin = site ? std::string(stacks_.builtin_of(allocation.frame)) : ""});
    auto bytes = static_cast<double>(allocation.bytes);
    add_own(entry, bytes, stacks_.site_of(stacks_.own_caller(allocation.frame)));
    if (allocation.survived) entry.row.judged += bytes;
    if (allocation.survived == true) entry.row.survived += bytes;
  }

  const Recording& recording_;
  const event::Profile& profile_;
  const Stacks stacks_;
  const ProfileView view_;
  const Selection& selection_;
  const std::vector<bool> is_picked_;
  std::map<Key, Entry> entries_;
  std::vector<std::optional<Entry*>> rows_of_frames_;
  size_t sample_count_ = 0;
};

}  // namespace

const char* name_of(ProfileRow::Sort sort) {
  static constexpr const char* names[] = {"function", "line", "builtin", "regexp", "engine", "allocation"};
  return names[raw(sort)];
}

Breakdown break_down(const Recording& recording, ProfileView view, const Selection& selection) {
  return Tally(recording, view, selection).run();
}

}  // namespace hunch
