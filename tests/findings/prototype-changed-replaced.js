// An object gets another prototype.
const walking = { speed() { return 1; } };
const running = { speed() { return 3; } };
function travel(body) {
  let distance = 0;
  for (let i = 0; i < 100; i++) distance += body.speed(); // site: prototype-changed
  return distance;
}
const body = Object.create(walking);
for (let round = 0; round < 1000; round++) travel(body);
Object.setPrototypeOf(body, running); // cause: prototype-changed
for (let round = 0; round < 1000; round++) travel(body);
