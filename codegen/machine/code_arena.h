// codegen/machine/code_arena.h: memory for machine code. It is mapped twice, once writable and once executable, so that
// functions can share pages although no mapping is both. It is mapped as it is needed, for address space may be
// limited.
#pragma once

#include <memory>
#include <vector>

namespace hunch {

// One thread at a time allocates. It has no limit of its own, which one engine could use up for all: each counts its
// code against its heap.
class CodeArena {
 public:
  static constexpr size_t alignment = 64;
  class Region;

  // Goes back to its region when it is destroyed, on any thread. It may outlive the arena.
  struct Piece {
    ~Piece();
    // Call it once the piece is written, and before another thread learns of it.
    void publish() const;

    std::shared_ptr<Region> region;
    char* executable;
    char* writable;
    size_t size;
  };

  // Null if that is too large, or the system refuses to map more.
  std::unique_ptr<Piece> allocate(size_t bytes);

 private:
  std::vector<std::shared_ptr<Region>> regions_;
};

}  // namespace hunch
