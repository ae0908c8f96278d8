// Date.parse takes what V8 takes.
const local = (...fields) => new Date(...fields).getTime();
for (const space of [" ", "\u00a0", "\u202f", "\u2009", "\ufeff", "\v"]) {
  assertEqual(Date.parse(`3/9/2021, 2:05:06${space}PM`), local(2021, 2, 9, 14, 5, 6));
}
for (const [text, time] of [
  ["2021-3-9", local(2021, 2, 9)],
  ["2021-03-09 14:05", local(2021, 2, 9, 14, 5)],
  ["2021-03-09 14:05:06.7891 +01", Date.UTC(2021, 2, 9, 13, 5, 6, 789)],
  ["2021-03-09T24:00:00-0130", Date.UTC(2021, 2, 10, 1, 30)],
  ["09-Mar-21 (a (nested) remark)", local(2021, 2, 9)],
  ["Sept. 9, 99 12:00 am EST", Date.UTC(1999, 8, 9, 5)],
  ["any words March 9", local(2001, 2, 9)],
  ["3.9.2021", local(2021, 2, 9)],
  ["12", local(2001, 11, 1)],
  ["Feb 31 2021 GMT+1", Date.UTC(2021, 2, 2, 23)],
  ["March 9th 2021", NaN],
  ["13/9/2021", NaN],
  ["2021-03-09T14", NaN],
  ["2021-03-09T14:05 ", NaN],
  ["3/9/2021 13:00 pm", NaN],
  ["3/9/2021 1:00 +12345", NaN],
]) {
  assertEqual(Date.parse(text), time, text);
}
