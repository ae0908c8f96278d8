// Dates, whatever the host's time zone.
const iso = (time) => new Date(time).toISOString();
assertEqual([iso(0), iso(-1), iso(8.64e15), iso(Date.UTC(2024, 1, 29, 24))],
            ["1970-01-01T00:00:00.000Z", "1969-12-31T23:59:59.999Z", "+275760-09-13T00:00:00.000Z", "2024-03-01T00:00:00.000Z"]);
for (let time = -7e13; time < 7e13; time += 123456789000) {
  assertEqual(Date.parse(iso(time)), time);
}
for (let time = 1e12; time < 2e12; time += 23456789000) {
  assertEqual([Date.parse(new Date(time).toString()), Date.parse(new Date(time).toUTCString())], [time, time]);
}
const local = new Date(2022, 2, 1, 22, 5).getTime();
for (const text of ["2022-03-01T22:05", "2022-03-01 22:05:00", "March 1, 2022 10:05 PM", "1 Mar 2022 22:05", "3/1/2022 22:05"]) {
  assertEqual(Date.parse(text), local, text);
}
assertEqual(Date.parse("2022-03-01T00:00+01:30"), Date.UTC(2022, 1, 28, 22, 30));
for (const text of ["", "soon", "2022-13-01", "2022-03-01T25:00Z", "-000000-01-01"]) assertEqual(Date.parse(text), NaN, text);

// From the first day that a date can have to the last, a day's fields lead back to it.
for (let day = -1e8; day <= 1e8; day += 99991) {
  const date = new Date(day * 864e5);
  assertEqual(new Date(0).setUTCFullYear(date.getUTCFullYear(), date.getUTCMonth(), date.getUTCDate()), day * 864e5);
}
