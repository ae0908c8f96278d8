// reports/ir_report.h: `hunch ir`: each function's code in one form, between its source lines.
#pragma once

#include "reports/selection.h"
#include "reports/text.h"

namespace hunch {

struct IrChoice {
  std::string form = "graph";  // That of a listing.
  bool wants_last_only = false;
};

// Whatever is not the listing itself is written as a comment, which LLVM's tools accept.
void write_ir(Text& text, const Recording& recording, const Selection& selection, const IrChoice& choice);

}  // namespace hunch
