// Every name inside `with` is looked up in the object first.
function energy(body) { // site: not-optimized
  with (body) { // cause: not-optimized // fixed:   { const { mass, speed } = body;
    return (mass * speed * speed) / 2;
  }
}
for (let i = 0; i < 50000; i++) energy({ mass: 2, speed: 3 });
