// reports/html_report.h: `hunch explain --html`: one page that holds all its data, style and code.
#pragma once

#include "reports/gate/verdict.h"

namespace hunch {

std::string render_page(const Recording& recording, const Verdict& verdict);

// The text of a file in reports/page/, which the build embeds.
std::string_view page_file(std::string_view name);

}  // namespace hunch
