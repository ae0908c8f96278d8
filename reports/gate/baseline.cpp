// reports/gate/baseline.cpp: a finding near the line of what matters comes and goes, so the cheap ones count too.
#include "reports/gate/baseline.h"

#include <boost/crc.hpp>
#include <limits>

#include "reports/json_parts.h"

namespace hunch {
namespace {

std::string fingerprint_of(const Recording& recording, FindingKind kind, const Location& at) {
  std::string code = snippet_at(recording, at);
  std::erase_if(code, [](char each) { return each == ' ' || each == '\t'; });
  std::string text = fmt::format("{}\n{}\n{}", name_of(kind), at.function, code);
  boost::crc_optimal<64, 0x42F0'E1EB'A9EA'3693> checksum;  // ECMA-182.
  checksum.process_bytes(text.data(), text.size());
  return fmt::format("{:016x}", checksum.checksum());
}

// One that was too cheap to matter is new once it has grown by more than samples vary.
double limit_for_minor(double share) {
  constexpr double growth = 3;
  constexpr double noise = 0.05;
  return growth * share + noise;
}

}  // namespace

std::vector<std::string> fingerprints_of(const Recording& recording, const Finding& finding) {
  constexpr size_t most_places = 8;
  // A second scan in a loop that has one already is a new fault, so the loop and the calls do not count.
  bool is_known_by_site = is_about_work(finding.kind) && finding.kind != FindingKind::BuiltinReplaced;
  std::vector<std::string> fingerprints;
  auto add = [&](std::span<const Location> places) {
    for (const Location& at : places.first(std::min(places.size(), most_places))) {
      std::string fingerprint = fingerprint_of(recording, finding.kind, at);
      if (std::ranges::count(fingerprints, fingerprint) == 0) fingerprints.push_back(std::move(fingerprint));
    }
  };
  if (!is_known_by_site) add(finding.causes);
  add(finding.sites);
  return fingerprints;
}

std::string Baseline::read(const std::string& json) {
  constexpr double no_limit = std::numeric_limits<double>::infinity();
  try {
    const nlohmann::json report = nlohmann::json::parse(json);
    if (!report.contains("findings") || !report["findings"].is_array()) return "it has no list of \"findings\"";
    if (report.value("version", 0) != 1) return "its \"version\" is not 1";
    double total_ms = report.value("total_ms", 0.0);
    for (const char* list : {"findings", "known", "minor"}) {
      for (const nlohmann::json& finding : report.value(list, nlohmann::json::array())) {
        if (!finding.contains("fingerprints")) {
          functions_.emplace(finding.at("kind"), finding.at("function"));
          continue;
        }
        bool is_minor = std::string_view(list) == "minor" && total_ms > 0;
        double limit = is_minor ? limit_for_minor(finding.at("estimated_ms").get<double>() / total_ms) : no_limit;
        for (const std::string& fingerprint : finding["fingerprints"].get<std::vector<std::string>>())
          limits_[fingerprint] = std::max(limits_[fingerprint], limit);
      }
    }
  } catch (const nlohmann::json::exception& error) {
    std::string_view what = error.what();
    return std::string(what.substr(what.find(' ') + 1));  // Without the library's code for it.
  }
  return {};
}

bool Baseline::has(const Recording& recording, const Finding& finding) const {
  double total_ms = recording.summary.total_ms;
  double share = total_ms > 0 ? finding.estimated_ms() / total_ms : 0;
  for (const std::string& fingerprint : fingerprints_of(recording, finding)) {
    auto known = limits_.find(fingerprint);
    if (known != limits_.end() && share <= known->second) return true;
  }
  return std::ranges::any_of(
      finding.sites, [&](const Location& at) { return functions_.contains({name_of(finding.kind), at.function}); });
}

}  // namespace hunch
