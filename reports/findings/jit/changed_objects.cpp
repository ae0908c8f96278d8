// reports/findings/jit/changed_objects.cpp: faults where one write changes an object, and other code pays for it.
#include "reports/findings/evidence.h"
#include "reports/phrases.h"

namespace hunch {
namespace {

using Kind = event::Change::Kind;

// How much of an operation's time each fault is taken to account for.
constexpr double hash_lookup_share = 0.9;
constexpr double wider_type_share = 0.5;
constexpr size_t most_cached_shapes = 4;

const ChangeRecord* change_of_kind(const Recording& recording, ChangeId id, Kind kind) {
  const ChangeRecord* change = recording.change(id);
  return change && change->kind == kind ? change : nullptr;
}

// A value of a new type also fails the guards of whatever computes with it next, and makes that arithmetic generic.
void take_consequences(Evidence& evidence, Finding& finding, double since_ms, bool is_lasting) {
  std::set<FunctionId> functions;
  for (const Location& at : finding.sites) functions.insert(at.function_id);
  evidence.take_setbacks(finding, [&](const Setback& setback) {
    return setback.time_ms >= since_ms && setback.is_type_surprise() && setback.deopt->expected_shapes.empty() &&
           functions.contains(setback.at().function_id);
  });
  std::set<std::pair<FunctionId, uint32_t>> lines;
  for (const Location& at : finding.sites) {
    if (is_lasting && lines.emplace(at.function_id, at.line).second)
      finding.running_ms += evidence.claim_on_line(at, since_ms, wider_type_share, is_arithmetic);
  }
}

// All dictionaries with one prototype have one shape, so where the object is not known, its properties have to tell.
const ChangeRecord* find_cause_of_dictionary(const Evidence& evidence, const CacheSite& site,
                                             const CacheSite::Entry& entry,
                                             const std::vector<const ChangeRecord*>& changes) {
  auto is_here = [&](const ChangeRecord* change) { return key_of(change->at) == key_of(site.at); };
  if (auto own = std::ranges::find_if(changes, is_here); own != changes.end()) return *own;
  if (const ChangeRecord* known = evidence.recording.change(entry.change)) return known;
  const ChangeRecord* best = nullptr;
  std::tuple<bool, bool, uint64_t> best_fit;
  for (const ChangeRecord* change : changes) {
    if (evidence.recording.shape(change->to_shape).prototype != evidence.recording.shape(entry.shape).prototype)
      continue;
    bool had_it =
        site.property && std::ranges::count(evidence.tree.properties_of(change->from_shape), *site.property) != 0;
    std::tuple fit(change->time_ms <= entry.time_ms, had_it, change->count);
    if (!best || fit > best_fit) std::tie(best, best_fit) = std::pair(change, fit);
  }
  return best;
}

void describe_dictionary(const Evidence& evidence, Finding& finding, const ChangeRecord& change,
                         const CacheSite* hottest) {
  const CacheSite* writer = evidence.recording.cache_at(change.at);
  bool is_used_as_map = (hottest && !hottest->sole_property()) || (!hottest && writer && writer->has_several_keys);
  finding.message = !hottest         ? "this turns the object into a hash table"
                    : is_used_as_map ? "a hash lookup in an object that serves as a map"
                                     : fmt::format("a hash lookup for every `{}`, as the object has lost its shape",
                                                   hottest->property.value_or("[]"));
  if (Location origin = evidence.tree.origin_of(change.from_shape); origin.is_known() && change.kind == Kind::Delete)
    finding.notes.push_back({"created", origin, evidence.tree.describe(change.from_shape, 0)});
  std::string objects = count_of(change.count, "object");
  finding.notes.push_back(evidence.quote(
      "cause", change.at, change.kind == Kind::Delete ? objects : objects + " with too many properties"));
  finding.fix = is_used_as_map ? "use a Map, which is made for keys that come and go"
                : change.kind == Kind::Delete
                    ? fmt::format("leave `{}` out, or set it to undefined instead of deleting it", change.property)
                    : "keep the many keys in a Map, and what hot code reads by name in a small object or in constants";
}

// A constructor or a setter only stores what it is given.
void add_caller(const Evidence& evidence, Finding& finding, const ChangeRecord& change) {
  if (!change.caller.is_known() || change.at.function == "<top level>") return;
  finding.add_cause(change.caller);
  finding.notes.push_back(evidence.quote("caller", change.caller));
}

void describe_elements(const Evidence& evidence, Finding& finding, const ChangeRecord& change) {
  bool gains_holes = change.to.starts_with("holey") && !change.from.starts_with("holey");
  finding.message = gains_holes ? fmt::format("the array got holes, and its elements became {}", change.to)
                                : fmt::format("the array's elements changed from {} to {}", change.from, change.to);
  finding.widens_integers = change.to.ends_with("double") && change.from.ends_with("int32");
  finding.notes.push_back(evidence.quote("cause", change.at, count_of(change.count, "array")));
  add_caller(evidence, finding, change);
  finding.fix =
      change.to == "sparse" ? "keep the indices close together, or use a Map"
      : gains_holes
          ? "leave no holes: fill the array in order and remove with splice, or use a Map for scattered indices"
      : change.to.ends_with("double") ? "use a Float64Array, or store a fraction in the array before it is first used"
      : change.from.ends_with("int32")
          ? "keep only integers in the array, with one such as -1 for a missing one, or use an Int32Array"
          : "keep only numbers in the array, with NaN for a missing one, or use a Float64Array";
}

bool are_arrays_of_different_kinds(const Recording& recording, ShapeNumber a, ShapeNumber b) {
  const event::Shape& first = recording.shape(a);
  const event::Shape& second = recording.shape(b);
  return first.shape.starts_with("Array[") && first.prototype == second.prototype && first.elements != second.elements;
}

// The array may be a copy of the one that was changed, or one of more than the recorder remembers.
const ChangeRecord* find_cause_of_elements(const Recording& recording, const Setback& setback) {
  const FailedGuard& deopt = *setback.deopt;
  if (deopt.change != ChangeId::None) return change_of_kind(recording, deopt.change, Kind::Elements);
  const ChangeRecord* latest = nullptr;
  for (const auto& [id, change] : recording.changes) {
    bool is_since_compilation = change.time_ms >= setback.version->time_ms && change.time_ms <= deopt.time_ms;
    if (change.kind == Kind::Elements && is_since_compilation && change.to_shape == deopt.seen_shape &&
        std::ranges::count(deopt.expected_shapes, change.from_shape) != 0)
      latest = &change;
  }
  return latest;
}

// Code that was compiled for one kind of array has met one that was of another from the start.
void find_mixed_arrays(Evidence& evidence) {
  for (const Setback& setback : evidence.setbacks) {
    const FailedGuard* deopt = setback.deopt;
    if (setback.is_taken || !deopt || deopt->expected_shapes.empty()) continue;
    // A builtin's own code serves all of its callers, so the other arrays never came to this site.
    if (evidence.recording.function(setback.version->at.function_id).builtin) continue;
    if (!are_arrays_of_different_kinds(evidence.recording, deopt->expected_shapes[0], deopt->seen_shape)) continue;
    Finding finding{.kind = FindingKind::ElementsChanged,
                    .message = "arrays of different kinds meet here: " + describe_mismatch(*deopt),
                    .fix = "make all the arrays that come here in the same way: one type of element, and no holes"};
    evidence.take_setbacks(finding, [&](const Setback& other) {
      return other.deopt && other.deopt->seen_shape == deopt->seen_shape &&
             other.at().function_id == deopt->at.function_id;
    });
    take_consequences(evidence, finding, setback.time_ms, false);
    evidence.findings.push_back(std::move(finding));
  }
}

// No program can help it that the last result of an iterator has an undefined `value`.
bool is_in_an_iterator(const Evidence& evidence, const Finding& finding, const ChangeRecord& change) {
  auto is_result = [&](const CacheSite::Entry& entry) {
    return evidence.tree.descends_from(entry.shape, change.to_shape) &&
           std::ranges::count(evidence.tree.properties_of(entry.shape), "done") != 0;
  };
  const CacheSite* load = evidence.recording.cache_at(finding.sites[0]);
  return load && std::ranges::any_of(load->entries, is_result);
}

bool is_number_type(const std::string& name) { return name == "int32" || name == "double" || name == "number"; }

}  // namespace

void find_dictionary_objects(Evidence& evidence) {
  const Recording& recording = evidence.recording;
  std::vector<const ChangeRecord*> changes;
  for (const auto& [id, change] : recording.changes) {
    if (change.kind == Kind::Delete || change.kind == Kind::TooManyProperties) changes.push_back(&change);
  }
  std::map<SiteKey, Finding> by_cause;
  auto finding_for = [&](const ChangeRecord& change, const CacheSite* hottest) -> Finding& {
    auto [entry, is_new] =
        by_cause.try_emplace(key_of(change.at), Finding{.kind = FindingKind::DictionaryObject, .causes = {change.at}});
    if (is_new) describe_dictionary(evidence, entry->second, change, hottest);
    return entry->second;
  };
  auto is_dictionary = [&](const CacheSite::Entry& entry) { return recording.shape(entry.shape).dictionary; };
  for (const CacheSite* site : evidence.open_caches()) {
    auto entry = std::ranges::find_if(site->entries, is_dictionary);
    if (entry == site->entries.end() || (!site->property && !site->has_several_keys)) continue;
    // A site with many other shapes would be slow anyway, unless those are the steps by which a map grew.
    if (!site->has_several_keys &&
        site->entries.size() - std::ranges::count_if(site->entries, is_dictionary) > most_cached_shapes)
      continue;
    if (const ChangeRecord* change = find_cause_of_dictionary(evidence, *site, *entry, changes))
      evidence.take_cache(finding_for(*change, site), *site,
                          site->has_several_keys ? wider_type_share : hash_lookup_share);
  }
  for (const ChangeRecord* change : changes) {
    if (change->kind == Kind::Delete && recording.ms_at(change->at) > 0) finding_for(*change, nullptr);
  }
  for (auto& [key, finding] : by_cause) {
    const Location& cause = finding.causes[0];
    if (!recording.cache_at(cause))
      finding.running_ms += evidence.ledger.claim(evidence.ledger.at_site(cause), hash_lookup_share);
    if (finding.sites.empty()) finding.add_site(cause);
    evidence.take_setbacks_at_its_places(finding);
    evidence.findings.push_back(std::move(finding));
  }
}

void find_prototype_changes(Evidence& evidence) {
  const Recording& recording = evidence.recording;
  std::map<SiteKey, const ChangeRecord*> replacements;
  for (const auto& [id, change] : recording.changes) {
    if (change.kind == Kind::Prototype) replacements.emplace(key_of(change.at), &change);
  }
  auto cause_of = [&](const Setback& setback) -> const Location* {
    if (setback.deopt) {
      const ChangeRecord* change = change_of_kind(recording, setback.deopt->change, Kind::Prototype);
      return change ? &change->at : nullptr;
    }
    const CacheSite* write = recording.cache_at(setback.at());
    bool is_one = setback.reason() == "prototype-changed" || replacements.contains(key_of(setback.at())) ||
                  (write && write->property == "prototype");
    return is_one && setback.at().is_known() ? &setback.at() : nullptr;
  };
  for (const Setback& setback : evidence.setbacks) {
    const Location* cause = setback.is_taken ? nullptr : cause_of(setback);
    if (!cause) continue;
    Finding finding{.kind = FindingKind::PrototypeChanged, .causes = {*cause}};
    auto taken = evidence.take_setbacks(finding, [&](const Setback& other) {
      const Location* its_cause = cause_of(other);
      return its_cause && key_of(*its_cause) == key_of(*cause);
    });
    bool is_replacement = replacements.contains(key_of(*cause));
    if (is_replacement) evidence.take_setbacks_at_its_places(finding);
    if (finding.sites.empty()) finding.add_site(setback.version->at);
    finding.message = is_replacement ? "optimized code relied on this object's prototype, which was then replaced"
                                     : "optimized code relied on this lookup, and then a prototype changed";
    finding.notes.push_back(evidence.quote("cause", *cause, "discarded " + count_of(taken.size(), "compilation")));
    finding.fix =
        is_replacement
            ? "create the object with the prototype that it will keep, and put what varies in a field"
            : "finish prototypes before hot code runs; keep what varies in a field of the object or in an argument";
    evidence.findings.push_back(std::move(finding));
  }
}

void find_elements_changes(Evidence& evidence) {
  const Recording& recording = evidence.recording;
  std::map<SiteKey, std::pair<Finding, const ChangeRecord*>> by_cause;
  auto finding_for = [&](const ChangeRecord& change) -> Finding& {
    auto [entry, is_new] = by_cause.try_emplace(
        key_of(change.at), Finding{.kind = FindingKind::ElementsChanged, .causes = {change.at}}, &change);
    if (is_new) describe_elements(evidence, entry->second.first, change);
    return entry->second.first;
  };
  auto is_lasting = [](const ChangeRecord& change) {
    return change.to == "sparse" || (change.to.ends_with("any") && !change.from.ends_with("any"));
  };
  std::vector<const CacheSite*> sites = evidence.open_caches();
  // The elements matter more than the length, and so come first.
  rank(sites, [](const CacheSite* site) { return !site->property; });
  for (const CacheSite* site : sites) {
    auto is_no_array = [&](const CacheSite::Entry& entry) { return recording.shape(entry.shape).elements.empty(); };
    if (site->has_several_keys || std::ranges::any_of(site->entries, is_no_array)) continue;
    for (const CacheSite::Entry& entry : site->entries) {
      const ChangeRecord* change = change_of_kind(recording, entry.change, Kind::Elements);
      if (!change || (site->entries.size() == 1 && (site->property || !is_lasting(*change)))) continue;
      evidence.take_cache(finding_for(*change), *site,
                          change->to == "sparse" ? hash_lookup_share
                          : is_lasting(*change)  ? wider_type_share / 2
                                                 : 0);
      break;
    }
  }
  for (const Setback& setback : evidence.setbacks) {
    const ChangeRecord* change = setback.deopt ? find_cause_of_elements(recording, setback) : nullptr;
    if (change) evidence.take_setbacks(finding_for(*change), [&](const Setback& other) { return &other == &setback; });
  }
  for (const auto& [id, change] : recording.changes) {
    if (change.kind != Kind::Elements) continue;
    auto is_its_own = [&](const Setback& setback) {
      return !setback.is_taken && key_of(setback.at()) == key_of(change.at) &&
             (!setback.deopt || setback.reason() == "unexpected-element");
    };
    if (std::ranges::any_of(evidence.setbacks, is_its_own)) evidence.take_setbacks(finding_for(change), is_its_own);
  }
  for (auto& [key, entry] : by_cause) {
    auto& [finding, change] = entry;
    evidence.take_setbacks_at_its_places(finding);
    take_consequences(evidence, finding, change->time_ms, is_lasting(*change));
    evidence.findings.push_back(std::move(finding));
  }
  find_mixed_arrays(evidence);
}

void find_field_type_changes(Evidence& evidence) {
  const Recording& recording = evidence.recording;
  std::map<std::pair<SiteKey, std::string>, std::vector<const ChangeRecord*>> by_cause;
  std::multimap<SiteKey, const ChangeRecord*> by_site;
  for (const auto& [id, change] : recording.changes) {
    if (change.kind != Kind::FieldType) continue;
    by_cause[{key_of(change.at), change.property}].push_back(&change);
    by_site.emplace(key_of(change.at), &change);
  }
  // An invalidation follows its change at once. An optimized store fails first, and the interpreter makes the change.
  std::map<const Setback*, const ChangeRecord*> cause_of;
  for (const Setback& setback : evidence.setbacks) {
    if (setback.reason() != (setback.deopt ? "unexpected-field-value" : "field-type-changed")) continue;
    for (auto [each, end] = by_site.equal_range(key_of(setback.at())); each != end; ++each) {
      const ChangeRecord* change = each->second;
      if (setback.deopt ? change->time_ms >= setback.time_ms && !cause_of.contains(&setback)
                        : change->time_ms <= setback.time_ms)
        cause_of[&setback] = change;
    }
  }
  std::multimap<std::string_view, const CacheSite*> loads;
  for (const CacheSite* site : evidence.open_caches()) {
    if (site->property && site->operation.starts_with("Get")) loads.emplace(*site->property, site);
  }

  for (const auto& [key, changes] : by_cause) {
    auto is_lasting = [](const ChangeRecord* change) { return is_number_type(change->from) && change->to == "any"; };
    auto lasting = std::ranges::find_if(changes, is_lasting);
    const ChangeRecord& change = lasting != changes.end() ? **lasting : *changes[0];
    Finding finding{.kind = FindingKind::FieldTypeChanged,
                    .causes = {change.at},
                    .widens_integers = change.from == "int32" && change.to == "number"};
    for (auto [load, end] = loads.equal_range(change.property); lasting != changes.end() && load != end; ++load) {
      auto has_field = [&](const CacheSite::Entry& entry) {
        return evidence.tree.descends_from(entry.shape, change.to_shape);
      };
      if (std::ranges::any_of(load->second->entries, has_field)) evidence.take_cache(finding, *load->second, 0);
    }
    for (bool are_guards : {false, true}) {
      evidence.take_setbacks(finding, [&](const Setback& setback) {
        auto cause = cause_of.find(&setback);
        return (setback.deopt != nullptr) == are_guards && cause != cause_of.end() &&
               std::ranges::count(changes, cause->second) != 0;
      });
    }
    if (finding.sites.empty() || (change.property == "value" && is_in_an_iterator(evidence, finding, change))) continue;
    if (is_number_type(change.from)) take_consequences(evidence, finding, change.time_ms, lasting != changes.end());
    finding.message =
        fmt::format("the field `{}` changed its type from {} to {}", change.property, change.from, change.to);
    if (Location origin = evidence.tree.origin_of(change.to_shape); origin.is_known() && key_of(origin) != key.first)
      finding.notes.push_back({"created", origin, evidence.tree.describe(change.to_shape, SIZE_MAX)});
    finding.notes.push_back(evidence.quote("cause", change.at));
    add_caller(evidence, finding, change);
    finding.fix =
        change.to == "number"
            ? fmt::format("let the first value of `{}` be a fraction or NaN, or round what is stored", change.property)
        : is_number_type(change.from)
            ? fmt::format("store only {} in `{}`, and keep any other state in a field of its own",
                          change.from == "int32" ? "integers" : "numbers", change.property)
            : fmt::format("keep one kind of object in `{}`, or start it as null before hot code runs", change.property);
    evidence.findings.push_back(std::move(finding));
  }
}

}  // namespace hunch
