// engine/events/profile/pattern_tracker.cpp: what it keeps is bounded, however many patterns a program makes.
#include "engine/events/profile/pattern_tracker.h"

#include <bit>

#include "runtime/regexp/matcher.h"
#include "runtime/regexp/regexp_object.h"

namespace hunch {
namespace {

constexpr size_t most_patterns = 2000;
constexpr const char* name_of_the_rest = "(other patterns)";
// The slow matches may come late, so those that several samples fall in are counted for longer.
constexpr uint64_t most_counted_matches = 3;
constexpr uint64_t most_counted_with_long_matches = 8;

std::string literal_of(const RegExpPattern& pattern) {
  constexpr size_t longest_text = 400;
  std::string source = pattern.source->to_utf8();
  std::string text = "/" + source.substr(0, longest_text) + (source.size() > longest_text ? ".../" : "/");
  for (size_t index = 0; index < regexp::flag_letters.size(); index++) {
    if (pattern.flags.has(static_cast<regexp::Flag>(index))) text += static_cast<char>(regexp::flag_letters[index]);
  }
  return text;
}

}  // namespace

uint32_t PatternTracker::add(RegExpPattern& pattern) {
  ActivityScope activity(vm_, Activity::Recording);
  bool has_room = patterns_.size() < most_patterns;
  std::string text = literal_of(pattern);
  if (!has_room && !numbers_by_text_.contains(text)) text = name_of_the_rest;
  auto [entry, is_new] = numbers_by_text_.try_emplace(text, patterns_.size() + 1);
  if (is_new) patterns_.push_back({.text = text});
  vm_.heap.tenure(&pattern);
  numbers_.emplace(&pattern, entry->second);
  return entry->second;
}

void PatternTracker::begin_match(const WorkObserver::Match& match) {
  auto known = numbers_.find(&match.pattern);
  activity_.pattern = known != numbers_.end() ? known->second : add(match.pattern);
  samples_before_match_ = sampler_.samples_taken();
}

void PatternTracker::end_match(const WorkObserver::Match& match, uint32_t end) {
  if (activity_.pattern == 0) return;
  event::Profile::Pattern& record = patterns_[activity_.pattern - 1];
  activity_.pattern = 0;
  uint32_t characters = std::max(end, match.position) - match.position;
  record.matches++;
  record.characters += characters;
  uint32_t samples = sampler_.samples_taken() - samples_before_match_;
  uint64_t most_counted = samples > 1 ? most_counted_with_long_matches : most_counted_matches;
  if (samples > 0 && record.counted_matches < most_counted && match.pattern.is_compiled())
    count_steps(match, characters, record);
}

void PatternTracker::count_steps(const WorkObserver::Match& match, uint32_t characters,
                                 event::Profile::Pattern& record) {
  constexpr uint64_t steps_for_each_character = 256;
  constexpr uint64_t lowest_limit = 1 << 17;
  constexpr uint64_t highest_limit = 1 << 22;
  constexpr size_t deepest_stack = 1 << 20;
  if (match.subject.is_rope()) return;  // Reading it would allocate.
  ActivityScope activity(vm_, Activity::Recording);
  uint64_t limit = std::bit_ceil(std::clamp(steps_for_each_character * characters, lowest_limit, highest_limit));

  // The count is its own interrupt, as soon as it has a bit that no lower count has.
  regexp::Matcher matcher(deepest_stack);
  const regexp::InterruptFlag at_limit{&matcher.steps, ~static_cast<uint32_t>(limit - 1)};
  const regexp::Start start = match.is_sticky ? regexp::Start::Exactly : regexp::Start::OrLater;
  regexp::Outcome outcome = match.subject.visit(
      [&](auto units) { return matcher.match(match.pattern.program(), units, match.position, start, at_limit); });
  record.counted_matches++;
  // A match that fails may have looked at little of a long text.
  int64_t reach = std::max(matcher.reach, outcome == regexp::Outcome::Match ? matcher.captures()[1] : 0);
  record.counted_characters += std::max<int64_t>(0, reach - match.position);
  record.counted_steps += matcher.steps;
  record.has_reached_limit |= outcome == regexp::Outcome::Interrupted;
}

void PatternTracker::prune() {
  boost::unordered::erase_if(numbers_, [](const auto& entry) { return !entry.first->is_marked(); });
}

}  // namespace hunch
