#include "runtime/intl/time_zone.h"

#include <absl/time/time.h>
#include <fmt/core.h>
#include <unicode/basictz.h>
#include <unicode/locid.h>
#include <unicode/tztrans.h>

#include <cmath>

#include "runtime/intl/text.h"

namespace hunch::intl {

struct TimeZone::Rules {
  std::string name;
  std::unique_ptr<const icu::BasicTimeZone> of_icu;
  std::optional<absl::TimeZone> of_system;
};

namespace {

using Period = TimeZone::Period;

constexpr double second = 1000;
constexpr double minute = 60 * second;
constexpr double hour = 60 * minute;

absl::Time whole_second_of(double time) { return absl::FromUnixSeconds(std::llround(std::floor(time / second))); }

Period system_period_at(absl::TimeZone zone, double time) {
  // Abseil applies a zone's last rule for ever, but lists the transitions that it causes only this far: to 2400.
  constexpr double end_of_listed_transitions = 13'569'465'600'000;
  absl::Time instant = whole_second_of(time);
  absl::TimeZone::CivilInfo local = zone.At(instant);
  Period period{.offset = local.offset * second, .is_daylight = local.is_dst};
  if (time >= end_of_listed_transitions) {
    period.start = absl::ToUnixMillis(instant);
    period.end = period.start + second;
    return period;
  }
  absl::TimeZone::CivilTransition transition;
  auto time_of_transition = [&] { return static_cast<double>(absl::ToUnixMillis(zone.At(transition.to).trans)); };
  period.start = zone.PrevTransition(instant + absl::Seconds(1), &transition) ? time_of_transition() : -INFINITY;
  period.end = zone.NextTransition(instant, &transition) ? time_of_transition() : INFINITY;
  period.end = std::min(period.end, end_of_listed_transitions);
  return period;
}

Period icu_period_at(const icu::BasicTimeZone& zone, double time) {
  int32_t standard = 0;
  int32_t daylight = 0;
  UErrorCode status = U_ZERO_ERROR;
  zone.getOffset(time, false, standard, daylight, status);
  Period period{.offset = static_cast<double>(standard + daylight), .is_daylight = daylight != 0};
  icu::TimeZoneTransition transition;
  period.start = zone.getPreviousTransition(time, true, transition) ? transition.getTime() : -INFINITY;
  period.end = zone.getNextTransition(time, false, transition) ? transition.getTime() : INFINITY;
  return period;
}

// What ICU's formatters need of a zone: its offset at a time. They find its names by its id.
class ZoneForIcu final : public icu::TimeZone {
 public:
  ZoneForIcu(intl::TimeZone zone, const icu::UnicodeString& id) : icu::TimeZone(id), zone_(std::move(zone)) {}

  void getOffset(UDate time, UBool is_local, int32_t& standard, int32_t& daylight, UErrorCode&) const override {
    Period period = zone_.period_at(is_local ? time - zone_.offset_at_local(time) : time);
    daylight = period.is_daylight ? hour : 0;
    standard = period.offset - daylight;
  }
  UBool inDaylightTime(UDate time, UErrorCode&) const override { return zone_.period_at(time).is_daylight; }
  UBool useDaylightTime() const override { return false; }
  int32_t getRawOffset() const override { return zone_.period_at(0).offset; }
  ZoneForIcu* clone() const override { return new ZoneForIcu(*this); }
  UClassID getDynamicClassID() const override { return nullptr; }

  // ICU requires these three, and its formatters never call them.
  void setRawOffset(int32_t) override { unreachable(); }
  int32_t getOffset(uint8_t, int32_t, int32_t, int32_t, uint8_t, int32_t, UErrorCode&) const override { unreachable(); }
  int32_t getOffset(uint8_t, int32_t, int32_t, int32_t, uint8_t, int32_t, int32_t, UErrorCode&) const override {
    unreachable();
  }

