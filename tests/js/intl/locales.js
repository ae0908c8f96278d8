// The Intl object, language tags, and the choice of a locale.

// Whatever first looks inside Intl finds it filled, even code that has only met other objects.
const collatorOf = (object) => object.Collator;
for (let i = 0; i < 100; i++) collatorOf({});
assertEqual(Object.getOwnPropertyDescriptor(globalThis, "Intl").writable, true);
assertEqual(Object.prototype.toString.call(Intl), "[object Intl]");
assertEqual(typeof collatorOf(Intl), "function");
assertEqual(Object.keys(Intl), []);

for (const [given, canonical] of [
  ["EN-latn-us", "en-Latn-US"],
  ["iw", "he"],
  ["sh", "sr-Latn"],
  ["hy-SU", "hy-AM"],
  ["sl-rozaj-biske-1994", "sl-1994-biske-rozaj"],
  ["de-u-kn-true-co-phonebk-kn-false-a-bc-x-u", "de-a-bc-u-co-phonebk-kn-x-u"],
  ["en-u-ca-islamicc-rg-no23", "en-u-ca-islamic-civil-rg-no50"],
  ["en-t-IW-m0-names", "en-t-he-m0-prprname"],
]) {
  assertEqual(Intl.getCanonicalLocales(given), [canonical]);
}
for (const tag of ["", "en_US", "en-", "root", "de-1996-1996", "en-u", "en-a-bc-a-de", "en-t-m0", "é", "en\0"]) {
  assertThrows(RangeError, () => Intl.getCanonicalLocales(tag), tag);
}
assertThrows(TypeError, () => Intl.getCanonicalLocales([1]));
const variants = (count) => Array.from({ length: count }, (_, i) => `-v${1000 + i}`).join("");
assertEqual(new Intl.Locale("en" + variants(160)).maximize().baseName, "en-Latn-US" + variants(160));
assertThrows(RangeError, () => new Intl.Locale("en" + variants(170)));

assertEqual(Intl.NumberFormat.supportedLocalesOf(["zxx", "de-XX-u-nu-arab", "zh-TW"]), ["de-XX-u-nu-arab", "zh-TW"]);
const resolved = (locales, options) => new Intl.NumberFormat(locales, options).resolvedOptions();
assertEqual(resolved(["zxx", "de-XX-u-co-phonebk-nu-thai"]).locale, "de-u-nu-thai");
assertEqual(resolved("de-u-nu-thai", { numberingSystem: "arab" }).locale, "de");
assertEqual(resolved("de-u-nu-thai", { numberingSystem: "other" }).numberingSystem, "thai");

const locale = new Intl.Locale("zh-u-ca-roc", { region: "tw", numeric: true, firstDayOfWeek: 3 });
assertEqual(String(locale.maximize()), "zh-Hant-TW-u-ca-roc-fw-wed-kn");
assertEqual([locale.script, locale.calendar, locale.numeric], [undefined, "roc", true]);
assertEqual([locale.getCalendars(), locale.getTimeZones(), locale.getWeekInfo().firstDay], [["roc"], ["Asia/Taipei"], 3]);
const hebrew = new Intl.Locale("he-Hebr-IL").minimize();
assertEqual([String(hebrew), hebrew.getTextInfo().direction, hebrew.getHourCycles()], ["he", "rtl", ["h23"]]);
assertEqual([hebrew.getWeekInfo().firstDay, hebrew.getWeekInfo().weekend], [7, [5, 6]]);
assertEqual([hebrew.getTimeZones(), new Intl.Locale("ar-EG").getNumberingSystems()], [undefined, ["arab"]]);
assertTrue(new Intl.Locale("de").getCollations().includes("phonebk"));

const nameOf = (type, code, options) => new Intl.DisplayNames("en", { type, ...options }).of(code);
assertEqual([nameOf("language", "de-AT"), nameOf("region", "fr"), nameOf("currency", "jpy")], ["Austrian German", "France", "Japanese Yen"]);
assertEqual([nameOf("currency", "abc"), nameOf("currency", "abc", { fallback: "none" })], ["ABC", undefined]);
assertEqual(nameOf("language", "en" + variants(160)), "en" + variants(160));
assertThrows(RangeError, () => nameOf("language", "en-u-ca-roc"));
