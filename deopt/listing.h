// deopt/listing.h: one form of compiled code as text, with what links each line to the source and to the other forms.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "deopt/optimized_code.h"

namespace hunch {

struct ListingLine {
  std::string text;
  SiteId site = SiteId::None;
  std::optional<uint32_t> guard;  // Its id.
};
using Listing = std::vector<ListingLine>;

}  // namespace hunch
