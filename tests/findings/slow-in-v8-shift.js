// A long queue is emptied from its front.
const queue = Array.from({ length: 100000 }, (_, i) => i);
while (queue.length > 0) {
  queue.shift(); // site: slow-in-v8 // cause: slow-in-v8 // fixed: queue.pop();
}
