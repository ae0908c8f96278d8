// runtime/objects/date_object.h: a Date.
#pragma once

#include "runtime/objects/object.h"

namespace hunch {

struct DateObject : Object {
  static constexpr CellKind cell_kind = CellKind::Date;
  DateObject(Shape* shape, double time) : Object(shape), time(time) {}

  double time;  // Whole milliseconds since 1970 began in UTC, or NaN.
};

}  // namespace hunch
