// Takes a queue's head by copying its tail.
let queue = Array.from({ length: 12000 }, (_, i) => i);
while (queue.length > 0) { // cause: repeated-copy
  queue = queue.slice(1); // site: repeated-copy // cause: repeated-copy // fixed: queue.pop();
}
