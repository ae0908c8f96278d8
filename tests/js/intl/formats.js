// Numbers, dates, lists and durations, as text and as parts.
const typesOf = (parts) => parts.map((part) => part.type).join(" ");

for (const [value, options, text] of [
  [1234567.8915, {}, "1,234,567.892"],
  [-0, {}, "-0"],
  [-NaN, {}, "NaN"],
  [10n ** 21n + 1n, {}, "1,000,000,000,000,000,000,001"],
  ["123456789012345678901234567890.5555", {}, "123,456,789,012,345,678,901,234,567,890.556"],
  [" 0x1f ", {}, "31"],
  ["2.5" + "0".repeat(900) + "1", { maximumFractionDigits: 0, roundingMode: "halfEven" }, "3"],
  ["0." + "0".repeat(900) + "25e901", {}, "2.5"],
  [-19.9, { style: "currency", currency: "usd", currencySign: "accounting" }, "($19.90)"],
  [0.256, { style: "percent", signDisplay: "exceptZero" }, "+26%"],
  [5, { style: "unit", unit: "meter-per-second", unitDisplay: "long" }, "5 meters per second"],
  [1234567, { notation: "compact" }, "1.2M"],
  [1.13, { minimumFractionDigits: 2, roundingIncrement: 5 }, "1.15"],
  [7, { minimumFractionDigits: 2, trailingZeroDisplay: "stripIfInteger", minimumIntegerDigits: 3 }, "007"],
]) {
  assertEqual(new Intl.NumberFormat("en-US", options).format(value), text);
}
assertEqual(typesOf(new Intl.NumberFormat("en", { style: "percent" }).formatToParts(-12.5)), "minusSign integer group integer percentSign");
assertEqual(new Intl.NumberFormat("en").formatRangeToParts(3, 5).map((part) => part.source), ["startRange", "shared", "endRange"]);
assertEqual(assertThrows(RangeError, () => (1).toLocaleString("en", { style: "money" })).message,
  'The option style is "money", but must be one of "decimal", "percent", "currency", "unit"');
assertThrows(RangeError, () => (1n << 2n ** 22n).toLocaleString("en"));

// A formatter that is kept for the next call must not outlive a change of the arguments.
const changing = { maximumFractionDigits: 1 };
const locales = ["de"];
assertEqual([1.25.toLocaleString("de"), 1.25.toLocaleString("en"), 1.25.toLocaleString(locales, changing)], ["1,25", "1.25", "1,3"]);
changing.maximumFractionDigits = 0;
locales[0] = "en";
assertEqual([1.25.toLocaleString(locales, changing), 1.25.toLocaleString(locales)], ["1", "1.25"]);
const early = new Intl.NumberFormat("de");
for (let digits = 0; digits <= 100; digits++) assertEqual((1).toLocaleString("en", { minimumFractionDigits: digits }).length, digits ? digits + 2 : 1);
assertEqual(early.format(1000.5), "1.000,5");
assertEqual([[0.5, 2n].toLocaleString("en", { style: "percent" }), Uint16Array.of(1000).toLocaleString("de")], ["50%,200%", "1.000"]);

const date = new Date("2020-09-13T00:26:40.123Z");
for (const [locale, options, text] of [
  ["en-US", {}, "9/13/2020, 12:26:40 AM"],
  ["en-US", { hour12: false }, "9/13/2020, 00:26:40"],
  ["en-US", { timeStyle: "short", hourCycle: "h24" }, "24:26"],
  ["en-US", { second: "numeric", fractionalSecondDigits: 2 }, "40.12"],
  ["en-US", { hour: "numeric", timeZone: "america/new_york", timeZoneName: "short" }, "8 PM EDT"],
  ["en-US", { hour: "numeric", timeZone: "Europe/Dublin", timeZoneName: "long" }, "1 AM Irish Standard Time"],
  ["en-US", { timeStyle: "short", timeZone: "+0530" }, "5:56 AM"],
  ["en-US", { dateStyle: "long", calendar: "hebrew" }, "24 Elul 5780"],
  ["en-CA", { year: "numeric", month: "2-digit", day: "2-digit" }, "2020-09-13"],
  ["en-CA", { dateStyle: "short" }, "2020-09-13"],
  ["de", { dateStyle: "full" }, "Sonntag, 13. September 2020"],
  ["sv", {}, "2020-09-13 00:26:40"],
]) {
  assertEqual(date.toLocaleString(locale, { timeZone: "UTC", ...options }), text);
}
assertEqual(new Date("1000-03-01").toLocaleDateString("en-US", { timeZone: "UTC" }), "3/1/1000");
assertThrows(TypeError, () => date.toLocaleDateString("en", { timeStyle: "short" }));
for (const timeZone of ["Mars/Olympus", "../zoneinfo/UTC", "PST", "+24:00", ""]) assertThrows(RangeError, () => date.toLocaleString("en", { timeZone }));
const days = new Intl.DateTimeFormat("en", { month: "short", day: "numeric", timeZone: "UTC" });
assertEqual([days.formatRange(date, +date + 2e8), days.formatRange(date, +date + 1)], ["Sep 13\u2009–\u200915", "Sep 13"]);
assertEqual([typesOf(days.formatToParts(date)), days.resolvedOptions().month], ["month literal day", "short"]);

// Kazakhstan changed its offset in 2024, after ICU 72 was made.
const hourInAlmaty = (time) => new Date(time).toLocaleString("en-GB", { hour: "2-digit", timeZone: "Asia/Almaty" });
assertEqual([hourInAlmaty("2023-07-01"), hourInAlmaty("2026-07-01")], ["06", "05"]);

const letters = ["a", "", "c", "d", "e"];
assertEqual([0, 1, 2, 3, 5].map((count) => new Intl.ListFormat("en").format(letters.slice(0, count))), ["", "a", "a and ", "a, , and c", "a, , c, d, and e"]);
assertEqual(new Intl.ListFormat("es").format(["a", "b", "c", "d", "iglesia"]), "a, b, c, d e iglesia");
const relative = new Intl.RelativeTimeFormat("en", { numeric: "auto" });
assertEqual([relative.format(-1, "day"), relative.format(1.001, "days")], ["yesterday", "in 1.001 days"]);
assertEqual([1, 2, 3, 11].map((number) => new Intl.PluralRules("en", { type: "ordinal" }).select(number)), ["one", "two", "few", "other"]);
assertEqual(new Intl.PluralRules("en", { minimumFractionDigits: 1 }).select(1), "other");
assertEqual(new Intl.DurationFormat("en", { style: "digital" }).format({ days: -1, seconds: -4, milliseconds: -1050 }), "-1 day, 0:00:05.05");
assertEqual(new Intl.DurationFormat("en", { style: "long" }).format({ hours: 1, minutes: 30 }), "1 hour, 30 minutes");
assertThrows(RangeError, () => new Intl.DurationFormat("en").format({ seconds: 2 ** 53 }));
