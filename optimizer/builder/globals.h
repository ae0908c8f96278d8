// optimizer/builder/globals.h: property cells, in which global variables and the properties of prototypes live.
#pragma once

#include "optimizer/builder/builder.h"

namespace hunch::ir {

bool may_assume_cells(const Assumptions& assumptions);
// Gives null if the cell has changed too often to be relied on.
Node* try_load_cell(Emitter& out, const Activation& frame, PropertyCell& property, PropertyKey name);
bool try_store_cell(Emitter& out, const Activation& frame, PropertyCell& property, Node* value);

}  // namespace hunch::ir
