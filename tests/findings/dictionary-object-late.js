// Instances lose a field after their method has been optimized. Another delete is harmless.
class Session {
  constructor(id) {
    this.token = "t";
    this.id = id;
    this.visits = 0;
  }
  visit() {
    this.visits++; // site: dictionary-object
  }
}
const sessions = Array.from({ length: 100 }, (_, i) => new Session(i));
const visitAll = () => sessions.forEach((session) => session.visit());
for (let round = 0; round < 500; round++) visitAll();
for (const session of sessions) delete session.token; // cause: dictionary-object
const spare = new Session(0);
delete spare.id;
for (let round = 0; round < 3000; round++) visitAll();
