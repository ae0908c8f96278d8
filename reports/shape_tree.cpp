// reports/shape_tree.cpp: a shape's own event names only the first code to make it, which may be unrelated code
// that passed through it. The summary's list of makers is better, where the log has one.
#include "reports/shape_tree.h"

#include "reports/text.h"

namespace hunch {

ShapeTree::ShapeTree(const Recording& recording) : recording_(recording) {
  for (const event::Summary::Maker& maker : recording.summary.makers) makers_.emplace(maker.shape_id, &maker);
  for (const auto& [id, shape] : recording.shapes) children_[{shape.parent, shape.property}] = &shape;
}

const event::Shape* ShapeTree::child_of(ShapeNumber parent, const std::string& property) const {
  auto found = children_.find({parent, property});
  return found == children_.end() ? nullptr : found->second;
}

ShapeTree::Path ShapeTree::path_to(ShapeNumber shape) const {
  Path path{&recording_.shape(shape)};
  while (path.back()->parent != ShapeNumber::None) path.push_back(&recording_.shape(path.back()->parent));
  std::ranges::reverse(path);
  return path;
}

std::vector<std::string_view> ShapeTree::properties_of(ShapeNumber shape) const {
  std::vector<std::string_view> properties;
  for (const event::Shape* step : path_to(shape)) {
    if (!step->property.empty()) properties.push_back(step->property);
  }
  return properties;
}

bool ShapeTree::descends_from(ShapeNumber shape, ShapeNumber ancestor) const {
  while (shape > ancestor) shape = recording_.shape(shape).parent;
  return shape == ancestor;
}

std::vector<Location> ShapeTree::makers_of(const Path& path, size_t index) const {
  auto find = [&](size_t step, bool is_literal) {
    std::vector<Location> found;
    for (auto [each, end] = makers_.equal_range(path[step]->id); each != end; ++each) {
      if (each->second->literal == is_literal) found.push_back(each->second->at);
    }
    return found;
  };
  // A literal for the whole shape is the likeliest; then a store for this step; then a literal for more than this step.
  std::vector<Location> found = find(path.size() - 1, true);
  if (found.empty()) found = find(index, false);
  for (size_t step = path.size(); found.empty() && step-- > index;) found = find(step, true);
  if (found.empty() && path[index]->at.is_known()) found.push_back(path[index]->at);
  return found;
}

Location ShapeTree::origin_of(ShapeNumber shape) const {
  Path path = path_to(shape);
  bool is_only_a_kind_of_array = path.back()->property.empty() && !path.back()->elements.empty();
  std::vector<Location> makers = makers_of(path, path.size() - 1);
  return makers.empty() || is_only_a_kind_of_array ? Location() : makers[0];
}

std::string ShapeTree::describe(ShapeNumber shape, size_t skipped) const {
  constexpr size_t most_names = 6;
  const std::string& whole = recording_.shape(shape).shape;
  std::vector<std::string_view> properties = properties_of(shape);
  if (properties.size() <= most_names) return whole;
  skipped = std::min(skipped, properties.size() - most_names / 2);
  std::vector<std::string> names;
  if (skipped > 0) names.emplace_back("...");
  for (size_t i = skipped; i < properties.size() && i < skipped + most_names; i++) names.emplace_back(properties[i]);
  if (skipped + most_names < properties.size())
    names.push_back(fmt::format("and {} more", properties.size() - skipped - most_names));
  return fmt::format("{}{{{}}}", whole.substr(0, whole.find('{')), join(names, ", "));
}

}  // namespace hunch
