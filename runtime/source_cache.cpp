#include "runtime/source_cache.h"

#include "frontend/bytecode/function_code.h"

namespace hunch {

size_t SourceCache::index_for(const Key& key) { return std::hash<std::u16string_view>()(key.text) % capacity; }

FunctionInfo* SourceCache::find(const Key& key) const {
  const Entry& entry = entries_[index_for(key)];
  if (!entry.function || entry.eval_site != key.eval_site || entry.body_start != key.body_start) return nullptr;
  return entry.function->outline().source->text() == key.text ? entry.function : nullptr;
}

void SourceCache::add(const Key& key, FunctionInfo* function) {
  // Each evaluation of a text gives its tagged templates new objects, which the function would share.
  if (key.text.find(u'`') != std::u16string_view::npos) return;
  entries_[index_for(key)] = {function, key.eval_site, key.body_start};
  write_barrier();
}

void SourceCache::trace(Tracer& tracer) {
  for (const Entry& entry : entries_) {
    tracer.visit_weak(entry.function);
    tracer.visit_weak(entry.eval_site);
  }
}

void SourceCache::prune() {
  auto is_dead = [](const Cell* cell) { return cell && !cell->is_marked(); };
  for (Entry& entry : entries_) {
    if (is_dead(entry.function) || is_dead(entry.eval_site)) entry = {};
  }
}

}  // namespace hunch
