// Calls a program's functions, and hands all that they return, throw, note or leave in their arguments to `record`.
const notes = [];
let surprise = null, pokes = 0;

function note(value) {
  notes.push(value);
  return value;
}
function changeNow(action) {
  try { action(); } catch (error) { note(error); }
}
// The change happens inside a later call of `poke`, so under frames that are running.
function changeSoon(action) {
  surprise = action;
}
function poke(value) {
  if (surprise !== null && ++pokes % 5 === 0) {
    const action = surprise;
    surprise = null;
    changeNow(action);
  }
  return value;
}

function wave(Type, length, height) {
  return new Type(length).fill(height, 0, length / 2).fill(-height, length / 2);
}
function without(object, key) {
  delete object[key];
  return object;
}

function optimize(subject) {
  globalThis.$hunch?.optimize(subject, effort);
}
// Each round makes the calls that `usual` gives for it, and then the odd ones. A call is an array of arguments.
// Recording takes longer than most calls, so the middle of a long run is only sampled.
const run = interpreted(function (subject, rounds, usual, odd = []) {
  for (let round = 0; round < rounds; round++) {
    const calls = usual(round).concat(odd), isRecorded = round < 4 || round >= rounds - 8 || round % 13 === 0;
    for (let i = 0; i < calls.length; i++) {
      try { notes.push(subject.apply(undefined, calls[i])); } catch (thrown) { notes.push({ thrown }); }
      if (round === rounds - 1) notes.push(calls[i]);
      for (let k = 0; isRecorded && k < notes.length; k++) record(notes[k], 3);
      notes.length = 0;
    }
  }
  report(subject.name);
});
const runAsync = interpreted(async function (subject, rounds, usual, odd = []) {
  for (let round = 0; round < rounds; round++) {
    const calls = usual(round).concat(odd), isRecorded = round < 4 || round >= rounds - 8 || round % 13 === 0;
    for (let i = 0; i < calls.length; i++) {
      try { notes.push(await subject.apply(undefined, calls[i])); } catch (thrown) { notes.push({ thrown }); }
      if (round === rounds - 1) notes.push(calls[i]);
      for (let k = 0; isRecorded && k < notes.length; k++) record(notes[k], 3);
      notes.length = 0;
    }
  }
  report(subject.name);
});
