// codegen/machine/code_arena.h: memory for machine code. It is mapped twice, once writable and once executable, so that
// functions can share pages although no mapping is both.
#pragma once

#include <map>
#include <memory>
#include <mutex>

namespace hunch {

class CodeArena : public std::enable_shared_from_this<CodeArena> {
 public:
  static constexpr size_t alignment = 64;

  // Goes back to the arena when it is destroyed, on any thread.
  struct Piece {
    ~Piece();
    std::shared_ptr<CodeArena> arena;
    char* executable;
    char* writable;
    size_t size;
  };

  CodeArena();
  ~CodeArena();
  // Null if the arena is full, or the system refused to map it.
  std::unique_ptr<Piece> allocate(size_t bytes);

 private:
  void release(size_t start, size_t size);

  char* const writable_;
  char* const executable_;
  std::mutex mutex_;
  std::map<size_t, size_t> free_;  // The size of each free range, by its start.
};

}  // namespace hunch
