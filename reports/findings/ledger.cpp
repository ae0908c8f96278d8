// reports/findings/ledger.cpp: keeps one remainder for each sample.
#include "reports/findings/ledger.h"

namespace hunch {

using State = event::Profile::State;

// Dead cells cost the collector nothing but that it runs sooner. It has to mark the others.
static double burden_of(const Ledger::Allocation& allocation) {
  constexpr double weight_of_a_survivor = 20;
  return static_cast<double>(allocation.bytes) * (allocation.survived == true ? weight_of_a_survivor : 1);
}

Ledger::Ledger(const Recording& recording) : recording_(recording), profile_(recording.summary.profile_ms) {
  for (const Sample& sample : profile_.samples) sample_ms_.push_back(sample.ms);
  is_claimed_.resize(profile_.allocations.size());
  double total_burden = 0;
  for (const Allocation& allocation : profile_.allocations) total_burden += burden_of(allocation);
  for (const Allocation& allocation : profile_.allocations)
    collection_ms_.push_back(recording.summary.collector_ms * burden_of(allocation) / total_burden);
}

Ledger::Samples Ledger::select(const std::function<bool(const Sample&)>& accepts) const {
  Samples selected;
  for (const Sample& sample : profile_.samples) {
    bool is_running =
        sample.state == State::Interpreter || sample.state == State::Optimized || sample.state == State::Other;
    if (is_running && accepts(sample)) selected.push_back(&sample);
  }
  return selected;
}

Ledger::Samples Ledger::select_in(FunctionId function, const std::function<bool(const Sample&)>& accepts) const {
  Samples selected;
  for (const Sample* sample : recording_.samples_in(function)) {
    if (accepts(*sample)) selected.push_back(sample);
  }
  return selected;
}

Ledger::Samples Ledger::at_site(const Location& at) const {
  if (recording_.ms_at(at) <= 0) return {};
  return select_in(at.function_id,
                   [&](const Sample& sample) { return recording_.location_of(*sample.site).offset == at.offset; });
}

bool is_same_statement(const Location& one, const Location& other) {
  constexpr uint32_t widest_statement = 120;  // A minified line holds many.
  return is_same_line(one, other) &&
         std::max(one.column, other.column) - std::min(one.column, other.column) < widest_statement;
}

Ledger::Samples Ledger::on_line(const Location& at, const std::function<bool(const Sample&)>& accepts) const {
  return select_in(at.function_id, [&](const Sample& sample) {
    return is_same_statement(recording_.location_of(*sample.site), at) && accepts(sample);
  });
}

double Ledger::left_ms(const Samples& samples) const {
  double ms = 0;
  for (const Sample* sample : samples) ms += sample_ms_[index_of(*sample)];
  return ms;
}

double Ledger::claim(const Sample& sample, double share) {
  double& left = sample_ms_[index_of(sample)];
  double taken = share * left;
  left -= taken;
  return taken;
}

double Ledger::claim(const Samples& samples, double share) {
  double ms = 0;
  for (const Sample* sample : samples) ms += claim(*sample, share);
  return ms;
}

double Ledger::claim_up_to(const Samples& samples, double share, double most_ms) {
  double left = left_ms(samples);
  return left > 0 ? claim(samples, std::min(share, most_ms / left)) : 0;
}

double Ledger::claim_collection(const Allocation& allocation, double share) {
  is_claimed_[index_of(allocation)] = true;
  double& left = collection_ms_[index_of(allocation)];
  double taken = share * left;
  left -= taken;
  return taken;
}

double Ledger::claim_collection(const std::function<bool(const Allocation&)>& accepts, double share) {
  double ms = 0;
  for (const Allocation& allocation : profile_.allocations) {
    if (accepts(allocation)) ms += claim_collection(allocation, share);
  }
  return ms;
}

double Ledger::claim_under(const Stacks::Test& accepts, double share) {
  const std::vector<bool> frames = recording_.stacks().frames_under(accepts);
  auto is_under = [&](const auto& sampled) { return sampled.frame && frames[*sampled.frame]; };
  return claim(select(is_under), share) + claim_collection(is_under, share);
}

}  // namespace hunch
