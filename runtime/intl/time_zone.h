// runtime/intl/time_zone.h: the offsets of one time zone.
// They come from the system's tzdata, which is newer than ICU's. ICU has the zone's names in each language, and the
// offsets of a zone that has no file, such as `+05:30`.
#pragma once

#include <unicode/uversion.h>

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

U_NAMESPACE_BEGIN
class TimeZone;
U_NAMESPACE_END

namespace hunch::intl {

// Times and offsets are in milliseconds. Copies share their rules, which never change.
class TimeZone {
 public:
  // The offset is the same throughout it.
  struct Period {
    bool contains(double time) const { return time >= start && time < end; }
    double start = 0;
    double end = 0;
    double offset = 0;
    bool is_daylight = false;
  };

  // The one that the `TZ` variable names, or else /etc/localtime.
  static TimeZone of_host();
  // `name` is one that `find_time_zone_name` gave.
  explicit TimeZone(const std::string& name);

  // One that `find_time_zone_name` could have given.
  const std::string& name() const;
  std::string english_name(bool is_daylight) const;
  Period period_at(double time) const;
  // A local time that was skipped or repeated is read with the offset from before the change.
  double offset_at_local(double local_time) const;
  std::unique_ptr<icu::TimeZone> to_icu() const;

  struct Rules;

 private:
  std::shared_ptr<const Rules> rules_;
};

// Such as `+05:30`, for an offset in milliseconds.
std::string offset_name(double offset);
// The usual spelling of an IANA name in any case, or of an offset such as `+0530`.
std::optional<std::string> find_time_zone_name(std::string_view text);
// Sorted, and without the names that only stand for another. An empty `region` means all.
std::vector<std::string> primary_time_zone_names(std::string_view region = {});

}  // namespace hunch::intl
