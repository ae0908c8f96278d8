// runtime/intl/intl.h: what the other builtins need of Intl. https://tc39.es/ecma402/
// `arguments` are the method's own: the locales and the options.
#pragma once

#include "runtime/realm.h"

namespace hunch::intl {

// The global.
void define_intl(Realm& realm);

// `number` is a Number or a BigInt.
Completion<Value> number_to_locale_string(Realm& realm, Value number, const Arguments& arguments);

enum class DateParts : uint8_t { Date, Time, Both };
// `time` is not NaN.
Completion<Value> date_to_locale_string(Realm& realm, double time, DateParts parts, const Arguments& arguments);

// Gives -1, 0 or 1.
Completion<int> locale_compare(Realm& realm, String* left, String* right, Value locales, Value options);

// The language whose rules for upper and lower case apply, or "" if it has none of its own.
Completion<const char*> language_for_case(Realm& realm, Value locales);

}  // namespace hunch::intl
