// reports/ics_report.cpp: heat is sampled time, and where that is equal, the interpreter's hits.
#include "reports/ics_report.h"

#include "reports/phrases.h"
#include "reports/shape_tree.h"

namespace hunch {

constexpr const char* states[] = {"megamorphic", "polymorphic", "monomorphic"};
constexpr Style state_styles[] = {Style::Red, Style::Yellow, Style::Green};

std::vector<const CacheSite*> rank_caches(const Recording& recording, const Selection& selection) {
  std::vector<const CacheSite*> sites;
  for (const auto& [key, site] : recording.caches) {
    if (selection.includes(site.at.function_id)) sites.push_back(&site);
  }
  rank(sites, [&](const CacheSite* site) {
    return std::tuple(site->is_megamorphic(), site->state == "polymorphic", recording.ms_at(site->at), site->hits());
  });
  return sites;
}

std::vector<CacheSite::Entry> entries_by_hits(const CacheSite& site) {
  std::vector<CacheSite::Entry> entries = site.entries;
  rank(entries, &CacheSite::Entry::hits);
  return entries;
}

static void write_site(Text& text, const Recording& recording, const ShapeTree& tree, const CacheSite& site,
                       Extent extent) {
  constexpr size_t most_shapes = 12;
  double ms = recording.ms_at(site.at);
  text.excerpt(recording, site.at,
               fmt::format("{}: {}{}", describe_access(site), count_of(site.entries.size(), "shape"),
                           ms > 0 ? ", " + format_ms(ms) : ""));
  std::vector<CacheSite::Entry> entries = entries_by_hits(site);
  size_t shown = extent == Extent::Everything ? entries.size() : std::min(entries.size(), most_shapes);
  for (const CacheSite::Entry& entry : std::span(entries).first(shown)) {
    const ChangeRecord* change = recording.change(entry.change);
    Location origin = change ? change->at : tree.origin_of(entry.shape);
    text.line("{:>18}  {}{}", count_of(entry.hits, "hit"), recording.shape(entry.shape).shape,
              origin.is_known()
                  ? paint(Style::Dim, fmt::format("  {} at {}", change ? "changed" : "created", text.place(origin)))
                  : "");
  }
  if (shown < entries.size()) text.line("{:18}  and {} more", "", entries.size() - shown);
}

void write_ics(Text& text, const Recording& recording, const std::vector<const CacheSite*>& sites, Extent extent) {
  constexpr size_t most_sites = 25;
  if (sites.empty()) return text.line("No property was accessed.");
  ShapeTree tree(recording);
  for (size_t state = 0; state < std::size(states); state++) {
    std::vector<const CacheSite*> chosen;
    std::ranges::copy_if(sites, std::back_inserter(chosen),
                         [&](const CacheSite* site) { return site->state == states[state]; });
    if (chosen.empty()) continue;
    size_t shown = extent == Extent::Everything ? chosen.size() : std::min(chosen.size(), most_sites);
    text.line("{}: {}", paint(state_styles[state], states[state]), count_of(chosen.size(), "site"));
    for (const CacheSite* site : std::span(chosen).first(shown)) write_site(text, recording, tree, *site, extent);
    if (shown < chosen.size()) text.line("  and {}, which --all shows", count_of(chosen.size() - shown, "colder site"));
    text.blank_line();
  }
  text.line("{}",
            paint(Style::Dim, "Hits leave out the fast paths of optimized code. Compare two sites by their times."));
}

}  // namespace hunch
