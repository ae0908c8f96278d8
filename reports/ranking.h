// reports/ranking.h: the one order that reports use, so that the same events always give the same report.
#pragma once

#include <algorithm>
#include <functional>
#include <vector>

namespace hunch {

// The highest score first. Items with equal scores keep their order, and each score is computed once.
template <class Item, class Score>
void rank(std::vector<Item>& items, Score score) {
  std::vector<std::pair<std::decay_t<std::invoke_result_t<Score, const Item&>>, ptrdiff_t>> scores;
  for (const Item& item : items) scores.emplace_back(std::invoke(score, item), -std::ssize(scores));
  std::sort(scores.begin(), scores.end(), std::greater());
  std::vector<Item> ranked;
  for (const auto& each : scores) ranked.push_back(std::move(items[-each.second]));
  items = std::move(ranked);
}

}  // namespace hunch
