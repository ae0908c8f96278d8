// reports/recording.cpp: files each event under its function, site or version.
#include "reports/recording.h"

#include <algorithm>

#include "frontend/support/text.h"

namespace hunch {

template <class Map>
static auto* find_in(Map& map, const typename Map::key_type& key) {
  auto found = map.find(key);
  return found == map.end() ? nullptr : &found->second;
}

uint64_t CacheSite::hits() const {
  uint64_t total = 0;
  for (const Entry& entry : entries) total += entry.hits;
  return total;
}

std::optional<std::string> CacheSite::sole_property() const {
  bool may_vary = has_several_keys || (is_megamorphic() && operation.ends_with("Keyed"));
  return may_vary ? std::nullopt : property;
}

// Such as `-1` or `0.5`.
static bool is_odd_index(const std::string& key) {
  return key == "NaN" || (key.find_first_of("0123456789") != std::string::npos &&
                          key.find_first_not_of("0123456789-.") == std::string::npos);
}

struct Recording::Filer {
  void operator()(const event::Start& start) {
    self.directory = start.directory;
    self.has_jit = start.jit;
    self.waits_for_compiler = start.synchronous;
  }
  void operator()(const event::Source& source) { self.texts[source.file] = source.text; }
  void operator()(const event::Function& function) { stamp(self.functions[function.at.function_id], function); }
  void operator()(const event::Shape& shape) {
    if (shape.parent >= shape.id) return;  // So that no chain of parents is a circle.
    const event::Shape& filed = self.shapes.insert_or_assign(self.shapes.end(), shape.id, shape)->second;
    if (raw(shape.id) == self.shapes_by_number_.size()) self.shapes_by_number_.push_back(&filed);
  }
  void operator()(const event::Change& change) { stamp(self.changes[change.id], change); }

  void operator()(const event::Ic& ic) {
    CacheSite& site = self.caches[key_of(ic.at)];
    if (site.entries.empty())
      site = {.at = ic.at, .operation = ic.operation, .property = ic.property, .holds = ic.holds};
    const bool has_elements = !self.shape(ic.shape_id).elements.empty() || ic.shape == "string";
    if (ic.property && has_elements && is_odd_index(*ic.property)) site.odd_index = ic.property;
    site.has_several_keys |= site.property != ic.property;
    site.state = ic.to;
    add_entry(site, ic.shape_id, ic.change);
  }
  void operator()(const event::Receiver& receiver) {
    if (CacheSite* site = find_in(self.caches, key_of(receiver.at)))
      add_entry(*site, receiver.shape_id, receiver.change);
  }
  void operator()(const event::Target& target) {
    CallTargets& site = self.calls[key_of(target.at)];
    site.at = target.at;
    site.targets.push_back(target);
  }

  void operator()(const event::Compile& compile) {
    std::vector<CodeId>& siblings = self.functions[compile.at.function_id].versions;
    siblings.push_back(compile.code);
    stamp(self.versions[compile.code], compile);
    self.versions[compile.code].number = siblings.size();
    for (const event::Compile::Call& call : compile.calls) {
      if (call.refusal) continue;
      FunctionRecord& callee = self.functions[call.callee_id];
      callee.was_inlined = true;
      if (callee.inlined_in.empty() || callee.inlined_in.back() != compile.code)
        callee.inlined_in.push_back(compile.code);
    }
  }
  void operator()(const event::Replace& replace) { stamp(self.replacements.emplace_back(), replace); }
  void operator()(const event::Refuse& refusal) { self.functions[refusal.at.function_id].refusal = refusal; }
  void operator()(const event::Deopt& deopt) {
    if (Version* version = find_in(self.versions, deopt.code)) stamp(version->deopts.emplace_back(), deopt);
  }
  void operator()(const event::Invalidate& event) {
    if (Version* version = find_in(self.versions, event.code)) stamp(version->invalidation.emplace(), event);
  }
  void operator()(const event::Unlink& event) {
    if (Version* version = find_in(self.versions, event.code)) stamp(version->unlink.emplace(), event);
  }
  void operator()(event::Listing listing) {
    for (event::Listing::Line& line : listing.lines) {
      if (line.site >= listing.sites.size()) line.site.reset();
    }
    if (listing.code == CodeId::None) {
      self.functions[listing.function_id].bytecode = std::move(listing);
    } else if (Version* version = find_in(self.versions, listing.code)) {
      version->listings.push_back(std::move(listing));
    }
  }
  void operator()(const event::Summary& summary) { self.summary = summary; }

