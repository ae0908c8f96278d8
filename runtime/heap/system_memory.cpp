#include "runtime/heap/system_memory.h"

#include <sys/resource.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "runtime/control_groups.h"

namespace hunch {
namespace {

constexpr size_t largest_default_limit = size_t{4} << 30;
// What the process needs beside its heap: the program, its stacks, and the compilers' working memory.
constexpr size_t other_memory = 64 << 20;
// Far more is reserved than is used: `malloc` sets 64 MiB aside for each thread.
constexpr size_t other_address_space = 448 << 20;

// A quarter of the rest is for free cells, and for the collector itself.
size_t heap_share(size_t available, size_t other_uses) {
  size_t rest = available - std::min(available, other_uses);
  return std::max(rest / 4 * 3, available / 8);
}

size_t resource_limit(int resource) {
  rlimit limit{};
  getrlimit(resource, &limit);
  return limit.rlim_cur;
}

}  // namespace

size_t default_heap_limit() {
  static const size_t limit = std::min({largest_default_limit, heap_share(container_memory(""), other_memory),
                                        heap_share(resource_limit(RLIMIT_DATA), other_memory),
                                        heap_share(resource_limit(RLIMIT_AS), other_address_space)});
  return limit;
}

void out_of_memory() {
  constexpr int limit_reached_status = 3;
  std::fflush(stdout);
  std::fputs("hunch: out of memory: the system refused to give more\n", stderr);
  std::_Exit(limit_reached_status);
}

}  // namespace hunch
