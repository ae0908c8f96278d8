// host/modules/internal/assert/diff.js: the shortest way from one list of lines to another, by Myers' method.

const onlyInActual = 1;
const onlyInExpected = -1;
const inBoth = 0;
// Time and memory grow with the square of the differences. Past this many, all that is not shared is replaced whole.
const mostEdits = 2000;
const linesAroundChange = 5;

// `frontier[diagonal]` is how far into `actual` a path of that many edits gets. Null if there are too many edits.
function searchFrontiers(actual, expected) {
  const frontiers = [];
  for (let edits = 0; edits <= mostEdits; edits++) {
    const previous = frontiers.at(-1);
    const frontier = new Map();
    frontiers.push(frontier);
    for (let diagonal = -edits; diagonal <= edits; diagonal += 2) {
      let reached = edits === 0 ? 0 : Math.max(previous.get(diagonal + 1) ?? -1, (previous.get(diagonal - 1) ?? -2) + 1);
      while (reached < actual.length && reached - diagonal < expected.length && actual[reached] === expected[reached - diagonal]) reached++;
      frontier.set(diagonal, reached);
      if (reached === actual.length && reached - diagonal === expected.length) return frontiers;
    }
  }
  return null;
}

function traceBack(frontiers, actual, expected) {
  const steps = [];
  let position = actual.length;
  let diagonal = actual.length - expected.length;
  for (const previous of [new Map([[1, 0]]), ...frontiers.slice(0, -1)].reverse()) {
    const afterInsertion = previous.get(diagonal + 1) ?? -1;
    const afterRemoval = (previous.get(diagonal - 1) ?? -2) + 1;
    for (; position > Math.max(afterInsertion, afterRemoval); position--) steps.push([inBoth, actual[position - 1]]);
    if (position === 0 && diagonal === 0) break;
    if (afterInsertion >= afterRemoval) {
      steps.push([onlyInExpected, expected[position - diagonal - 1]]);
      diagonal++;
    } else {
      steps.push([onlyInActual, actual[position - 1]]);
      position--;
      diagonal--;
    }
  }
  return steps.reverse();
}

// Gives [side, item] for each item. It is empty if the lists are the same.
function diff(actual, expected) {
  const frontiers = searchFrontiers(actual, expected);
  if (frontiers === null) return [...actual.map((item) => [onlyInActual, item]), ...expected.map((item) => [onlyInExpected, item])];
  return frontiers.length === 1 ? [] : traceBack(frontiers, actual, expected);
}

// Marks each line with + or -, and shortens long runs that are the same. A comma alone makes no difference.
function formatDiff(actualLines, expectedLines, { showsAll }) {
  const withoutComma = (line) => line.replace(/,$/, "");
  const steps = diff(actualLines.map(withoutComma), expectedLines.map(withoutComma));
  const [actual, expected] = [actualLines.values(), expectedLines.values()];
  const lines = [];
  let same = [];
  let hasSkipped = false;

  function flushSame() {
    const isLong = !showsAll && same.length > linesAroundChange + 2;
    for (const line of isLong ? [...same.slice(0, linesAroundChange), "...", same.at(-1)] : same) lines.push(line);
    hasSkipped ||= isLong;
    same = [];
  }

  for (const [side] of steps) {
    if (side === inBoth) {
      const [left, right] = [actual.next().value, expected.next().value];
      same.push(`  ${left.length >= right.length ? left : right}`);
    } else {
      flushSame();
      lines.push(side === onlyInActual ? `+ ${actual.next().value}` : `- ${expected.next().value}`);
    }
  }
  flushSame();
  return `+ actual - expected${hasSkipped ? "\n... Skipped lines" : ""}\n\n${lines.join("\n")}`;
}

module.exports = { diff, formatDiff };
