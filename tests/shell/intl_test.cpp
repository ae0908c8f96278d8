// tests/shell/intl_test.cpp: Intl and Date follow the environment, and Intl keeps to the limits.
#include "tests/shell/workspace.h"

namespace hunch {
namespace {

using testing::HasSubstr;
using Intl = Workspace;

TEST_F(Intl, AnyFirstUseFindsItFilled) {
  for (std::string first_use : {"Object.create(Intl)", "Object.freeze(Intl)", "Object.setPrototypeOf(Intl, null)",
                                "delete Intl.Collator", "Object.assign(Intl, {a: 1})", "Reflect.ownKeys(Intl)"}) {
    EXPECT_EQ(output_of("-p '" + first_use + "; Intl.Locale.name'"), "Locale\n") << first_use;
  }
}

TEST_F(Intl, TheEnvironmentNamesTheDefaultLocale) {
  write("a.js", "print(Intl.Collator().resolvedOptions().locale, (1234.5).toLocaleString())");
  EXPECT_EQ(shell("LC_ALL=de_AT.UTF-8 hunch a.js | cut -d' ' -f1; LC_ALL=de_DE hunch a.js").output,
            "de-AT\nde-DE 1.234,5\n");
  EXPECT_EQ(shell("LC_ALL=C hunch a.js; LC_ALL=xx_YY hunch a.js").output, "en-US 1,234.5\nen-US 1,234.5\n");
}

TEST_F(Intl, TheLocalZoneHasTheSystemsRules) {
  write("a.js",
        R"(const offsets = ["2021-07-01", "2026-07-01", "9000-07-01"].map((day) => new Date(day).getTimezoneOffset());
      print(Intl.DateTimeFormat().resolvedOptions().timeZone, ...offsets))");
  EXPECT_EQ(shell("TZ=America/Mexico_City hunch a.js").output, "America/Mexico_City 300 360 360\n");
  EXPECT_EQ(shell("TZ=:Africa/Cairo hunch a.js").output, "Africa/Cairo -120 -180 -180\n");
  EXPECT_EQ(shell("TZ=JST-9 hunch a.js").output, "+09:00 -540 -540 -540\n");
  EXPECT_EQ(shell("TZ=Nowhere/Land hunch a.js").output, "UTC 0 0 0\n");
}

TEST_F(Intl, AssigningTheZoneTakesEffectAtOnce) {
  write("a.js", R"(for (const zone of ["Asia/Tokyo", "Asia/Almaty"]) {
        process.env.TZ = zone;
        const date = new Date("2026-07-01");
        print(date.getHours(), date.toLocaleTimeString("en-GB"));
      })");
  EXPECT_EQ(output_of("a.js"), "9 09:00:00\n5 05:00:00\n");
}

TEST_F(Intl, ALocalTimeAtAChangeHasTheEarlierOffset) {
  write("a.js", "for (const [month, day] of [[2, 29], [9, 25]]) print(new Date(2026, month, day, 2, 30).toString())");
  EXPECT_EQ(shell("TZ=Europe/Berlin hunch a.js").output,
            "Sun Mar 29 2026 03:30:00 GMT+0200 (Central European Summer Time)\n"
            "Sun Oct 25 2026 02:30:00 GMT+0200 (Central European Summer Time)\n");
}

TEST_F(Intl, WhatIcuAllocatesCountsAsHeap) {
  // 2,000 of these objects are small, but for their formatters.
  write("a.js", R"(const kept = [];
      const systems = Intl.supportedValuesOf("numberingSystem");
      for (let i = 0; i < 2000; i++) {
        const locale = `en-u-nu-${systems[i % 50]}`;
        const format = new Intl.DateTimeFormat(locale, {fractionalSecondDigits: 1 + i % 3});
        if (process.argv[2]) kept.push(format);
      })");
  EXPECT_EQ(run("--max-heap 24M a.js").status, 0);
  EXPECT_EQ(run("--max-heap 24M a.js keep").status, 3);
}

TEST_F(Intl, EndlessWorkIsStopped) {
  for (std::string code : {"Intl.getCanonicalLocales({length: 2 ** 53})",
                           "for (;;) new Intl.Segmenter().segment('字'.repeat(1e7)).containing(9e6)"}) {
    write("a.js", code);
    EXPECT_EQ(run("--timeout 50ms a.js").status, 3) << code;
  }
  write("a.js", "new Intl.ListFormat().format(function* () { for (;;) yield 'a' }())");
  EXPECT_THAT(run("--max-heap 16M a.js").errors, HasSubstr("heap"));
}

}  // namespace
}  // namespace hunch