  template <class Body>
  void stamp(Timed<Body>& record, const Body& body) {
    record = {body, time_ms};
  }
  void add_entry(CacheSite& site, ShapeNumber shape, ChangeId change) {
    if (std::ranges::count(site.entries, shape, &CacheSite::Entry::shape) == 0)
      site.entries.push_back({shape, change, time_ms});
  }

  Recording& self;
  double time_ms;
};

void Recording::receive(const Event& event) {
  end_ms = std::max(end_ms, event.time_ms);
  std::visit(Filer{*this, event.time_ms}, event.body);
}

void Recording::apply_counts() {
  for (auto [function, count, is_hot] : summary.calls) {
    functions[function].calls = count;
    functions[function].was_hot = is_hot;
  }
  for (auto [function, offset, shape, count] : summary.hits) {
    CacheSite* site = find_in(caches, key_of(function, offset));
    if (!site) continue;
    auto entry = std::ranges::find(site->entries, shape, &CacheSite::Entry::shape);
    if (entry != site->entries.end()) entry->hits = count;
  }
  for (auto [code, guard, count] : summary.guards) {
    Version* version = find_in(versions, code);
    if (!version) continue;
    auto deopt = std::ranges::find(version->deopts, guard, &FailedGuard::guard);
    if (deopt != version->deopts.end()) deopt->count = count;
  }
  for (auto [id, count] : summary.changes) {
    if (ChangeRecord* change = find_in(changes, id)) change->count = count;
  }
}

void Recording::index_samples() {
  repair_profile(summary.profile_ms);
  for (const Sample& sample : summary.profile_ms.samples) {
    if (!sample.site) continue;
    const Location& at = location_of(*sample.site);
    samples_by_function_[at.function_id].push_back(&sample);
    ms_by_site_[key_of(at)] += sample.ms;
    FunctionRecord& function = functions[at.function_id];
    (sample.state == event::Profile::State::Optimized ? function.optimized_ms : function.interpreter_ms) += sample.ms;
  }
}

void Recording::finish() {
  apply_counts();
  index_samples();
}

const FunctionRecord& Recording::function(FunctionId id) const {
  static const FunctionRecord unknown;
  const FunctionRecord* known = find_in(functions, id);
  return known ? *known : unknown;
}

const event::Shape& Recording::shape(ShapeNumber id) const {
  static const event::Shape unknown{.shape = "an unknown shape"};
  const event::Shape* known = raw(id) < shapes_by_number_.size() ? shapes_by_number_[raw(id)] : find_in(shapes, id);
  return known ? *known : unknown;
}

const ChangeRecord* Recording::change(ChangeId id) const { return find_in(changes, id); }
const CacheSite* Recording::cache_at(const Location& at) const { return find_in(caches, key_of(at)); }

const Source* Recording::source(const std::string& file) const {
  if (const Source* known = find_in(sources_, file)) return known;
  const std::string* text = find_in(texts, file);
  return text && !text->empty() ? &sources_.try_emplace(file, file, to_utf16(*text)).first->second : nullptr;
}

const Version* Recording::successor_of(const Version& version) const {
  const Version* any = nullptr;
  for (CodeId id : function(version.at.function_id).versions) {
    const Version& other = versions.at(id);
    if (other.number <= version.number) continue;
    if (other.osr == version.osr && other.at.offset == version.at.offset) return &other;
    if (!any && (other.time_ms >= (version.unlink ? version.unlink->time_ms : 0))) any = &other;
  }
  return any;
}

std::span<const Recording::Sample* const> Recording::samples_in(FunctionId function) const {
  const auto* samples = find_in(samples_by_function_, function);
  return samples ? *samples : std::span<const Sample* const>();
}

double Recording::ms_at(const Location& at) const {
  const double* ms = find_in(ms_by_site_, key_of(at));
  return ms ? *ms : 0;
}

}  // namespace hunch
