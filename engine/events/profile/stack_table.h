// engine/events/profile/stack_table.h: numbers the sites, names and stacks to which samples refer.
// Stacks share their outer frames. Of builtins that call each other, a stack has only the one that the program called.
#pragma once

#include <boost/container_hash/hash.hpp>
#include <span>
#include <tuple>

#include "engine/events/catalog.h"

namespace hunch {

class StackTable {
 public:
  using Index = std::optional<uint32_t>;

  explicit StackTable(Catalog& catalog) : catalog_(catalog) {}

  uint32_t site_of(StackFrame site);
  uint32_t name_of(const std::string& name);
  // The innermost frame of the stack, which comes innermost first. A native function that it calls is a frame too.
  Index frame_of(std::span<const StackFrame> stack);
  uint32_t named_frame(Index caller, uint32_t name) { return intern({.caller = caller, .name = name}); }

  // In a full collection.
  void forget_dead_functions();
  void summarize(event::Profile& profile);

 private:
  // How far the last stack had got after one of its functions.
  struct Step {
    StackFrame site;
    uint32_t frame;
    bool is_in_builtin;
  };

  Step add_step(StackFrame site, const Step* outer);
  uint32_t intern(const event::Profile::Frame& frame);
  uint32_t name_of_builtin(Realm& realm, Cell* code);
  void locate_sites(bool (*is_due)(const FunctionInfo&));

  Catalog& catalog_;
  std::vector<Step> last_stack_;  // Outermost first. The next stack will mostly begin in the same way.
  std::vector<event::Profile::Site> sites_;
  std::vector<std::string> names_;
  std::vector<event::Profile::Frame> frames_;
  // Locating a site can send a `source` event, whose place in the log must not depend on when samples were taken.
  std::vector<std::pair<uint32_t, StackFrame>> unlocated_sites_;

  boost::unordered_flat_map<std::pair<FunctionId, BytecodeOffset>, uint32_t> site_indices_;
  boost::unordered_flat_map<std::string, uint32_t> name_indices_;
  boost::unordered_flat_map<std::tuple<uint32_t, uint32_t, uint32_t>, uint32_t> frame_indices_;
  // By the C++ function or the source, and the builtin's own name, which both outlast the cell.
  boost::unordered_flat_map<std::pair<const void*, std::string>, uint32_t> builtin_names_;
};

}  // namespace hunch
