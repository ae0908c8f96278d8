// frontend/typescript/erased_source.h: a source whose types were erased, which remembers how it was written.
// The engine runs the one, and reports show the other. Their positions are the same.
#pragma once

#include <memory>

#include "frontend/source.h"

namespace hunch::typescript {

std::shared_ptr<const Source> make_erased_source(std::shared_ptr<const Source> written, std::u16string javascript);
// Any other source is as it was written.
const Source& as_written(const std::shared_ptr<const Source>& source);

}  // namespace hunch::typescript
