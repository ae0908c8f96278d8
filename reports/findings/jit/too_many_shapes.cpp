// reports/findings/jit/too_many_shapes.cpp: faults where too many shapes or targets meet at one site.
#include "reports/findings/evidence.h"
#include "reports/phrases.h"

namespace hunch {
namespace {

// How much of an operation's time each fault is taken to account for.
constexpr double megamorphic_share = 0.8;
constexpr double polymorphic_share = 0.5;
constexpr size_t most_cached = 4;
constexpr size_t most_examples = 3;

// The shapes that meet at one site, and the code that made them differ.
class Conflict {
 public:
  Conflict(const Evidence& evidence, const CacheSite& site) : evidence_(evidence), site_(site) {
    std::vector<CacheSite::Entry> entries = site.entries;
    rank(entries, &CacheSite::Entry::hits);
    std::map<std::pair<uint32_t, std::vector<std::string_view>>, std::vector<Member>> families;
    for (const CacheSite::Entry& entry : entries) {
      Member member{entry.shape, evidence.tree.path_to(entry.shape), evidence.tree.properties_of(entry.shape), {}};
      std::vector<std::string_view> sorted = member.properties;
      std::ranges::sort(sorted);
      families[{member.path.back()->prototype, std::move(sorted)}].push_back(member);
      members_.push_back(std::move(member));
    }
    std::vector<Member> reordered;
    for (const auto& [key, family] : families) {
      auto differs = [&](const Member& member) { return member.properties != family[0].properties; };
      if (std::ranges::any_of(family, differs)) reordered.insert(reordered.end(), family.begin(), family.end());
    }
    is_order = !reordered.empty() && families.size() <= most_cached;
    if (is_order) members_ = std::move(reordered);
    if (is_order || site.is_megamorphic()) find_causes();
  }

  // Whether the same code is behind both.
  bool resembles(const Conflict& other) const {
    if (is_order != other.is_order) return false;
    const event::Shape& root = *members_[0].path[0];
    if (!is_order && root.at.is_known() && root.prototype == other.members_[0].path[0]->prototype)
      return true;  // One class.
    size_t shared =
        std::ranges::count_if(causes, [&](const auto& cause) { return other.causes.contains(cause.first); });
    return shared != 0 && 2 * shared >= std::min(causes.size(), other.causes.size());
  }

  Finding describe() const {
    Finding finding{.kind = is_order ? FindingKind::ShapeOrder : FindingKind::MegamorphicProperty};
    for (const Member& member : members_) {
      finding.shapes.push_back(member.shape);
      if (finding.notes.size() == most_examples) continue;
      Finding::Note note{"shape", member.causes.empty() ? evidence_.tree.origin_of(member.shape) : member.causes[0],
                         evidence_.tree.describe(member.shape, first_difference(member))};
      auto reads_the_same = [&](const Finding::Note& other) {
        return key_of(other.at) == key_of(note.at) && other.text == note.text;
      };
      if (std::ranges::none_of(finding.notes, reads_the_same)) finding.notes.push_back(std::move(note));
    }
    add_causes_to(finding);
    std::string access = site_.property ? "this computed key" : "this element";
    if (site_.sole_property()) access = fmt::format("`{}`", *site_.property);
    std::string count = fmt::format("{}{}", members_.size(), members_.size() >= most_recorded ? " or more" : "");
    finding.message =
        is_order ? fmt::format("{} shapes with the same properties in different orders meet at {}", count, access)
                 : fmt::format("{} shapes meet at {}, and a cache holds {}", count, access, most_cached);
    finding.fix = fix();
    if (site_.sole_property() && std::ranges::all_of(members_, is_plain_array)) {
      finding.fix = "none: these are all plain arrays, and it is Hunch that keeps a shape for each kind of element";
      finding.is_worth_fixing = false;
    }
    return finding;
  }

  void add_causes_to(Finding& finding) const {
    for (const Member& member : members_) {
      for (const Location& cause : member.causes) finding.add_cause(cause);
    }
  }

  bool is_order = false;
  std::map<SiteKey, Location> causes;

 private:
  static constexpr size_t most_recorded = 64;
  struct Member {
    ShapeNumber shape;
    ShapeTree::Path path;
    std::vector<std::string_view> properties;
    std::vector<Location> causes;
  };

  static bool is_plain_array(const Member& member) {
    return member.properties.empty() && member.path.back()->shape.starts_with("Array[");
  }

