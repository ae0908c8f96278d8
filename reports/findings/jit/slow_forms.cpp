// reports/findings/jit/slow_forms.cpp: objects that are in a form for which no access is quick, with no guard failing.
#include "reports/findings/evidence.h"

namespace hunch {
namespace {

constexpr double avoidable_share = 0.9;

// The shape that added the field which the site's first receiver has under that name.
const event::Shape* field_of(const Evidence& evidence, const CacheSite& site) {
  const ShapeTree::Path path = evidence.tree.path_to(site.entries[0].shape);
  auto found = std::ranges::find(path, *site.property, &event::Shape::property);
  return found == path.end() ? nullptr : *found;
}

struct UntypedField {
  std::vector<const CacheSite*> placeholders;  // The stores of undefined or null that add it.
  std::vector<const CacheSite*> uses;          // At which it held a number.
  bool holds_doubles = false;
  bool holds_others = false;
};

}  // namespace

void find_prototype_swaps(Evidence& evidence) {
  constexpr uint64_t fewest_objects = 1000;
  for (const auto& [id, change] : evidence.recording.changes) {
    if (change.kind != event::Change::Kind::Prototype || change.count < fewest_objects) continue;
    auto is_it = [&](const Finding& each) {
      return each.kind == FindingKind::PrototypeChanged && key_of(each.causes[0]) == key_of(change.at);
    };
    auto known = std::ranges::find_if(evidence.findings, is_it);
    Finding& finding = known != evidence.findings.end() ? *known : evidence.findings.emplace_back();
    finding.kind = FindingKind::PrototypeChanged;
    finding.message = fmt::format("this gives {} another prototype, and so rebuilds the shape of each",
                                  count_of(change.count, "object"));
    finding.fix = "create each object with the prototype that it will keep, by a class or Object.create";
    std::erase_if(finding.sites, [&](const Location& at) { return key_of(at) == key_of(change.at); });
    finding.sites.insert(finding.sites.begin(), change.at);
    finding.add_cause(change.at);
    finding.weight += change.count;
    finding.running_ms += evidence.ledger.claim(evidence.ledger.at_site(change.at), avoidable_share);
  }
}

void find_exotic_objects(Evidence& evidence) {
  const Recording& recording = evidence.recording;
  std::map<std::pair<FunctionId, std::string>, Finding> findings;
  for (const CacheSite* site : evidence.open_caches()) {
    auto is_exotic = [&](const CacheSite::Entry& entry) { return recording.shape(entry.shape).exotic.has_value(); };
    if (recording.ms_at(site->at) <= 0 || !std::ranges::all_of(site->entries, is_exotic)) continue;
    const std::string& sort = *recording.shape(site->entries[0].shape).exotic;
    bool is_proxy = sort == "proxy";
    auto [entry, is_new] = findings.try_emplace(std::pair(is_proxy ? FunctionId::None : site->at.function_id, sort));
    Finding& finding = entry->second;
    finding.kind = FindingKind::ExoticObject;
    finding.message = is_proxy ? "this goes through a Proxy, which no cache can see into"
                               : "this uses an `arguments` object that is tied to its function's parameters";
    finding.fix = is_proxy ? "let hot code use the target itself, or accessors in place of the Proxy"
                           : "use a rest parameter, or strict mode, in the function that makes it";
    if (is_new) finding.add_cause(site->at);
    evidence.take_cache(finding, *site, avoidable_share);
    if (is_proxy)
      finding.running_ms += evidence.ledger.claim(evidence.samples_in_callees(site->at), avoidable_share / 2);
  }
  const Stacks stacks = recording.stacks();
  for (auto& [key, finding] : findings) {
    // The allocation samples know where such objects are made, if there are many.
    for (const Ledger::Allocation& allocation : recording.summary.profile_ms.allocations) {
      const Stacks::Site* site = stacks.own_site(allocation.frame);
      bool makes_it = key.second == "proxy" ? stacks.builtin_of(allocation.frame) == "Proxy"
                                            : site && site->operation == "CreateMappedArguments";
      if (site && makes_it) finding.add_cause(site->at);
    }
    evidence.findings.push_back(std::move(finding));
  }
}

// A field that starts as undefined or null can hold anything from then on, so each use of a double tests and unpacks
// it.
void find_untyped_fields(Evidence& evidence) {
  constexpr double unpacking_share = 0.45;
  std::map<ShapeNumber, UntypedField> fields;
  for (const CacheSite* site : evidence.open_caches()) {
    const event::Shape* added = site->holds && site->property ? field_of(evidence, *site) : nullptr;
    bool is_adding = site->holds == "nullish" && !site->operation.starts_with("Get") && !added;
    if (is_adding) added = evidence.tree.child_of(site->entries[0].shape, site->property.value_or(""));
    if (!added) continue;
    UntypedField& field = fields[added->id];
    bool is_number = site->holds == "double" || site->holds == "int32";
    if (is_adding) field.placeholders.push_back(site);
    if (is_number) field.uses.push_back(site);
    field.holds_doubles |= site->holds == "double";
    field.holds_others |= !is_adding && !is_number;
  }

  std::map<FunctionId, std::vector<const UntypedField*>> by_maker;
  for (const auto& [shape, field] : fields) {
    if (!field.placeholders.empty() && field.holds_doubles && !field.holds_others)
      by_maker[field.placeholders[0]->at.function_id].push_back(&field);
  }
  for (const auto& [function, own_fields] : by_maker) {
    Finding finding{.kind = FindingKind::FieldTypeChanged};
    std::vector<std::string> names;
    std::vector<const CacheSite*> uses;
    for (const UntypedField* field : own_fields) {
      names.push_back("`" + *field->placeholders[0]->property + "`");
      for (const CacheSite* store : field->placeholders) finding.add_cause(store->at);
      uses.insert(uses.end(), field->uses.begin(), field->uses.end());
    }
    rank(uses, [&](const CacheSite* site) { return std::pair(evidence.recording.ms_at(site->at), site->hits()); });
    std::set<std::pair<FunctionId, uint32_t>> lines;
    for (const CacheSite* use : uses) {
      evidence.take_cache(finding, *use, 0);
      if (!lines.emplace(use->at.function_id, use->at.line).second) continue;
      finding.running_ms += evidence.claim_on_line(use->at, 0, unpacking_share, [](std::string_view operation) {
        return is_arithmetic(operation) || operation.ends_with("Property");
      });
    }
    finding.message = fmt::format("{} first held undefined or null, so each use has to test for a number and unpack it",
                                  join(names, ", "));
    finding.fix = "start each such field with a number, as in `x = 0.5` or `x = NaN`, or do not declare it without one";
    finding.notes.push_back(
        {"cause", finding.causes[0], snippet_at(evidence.recording, finding.causes[0], Snippet::Line)});
    evidence.findings.push_back(std::move(finding));
  }
}

}  // namespace hunch
