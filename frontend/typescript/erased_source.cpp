#include "frontend/typescript/erased_source.h"

namespace hunch::typescript {
namespace {

// Owns both, as the deleter of the pointer to the erased one.
struct Owner {
  void operator()(const Source* erased) {
    delete erased;
    written.reset();
  }
  std::shared_ptr<const Source> written;
};

}  // namespace

std::shared_ptr<const Source> make_erased_source(std::shared_ptr<const Source> written, std::u16string javascript) {
  const Source* erased = new Source(written->name(), std::move(javascript));
  return {erased, Owner{std::move(written)}};
}

const Source& as_written(const std::shared_ptr<const Source>& source) {
  const Owner* owner = std::get_deleter<Owner>(source);
  return owner ? *owner->written : *source;
}

}  // namespace hunch::typescript
