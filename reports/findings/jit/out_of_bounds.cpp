// reports/findings/jit/out_of_bounds.cpp: reads before an array's start or past its end.
#include "reports/findings/evidence.h"

namespace hunch {
namespace {

constexpr double lookup_share = 0.8;
constexpr double checking_share = 0.4;

Finding describe(const Location& at, std::string message) {
  return {.kind = FindingKind::OutOfBounds,
          .message = std::move(message),
          .fix = "test the index or the length first, so that no missing element is read",
          .sites = {at},
          .causes = {at}};
}

}  // namespace

void find_reads_out_of_bounds(Evidence& evidence) {
  const Recording& recording = evidence.recording;
  for (const CacheSite* site : evidence.open_caches()) {
    if (!site->odd_index || site->operation != "GetKeyed") continue;
    Finding finding = describe(site->at, fmt::format("the index was {}, which is looked up as a name, so every read "
                                                     "here takes the slow path",
                                                     *site->odd_index));
    evidence.take_cache(finding, *site, lookup_share);
    evidence.take_setbacks_at_its_places(finding);
    evidence.findings.push_back(std::move(finding));
  }

  // A read that may miss costs little, until its undefined makes arithmetic general.
  for (const event::Profile::Site& read : recording.summary.absent_reads) {
    const CacheSite* cache = recording.cache_at(read.at);
    auto has_no_holes = [&](const CacheSite::Entry& entry) {
      const std::string& elements = recording.shape(entry.shape).elements;
      return !elements.starts_with("holey") && elements != "sparse";
    };
    if (!cache || evidence.is_taken(*cache) || !std::ranges::all_of(cache->entries, has_no_holes)) continue;
    auto uses_it = [&](const event::Profile::Site& user) {
      constexpr uint32_t most_lines_later = 3;
      return user.at.function_id == read.at.function_id && user.at.offset > read.at.offset &&
             user.at.line <= read.at.line + most_lines_later;
    };
    auto user = std::ranges::find_if(recording.summary.nullish_operands, uses_it);
    if (user == recording.summary.nullish_operands.end()) continue;
    Finding finding = describe(read.at, "this reads past the end, and the undefined that it gets goes into arithmetic");
    evidence.take_cache(finding, *cache, checking_share);
    finding.running_ms += evidence.claim_on_line(user->at, 0, checking_share, is_arithmetic);
    finding.add_site(user->at);
    if (const Stacks::Site* loop = evidence.loop_around(read.at)) {
      finding.add_cause(loop->at);
      finding.notes.push_back({"loop", loop->at, snippet_at(recording, loop->at, Snippet::Line)});
    }
    evidence.take_setbacks_at_its_places(finding);
    evidence.findings.push_back(std::move(finding));
  }
}

}  // namespace hunch
