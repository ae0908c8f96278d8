// reports/ics_report.h: `hunch ics`: the inline caches of a run, with the shapes that each has met.
#pragma once

#include "reports/selection.h"
#include "reports/text.h"

namespace hunch {

enum class Extent : bool { WhatMatters, Everything };

// The worst state first, and within a state the hottest.
std::vector<const CacheSite*> rank_caches(const Recording& recording, const Selection& selection);
// The most frequent first.
std::vector<CacheSite::Entry> entries_by_hits(const CacheSite& site);
void write_ics(Text& text, const Recording& recording, const std::vector<const CacheSite*>& sites, Extent extent);

}  // namespace hunch
