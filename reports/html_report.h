// reports/html_report.h: `hunch explain --html`: one page that holds all its data, style and code.
#pragma once

#include "reports/findings/finding.h"
#include "reports/ics_report.h"

namespace hunch {

std::string render_page(const Recording& recording, const std::vector<Finding>& findings, Extent extent);

// The text of a file in reports/page/, which the build embeds.
std::string_view page_file(std::string_view name);

}  // namespace hunch
