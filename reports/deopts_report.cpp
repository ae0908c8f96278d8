// reports/deopts_report.cpp: says for each group what was expected, what came, and what happened next.
#include "reports/deopts_report.h"

#include "reports/findings/evidence.h"
#include "reports/phrases.h"

namespace hunch {

std::vector<DeoptGroup> group_deopts(const Recording& recording, const Selection& selection) {
  std::vector<DeoptGroup> groups;
  std::map<std::pair<SiteKey, std::string>, size_t> indices;
  std::map<std::pair<const Version*, const FailedGuard*>, double> costs;
  const Evidence evidence(recording);
  for (const Setback& setback : evidence.setbacks) costs[{setback.version, setback.deopt}] = setback.ms;
  auto add = [&](const Location& at, const std::string& reason, uint64_t count, DeoptGroup::Member member) {
    auto [entry, is_new] = indices.try_emplace({key_of(at), reason}, groups.size());
    if (is_new) groups.push_back({.at = at, .reason = reason});
    groups[entry->second].count += count;
    groups[entry->second].ms += costs[{member.version, member.deopt}];
    groups[entry->second].members.push_back(member);
  };
  auto is_picked = [&](const Location& at) { return selection.includes(at.function_id); };
  for (const auto& [id, version] : recording.versions) {
    for (const FailedGuard& deopt : version.deopts) {
      if (is_picked(version.at) || is_picked(deopt.at) || std::ranges::any_of(deopt.callers, is_picked))
        add(deopt.at, deopt.reason, deopt.count, {&version, &deopt});
    }
    const auto& event = version.invalidation;
    if (event && (is_picked(version.at) || is_picked(event->cause) || std::ranges::any_of(event->sites, is_picked)))
      add(event->cause.is_known() ? event->cause : version.at, event->reason, 1, {&version, nullptr});
  }
  rank(groups, &DeoptGroup::count);
  return groups;
}

static void write_member(Text& text, const Recording& recording, DeoptGroup::Member member, const std::string& label) {
  constexpr size_t most_sites = 3;
  auto [version, deopt] = member;
  std::string name = fmt::format("{} version {} (code {}, {})", version->at.function, version->number,
                                 raw(version->code), describe_kind(*version));
  auto note = [&](const char* title, const std::string& words) {
    text.line("      {} {}", paint(Style::Dim, fmt::format("{:<8}", title)), words);
  };
  if (deopt) {
    text.line("    guard {} of {}: {}", deopt->guard, name, count_of(deopt->count, "exit"));
    if (describe_mismatch(*deopt) != label) note("here", describe_mismatch(*deopt));
    std::string frames = deopt->at.function;
    for (const Location& caller : deopt->callers)
      frames += fmt::format(" < {} at {}", caller.function, text.place(caller));
    if (!deopt->callers.empty()) note("inlined", frames);
  } else {
    text.line("    {}", name);
    const std::vector<Location>& sites = version->invalidation->sites;
    std::vector<std::string> places;
    for (size_t i = 0; i < sites.size() && i < most_sites; i++) places.push_back(text.place(sites[i]));
    if (sites.size() > most_sites) places.push_back(fmt::format("and {} more", sites.size() - most_sites));
    if (!places.empty()) note("assumed", "otherwise at " + join(places, ", "));
  }
  note("next", describe_fate(recording, *version));
}

static void write_summary(Text& text, const Recording& recording, const std::vector<DeoptGroup>& groups) {
  struct Total {
    std::string reason;
    double ms = 0;
    uint64_t count = 0;
    uint64_t sites = 0;
  };
  uint64_t exits = 0;
  uint64_t invalidations = 0;
  double ms = 0;
  std::vector<Total> totals;
  for (const DeoptGroup& group : groups) {
    (group.is_invalidation() ? invalidations : exits) += group.count;
    ms += group.ms;
    auto total = std::ranges::find(totals, group.reason, &Total::reason);
    if (total == totals.end()) total = totals.insert(total, {.reason = group.reason});
    total->ms += group.ms;
    total->count += group.count;
    total->sites++;
  }
  rank(totals, [](const Total& total) { return std::pair(total.ms, total.count); });
  double run_ms = recording.summary.total_ms;
  std::string cost =
      run_ms > 0 ? fmt::format(" cost about {} ({} of the run)", format_ms(ms), format_share(ms, run_ms)) : "";
  text.line("{} and {} at {}{}.", count_of(exits, "exit"), count_of(invalidations, "invalidation"),
            count_of(groups.size(), "site"), cost);
  text.line("{}", paint(Style::Dim, fmt::format("{:>9} {:>9} {:>6}  reason", "cost", "times", "sites")));
  for (const Total& total : totals)
    text.line("{:>9} {:>9} {:>6}  {}", format_ms(total.ms), format_count(total.count), total.sites, total.reason);
  text.blank_line();
}

static void write_group(Text& text, const Recording& recording, const DeoptGroup& group) {
  constexpr size_t most_members = 4;
  auto [version, deopt] = group.members[0];
  std::string label = deopt ? describe_mismatch(*deopt) : describe_break(recording, *version->invalidation);
  text.line("{}: {}{}", paint(Style::Red, group.reason), count_of(group.count, deopt ? "exit" : "invalidation"),
            group.ms > 0 ? ", about " + format_ms(group.ms) : "");
  text.excerpt(recording, group.at, label);
  for (size_t i = 0; i < group.members.size() && i < most_members; i++)
    write_member(text, recording, group.members[i], label);
  if (group.members.size() > most_members)
    text.line("    and {} more, which --json lists", group.members.size() - most_members);
  text.blank_line();
}

void write_deopts(Text& text, const Recording& recording, std::vector<DeoptGroup> groups, Extent extent) {
  constexpr size_t most_groups = 15;
  if (groups.empty())
    return text.line("No exits or invalidations in {}.", count_of(recording.versions.size(), "compilation"));
  rank(groups, &DeoptGroup::ms);
  write_summary(text, recording, groups);
  size_t shown = extent == Extent::Everything ? groups.size() : std::min(groups.size(), most_groups);
  for (const DeoptGroup& group : std::span(groups).first(shown)) write_group(text, recording, group);
  if (shown < groups.size()) text.line("--all adds {}.", count_of(groups.size() - shown, "cheaper site"));
}

}  // namespace hunch
