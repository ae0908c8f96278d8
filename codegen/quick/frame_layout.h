// codegen/quick/frame_layout.h: where the parts of a frame are. Below the frame pointer come the buffers, and then the
// slots, which values share if their lives do not overlap. At the bottom is room for the registers that a cold call
// saves.
#pragma once

#include "codegen/quick/allocator.h"

namespace hunch::lowered {

class FrameLayout {
 public:
  explicit FrameLayout(const Code& code);

  // Offsets are from the frame pointer.
  int32_t offset_of(BufferId buffer) const { return buffers_[raw(buffer)]; }
  void make_room_for_saving(size_t registers) { saved_words_ = std::max(saved_words_, registers); }

  // Once all instructions are chosen. Only then is the rest known.
  void place_slots(const Liveness& liveness, const Allocator& allocator);
  bool has_slot(Id value) const { return slots_[raw(value)] != no_slot; }
  int32_t offset_of(Id value) const { return slots_[raw(value)]; }
  // From the frame pointer down to the stack pointer.
  int32_t size() const;

 private:
  static constexpr int32_t no_slot = 0;

  int32_t add_words(uint32_t count);

  const Code& code_;
  std::vector<int32_t> buffers_;
  std::vector<int32_t> slots_;  // By value.
  size_t words_ = 0;
  size_t saved_words_ = 0;
};

}  // namespace hunch::lowered
