#include "runtime/intrinsics/declarations.h"

namespace hunch {

IntrinsicCode code_of(Intrinsic intrinsic) {
#define HUNCH_ADDRESS(name, effects) intrinsics::name,
  static constexpr IntrinsicCode table[] = {HUNCH_INTRINSICS(HUNCH_ADDRESS)};
#undef HUNCH_ADDRESS
  return table[raw(intrinsic)];
}

}  // namespace hunch