 private:
  intl::TimeZone zone_;
};

}  // namespace

std::string offset_name(double offset) {
  int minutes = std::fabs(offset) / minute;
  return fmt::format("{}{:02}:{:02}", offset < 0 ? '-' : '+', minutes / 60, minutes % 60);
}

TimeZone::TimeZone(const std::string& name) {
  bool is_offset = name[0] == '+' || name[0] == '-';
  std::unique_ptr<icu::TimeZone> of_icu(icu::TimeZone::createTimeZone(to_icu_text(is_offset ? "GMT" + name : name)));
  if (*of_icu == icu::TimeZone::getUnknown()) of_icu->setID(to_icu_text(name));
  auto rules = std::make_shared<Rules>();
  rules->name = name;
  rules->of_icu.reset(static_cast<icu::BasicTimeZone*>(of_icu.release()));
  absl::TimeZone of_system;
  if (!is_offset && absl::LoadTimeZone(name, &of_system)) rules->of_system = of_system;
  rules_ = std::move(rules);
}

TimeZone TimeZone::of_host() {
  std::unique_ptr<icu::TimeZone> detected(icu::TimeZone::detectHostTimeZone());
  icu::UnicodeString id;
  std::string name = from_icu_text(detected->getID(id));
  if (name == "Etc/UTC") return TimeZone("UTC");
  // Listing all names takes longer than many programs run.
  absl::TimeZone file;
  if (name == "UTC" || (name.find('/') != std::string::npos && absl::LoadTimeZone(name, &file))) return TimeZone(name);
  if (std::optional<std::string> known = find_time_zone_name(name)) return TimeZone(*known);
  return TimeZone(detected->getRawOffset() == 0 ? "UTC" : offset_name(detected->getRawOffset()));
}

const std::string& TimeZone::name() const { return rules_->name; }

std::string TimeZone::english_name(bool is_daylight) const {
  icu::UnicodeString text;
  return from_icu_text(rules_->of_icu->getDisplayName(is_daylight, icu::TimeZone::LONG, icu::Locale::getUS(), text));
}

Period TimeZone::period_at(double time) const {
  if (!rules_->of_system) return icu_period_at(*rules_->of_icu, time);
  Period period = system_period_at(*rules_->of_system, time);
  // To tzdata, Ireland's winter is a negative daylight time. The names of zones have it the other way round.
  int32_t standard = 0;
  int32_t daylight = 0;
  UErrorCode status = U_ZERO_ERROR;
  rules_->of_icu->getOffset(time, false, standard, daylight, status);
  bool both_have_daylight = rules_->of_icu->useDaylightTime() && std::isfinite(period.start);
  bool is_part_of_year = period.end - period.start < 366 * 24 * hour;
  if (both_have_daylight && is_part_of_year && standard + daylight == period.offset) period.is_daylight = daylight != 0;
  return period;
}

double TimeZone::offset_at_local(double local_time) const {
  if (rules_->of_system) {
    absl::Time as_if_utc = whole_second_of(local_time);
    absl::Time instant = rules_->of_system->At(absl::UTCTimeZone().At(as_if_utc).cs).pre;
    return absl::ToUnixMillis(as_if_utc) - absl::ToUnixMillis(instant);
  }
  int32_t standard = 0;
  int32_t daylight = 0;
  UErrorCode status = U_ZERO_ERROR;
  rules_->of_icu->getOffsetFromLocal(local_time, UCAL_TZ_LOCAL_FORMER, UCAL_TZ_LOCAL_FORMER, standard, daylight,
                                     status);
  return standard + daylight;
}

std::unique_ptr<icu::TimeZone> TimeZone::to_icu() const {
  if (!rules_->of_system) return std::unique_ptr<icu::TimeZone>(rules_->of_icu->clone());
  return std::make_unique<ZoneForIcu>(*this, to_icu_text(name()));
}

}  // namespace hunch::intl