  // Where it parts from the most similar of the other examples of its class. One that is alone differs by its class.
  size_t first_difference(const Member& member) const {
    size_t common = 0;
    for (const Member& other : std::span(members_).first(std::min(members_.size(), most_examples))) {
      if (other.properties == member.properties || other.path[0]->prototype != member.path[0]->prototype) continue;
      auto mismatch = std::ranges::mismatch(member.properties, other.properties);
      common = std::max<size_t>(common, mismatch.in1 - member.properties.begin());
    }
    return common;
  }

  // A cause is a step at which some of the shapes go one way, and the rest another or no further.
  void find_causes() {
    std::map<ShapeNumber, size_t> passing;
    for (const Member& member : members_) {
      for (const event::Shape* step : member.path) passing[step->id]++;
    }
    for (Member& member : members_) {
      const ShapeTree::Path& path = member.path;
      std::vector<size_t> steps;
      for (size_t i = path.size(); i-- > 0;) {
        if (passing[path[i]->id] < (i == 0 ? members_.size() : passing[path[i - 1]->id])) steps.push_back(i);
      }
      // A root that belongs to no class differs only by how the object began.
      if (!steps.empty() && steps.back() == 0 && !path[0]->at.is_known() && path.size() > 1) steps.back() = 1;
      if (is_order && !steps.empty()) steps.push_back(std::min(steps.front() + 1, path.size() - 1));
      for (size_t step : steps) {
        bool is_class = step == 0;
        for (const Location& at : is_class ? std::vector{path[0]->at} : evidence_.tree.makers_of(path, step)) {
          if (!at.is_known()) continue;
          member.causes.push_back(at);
          causes.emplace(key_of(at), at);
        }
      }
    }
  }

  std::string fix() const {
    if (is_order) {
      std::string order = evidence_.tree.describe(members_[0].shape, first_difference(members_[0]));
      return fmt::format("add the properties in one order everywhere, such as {}, best through one constructor",
                         order.substr(std::min(order.find('{'), order.size())));
    }
    std::set<uint32_t> prototypes;
    std::set<std::string_view> names;
    std::set<std::string_view> properties;
    for (const Member& member : members_) {
      prototypes.insert(member.path.back()->prototype);
      names.insert(member.path.back()->shape);
      properties.insert(member.properties.begin(), member.properties.end());
    }
    if (!site_.property) return "pass this code fewer kinds of array, or give each kind its own copy of the loop";
    if (causes.empty() && !members_[0].path[0]->at.is_known() && prototypes.size() > 1)
      return "built-in objects of several kinds come here: test the kind first, and give each its own access";
    if (prototypes.size() > most_cached && names.size() <= most_cached)
      return "these objects are alike but for their prototypes: make the class or prototype once, not on every call";
    if (prototypes.size() > most_cached)
      return "use one class with a field for the kind, or keep each class's objects apart with their own loop";
    bool has_computed_name = std::ranges::any_of(causes, [&](const auto& cause) {
      const CacheSite* store = evidence_.recording.cache_at(cause.second);
      return store && store->operation.ends_with("Keyed");
    });
    if (has_computed_name)
      return "give these objects one set of property names: keep a computed name in a field, or in a Map";
    constexpr size_t most_merged_properties = 16;
    if (properties.size() > most_merged_properties)
      return "read shared properties once into variables, or give these objects one shape, with what varies in one "
             "field";
    return "create these objects with the same properties in the same order, with undefined for those not needed";
  }

