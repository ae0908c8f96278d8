// runtime/builtins/array_sort.js: sort and toSorted, and the merge sort that calls a comparator.

// The comparator always gets the later element first, and only a negative result moves it: so the sort is stable.
// Short ranges use binary insertion. `buffer` holds the left half during a merge.
function mergeSort(items, buffer, start, end, compare) {
  if (end - start <= 16) {
    let i = start + 1;
    while (i < end && !(+compare(items[i], items[i - 1]) < 0)) i++;
    for (let skip = 1; i < end; i++, skip = 0) {
      const item = items[i];
      let low = start, high = i - skip;
      while (low < high) {
        const middle = (low + high) >> 1;
        if (+compare(item, items[middle]) < 0) high = middle;
        else low = middle + 1;
      }
      for (let j = i; j > low; j--) items[j] = items[j - 1];
      items[low] = item;
    }
    return;
  }
  const middle = (start + end) >> 1, count = middle - start;
  %MergeSort(items, buffer, start, middle, compare);
  %MergeSort(items, buffer, middle, end, compare);
  if (!(+compare(items[middle], items[middle - 1]) < 0)) return;
  for (let i = 0; i < count; i++) buffer[i] = items[start + i];
  let left = 0, right = middle, next = start;
  while (left < count && right < end) {
    const early = buffer[left], late = items[right];
    if (+compare(late, early) < 0) {
      items[next++] = late;
      right++;
    } else {
      items[next++] = early;
      left++;
    }
  }
  while (left < count) items[next++] = buffer[left++];
}

function sortItems(items, compare) {
  const count = %MoveUndefinedToEnd(items);
  if (count < 2) return;
  if (compare === undefined) %SortAsStrings(items, count);
  else %MergeSort(items, count > 16 ? %MergeBuffer(items) : items, 0, count, compare);
}

function sort(compare) {
  if (compare !== undefined && !%IsCallable(compare)) %ThrowBadComparator();
  const object = %ToObject(this), length = %ToLength(object.length);
  const items = %CollectItems(object, length, true);
  %SortItems(items, compare);
  %StoreItems(object, length, items);
  return object;
}

function toSorted(compare) {
  if (compare !== undefined && !%IsCallable(compare)) %ThrowBadComparator();
  const object = %ToObject(this), length = %ToLength(object.length);
  const items = %CollectItems(object, length, false);
  %SortItems(items, compare);
  return items;
}
