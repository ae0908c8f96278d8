// The field that takes the sum is no second finding.
class Meter {
  total = 0;
  add(amount) {
    this.total += amount; // site: int-overflow // fixed: this.total = (this.total + amount) % 1000000;
  }
}
const meter = new Meter();
for (let i = 0; i < 500000; i++) meter.add(10000);