  const Evidence& evidence_;
  const CacheSite& site_;
  std::vector<Member> members_;  // The most frequent first.
};

// Where many sites share the cost, the first alone says little about where to begin.
void note_costliest_properties(const Evidence& evidence, Finding& finding) {
  constexpr size_t most_named = 4;
  if (finding.sites.size() <= 2 * most_named) return;
  std::map<std::string, std::pair<double, size_t>> totals;
  double total_ms = 0;
  for (const Location& at : finding.sites) {
    auto& [ms, sites] = totals[evidence.recording.cache_at(at)->sole_property().value_or("[key]")];
    ms += evidence.recording.ms_at(at);
    total_ms += evidence.recording.ms_at(at);
    sites++;
  }
  std::vector<std::pair<std::string, std::pair<double, size_t>>> properties(totals.begin(), totals.end());
  rank(properties, [](const auto& each) { return each.second; });
  std::vector<std::string> parts;
  for (const auto& [name, cost] : properties) {
    if (parts.size() < most_named && cost.first > 0)
      parts.push_back(fmt::format("{} {:.0f}% ({})", name, 100 * cost.first / total_ms, count_of(cost.second, "site")));
  }
  if (parts.size() > 1) finding.notes.push_back({"share", {}, join(parts, ", ")});
}

Finding describe_many_keys(const Evidence& evidence, const CacheSite& site) {
  Finding finding{.kind = FindingKind::MegamorphicProperty,
                  .message = "the property's name changes from one access to the next, so no cache can hold it",
                  .fix = "name each property in the code, or keep such data in a Map or an array",
                  .causes = {site.at}};
  ShapeNumber shape = site.entries[0].shape;
  finding.notes.push_back({"shape", evidence.tree.origin_of(shape), evidence.tree.describe(shape, 0)});
  return finding;
}

// Optimized code and builtins such as `map` leave many targets unreported, but samples catch them running.
std::map<SiteKey, CallTargets> collect_targets(const Recording& recording) {
  std::set<std::pair<SiteKey, FunctionId>> inlined;
  for (const auto& [id, version] : recording.versions) {
    for (const event::Compile::Call& call : version.calls) {
      if (!call.refusal) inlined.emplace(key_of(call.at), call.callee_id);
    }
  }
  std::map<SiteKey, CallTargets> calls = recording.calls;
  for (const Recording::Sample& sample : recording.summary.profile_ms.samples) {
    if (!sample.caller || !sample.site) continue;
    const Location& at = recording.location_of(*sample.caller);
    const std::string& operation = recording.summary.profile_ms.sites[*sample.caller].operation;
    const Location& callee = recording.function(recording.location_of(*sample.site).function_id).at;
    bool is_a_missed_call = operation.starts_with("Call") && callee.function != "<top level>" &&
                            !inlined.contains({key_of(at), callee.function_id});
    if (!is_a_missed_call && !recording.calls.contains(key_of(at))) continue;
    std::vector<event::Target>& targets = calls.try_emplace(key_of(at), CallTargets{.at = at}).first->second.targets;
    auto is_it = [&](const event::Target& target) { return target.definition.function_id == callee.function_id; };
    if (std::ranges::none_of(targets, is_it)) targets.push_back({at, callee.function, callee});
  }
  std::erase_if(calls, [&](const auto& each) {
    return each.second.targets.size() <= most_cached && !recording.calls.contains(each.first);
  });
  return calls;
}

// Inlining would save the call, and about as much again in the callee.
double claim_cost_of_call(Evidence& evidence, const CallTargets& call) {
  Ledger& ledger = evidence.ledger;
  const Ledger::Samples at_call = ledger.at_site(call.at);
  // A native function's own work is sampled at the call.
  constexpr double native_call_share = 0.25;
  auto is_native = [](const event::Target& target) { return !target.definition.is_known(); };
  if (std::ranges::all_of(call.targets, is_native)) return ledger.claim(at_call, native_call_share);
  double in_callees = ledger.claim_up_to(evidence.samples_in_callees(call.at), megamorphic_share,
                                         megamorphic_share * ledger.left_ms(at_call));
  if (evidence.recording.calls.contains(key_of(call.at))) return in_callees + ledger.claim(at_call, megamorphic_share);
  // At a call of a builtin, most of the site's time is the builtin's own work.
  return in_callees + ledger.claim_up_to(at_call, megamorphic_share, in_callees);
}

Finding describe_call(const Evidence& evidence, const CallTargets& call) {
  bool is_megamorphic = call.targets.size() > most_cached;
  Finding finding{.kind = is_megamorphic ? FindingKind::MegamorphicCall : FindingKind::NotInlined,
                  .message = fmt::format("this call goes to {} different functions, so {}", call.targets.size(),
                                         is_megamorphic ? "they cannot all be inlined" : "none is inlined"),
                  .fix = "choose with a switch whose every case has its own call, or give each function its own loop"};
  for (const event::Target& target : call.targets) {
    finding.add_cause(target.definition);
    if (finding.notes.size() == most_examples) continue;
    finding.notes.push_back({"target", target.definition,
                             target.target.starts_with('<')
                                 ? snippet_at(evidence.recording, target.definition, Snippet::Expression)
                                 : target.target});
  }
  return finding;
}

}  // namespace

void find_megamorphic_calls(Evidence& evidence) {
  const Recording& recording = evidence.recording;
  std::set<SiteKey> resolved;  // The optimizer found the targets of these through shapes or constants.
  for (const auto& [id, version] : recording.versions) {
    for (const event::Compile::Call& call : version.calls) resolved.insert(key_of(call.at));
  }
  std::vector<CallTargets> calls;
  for (auto& [key, call] : collect_targets(recording)) {
    bool is_a_missed_chance = !resolved.contains(key) && recording.ms_at(call.at) > 0 &&
                              recording.function(call.at.function_id).optimized_ms > 0;
    if (call.targets.size() > most_cached || (call.targets.size() > 1 && is_a_missed_chance))
      calls.push_back(std::move(call));
  }
  rank(calls, [&](const CallTargets& call) { return recording.ms_at(call.at); });

  std::vector<Finding> findings;
  std::map<FunctionId, size_t> finding_of_target;
  for (const CallTargets& call : calls) {
    Finding finding = describe_call(evidence, call);
    std::map<size_t, size_t> shared;
    for (const Location& cause : finding.causes) {
      if (auto known = finding_of_target.find(cause.function_id); known != finding_of_target.end())
        shared[known->second]++;
    }
    auto same = std::ranges::find_if(shared, [&](const auto& each) {
      return 2 * each.second > finding.causes.size() && findings[each.first].kind == finding.kind;
    });
    if (same == shared.end()) {
      for (const Location& cause : finding.causes) finding_of_target.emplace(cause.function_id, findings.size());
      findings.push_back(std::move(finding));
    }
    Finding& owner = same == shared.end() ? findings.back() : findings[same->first];
    owner.add_site(call.at);
    owner.running_ms += claim_cost_of_call(evidence, call);
    owner.weight += call.targets.size();

    // Where each class or key has its own function, the lookup just before the call has the same root cause.
    auto first = recording.caches.lower_bound(key_of(call.at.function_id, 0));
    for (const auto& [key, lookup] : std::ranges::subrange(first, recording.caches.lower_bound(key_of(call.at)))) {
      bool finds_the_callee =
          lookup.has_several_keys ? lookup.at.column <= call.at.column : lookup.at.column == call.at.column;
      if (lookup.is_megamorphic() && lookup.at.line == call.at.line && finds_the_callee &&
          call.targets.size() > most_cached)
        evidence.take_cache(owner, lookup, megamorphic_share);
    }
  }
  for (Finding& finding : findings) {
    evidence.take_setbacks_at_its_places(finding);
    evidence.findings.push_back(std::move(finding));
  }
}

void find_shape_conflicts(Evidence& evidence) {
  std::vector<std::pair<Conflict, Finding>> groups;
  std::vector<const CacheSite*> with_many_keys;
  for (const CacheSite* site : evidence.open_caches()) {
    if (site->has_several_keys) with_many_keys.push_back(site);
    if (site->has_several_keys || site->entries.size() < 2) continue;
    Conflict conflict(evidence, *site);
    if (!conflict.is_order && !site->is_megamorphic()) continue;
    auto group = std::ranges::find_if(groups, [&](const auto& each) { return conflict.resembles(each.first); });
    Finding& finding =
        group != groups.end() ? group->second : groups.emplace_back(conflict, conflict.describe()).second;
    if (conflict.is_order) conflict.add_causes_to(finding);
    evidence.take_cache(finding, *site, site->is_megamorphic() ? megamorphic_share : polymorphic_share);
  }

  std::map<FunctionId, Finding> by_function;
  for (const CacheSite* site : with_many_keys) {
    auto group =
        std::ranges::find_if(groups, [&](const auto& each) { return each.first.causes.contains(key_of(site->at)); });
    Finding& finding =
        group != groups.end()
            ? group->second
            : by_function.try_emplace(site->at.function_id, describe_many_keys(evidence, *site)).first->second;
    evidence.take_cache(finding, *site, polymorphic_share);
  }

  auto keep = [&](Finding& finding) {
    evidence.take_setbacks_at_its_places(finding);
    evidence.findings.push_back(std::move(finding));
  };
  for (auto& [conflict, finding] : groups) {
    note_costliest_properties(evidence, finding);
    keep(finding);
  }
  for (auto& [function, finding] : by_function) keep(finding);
}

}  // namespace hunch
