// tests/api/classes_test.cpp: bound objects act like objects: identity, members, bases, statics and cycles.
#include <gtest/gtest.h>

#include <hunch/hunch.hpp>
#include <thread>

namespace {

using hunch::Value;

struct Vector {
  Vector& scale(double factor) {
    x *= factor;
    return *this;
  }
  double x = 0;
  double y = 0;
};

struct Entity {
  virtual ~Entity() = default;
  virtual std::string sound() const { return "none"; }
  int id = 1;
};

struct Padding {
  virtual ~Padding() = default;
  char bytes[24] = {};
};

struct Player : Padding, Entity {
  std::string sound() const override { return "hello"; }
  Vector position;
  const Vector home{5, 6};
  std::vector<Vector> path{{7, 8}};
  static inline int limit = 4;
  static inline Vector origin;
  static constexpr double gravity = 9.5;
};

struct Ghost : virtual Entity {};

struct Button {
  ~Button() {
    if (on_destroy) on_destroy(*this);
  }
  Value on_click;
  std::vector<Value> listeners;
  std::function<void(Button&)> on_destroy;
};

class Classes : public testing::Test {
 protected:
  Classes() {
    engine.bind_class<Vector>("Vector").constructor<>().property("x", &Vector::x).method("scale", &Vector::scale);
    engine.bind_class<Entity>("Entity")
        .property("id", &Entity::id)
        .method("sound", &Entity::sound)
        .static_method("twice", [](int n) { return 2 * n; });
    engine.bind_class<Player, Entity>("Player")
        .constructor<>()
        .property("position", &Player::position)
        .property("home", &Player::home)
        .method("step", [](Player& player) -> Vector& { return player.path[0]; })
        .static_property("limit", &Player::limit)
        .static_property("origin", &Player::origin)
        .static_property("gravity", &Player::gravity);
    engine.bind_class<Ghost, Entity>("Ghost").constructor<>();
    engine.bind_class<Button>("Button")
        .property("onClick", &Button::on_click)
        .method("listen", [](Button& button, const Value& listener) { button.listeners.push_back(listener); })
        .holds(&Button::on_click)
        .holds(&Button::listeners);
  }

  std::string run(const std::string& source) { return engine.evaluate(source).to_string(); }
  // On a stack of its own, where nothing that it has used can be found afterwards.
  void apart(const std::function<void()>& action) { std::jthread(action).join(); }
  void collect() {
    run("(function wipe(depth, a, b, c, d) { if (depth) wipe(depth - 1); })(50)");
    engine.collect_garbage();
  }

  hunch::Engine engine;
};

TEST_F(Classes, OneObjectHasOneWrapper) {
  auto player = std::make_shared<Player>();
  engine.global().set("player", [&] { return player; });
  engine.global().set("entity", [&] { return std::shared_ptr<Entity>(player); });
  engine.global().set("same", [](std::shared_ptr<Entity> given) { return given; });
  run("var scores = new Map([[entity(), 10]])");
  engine.collect_garbage();
  EXPECT_EQ(run("[player() === player(), scores.get(player()), entity() instanceof Player]"), "true,10,true");
  EXPECT_EQ(
      run("class Hero extends Player { name = 'h' }; var hero = new Hero; [same(hero) === hero, same(hero).name]"),
      "true,h");
  EXPECT_EQ(run("new Player === new Player"), "false");
}

TEST_F(Classes, AWrapperThatWasCollectedIsMadeAgain) {
  auto player = std::make_shared<Player>();
  apart([&] { engine.make_value(player); });
  collect();
  EXPECT_EQ(player.use_count(), 1);
  EXPECT_EQ(engine.make_value(player).get("id").as<int>(), 1);
}

TEST_F(Classes, APointerWithAnotherOwnerKeepsThatOwner) {
  auto vector = std::make_shared<Vector>();
  Value borrowed = engine.make_value(std::shared_ptr<Vector>(vector.get(), [](Vector*) {}));
  Value owning = engine.make_value(vector);
  EXPECT_EQ(vector.use_count(), 2);
}

TEST_F(Classes, AMemberIsGivenByReference) {
  auto player = std::make_shared<Player>();
  engine.global().set("player", player);
  EXPECT_EQ(run("player.position.x = 5; [player.position === player.position, player.position.scale(2).scale(3).x]"),
            "true,30");
  EXPECT_EQ(player->position.x, 30);
  EXPECT_EQ(run("var before = player.position; player.position = player.home; before.x"), "5");
}

TEST_F(Classes, WhatIsConstOrCouldDangleIsCopied) {
  EXPECT_EQ(run("var p = new Player; p.home.x = 0; p.step().x = 0; [p.home.x, p.step().x]"), "5,7");
}

TEST_F(Classes, AMemberKeepsItsOwnerAlive) {
  std::weak_ptr<Player> watched;
  apart([&] {
    auto player = std::make_shared<Player>();
    watched = player;
    engine.global().set("position", engine.make_value(player).get("position"));
  });
  collect();
  EXPECT_FALSE(watched.expired());
  apart([&] { run("position = null"); });
  collect();
  EXPECT_TRUE(watched.expired());
}

TEST_F(Classes, ADerivedObjectServesAsItsBase) {
  engine.global().set("idOf", [](const Entity& entity) { return entity.id; });
  EXPECT_EQ(run("var p = new Player, g = new Ghost; p.id = 7; g.id = 8; [idOf(p), idOf(g), p.sound(), g.sound()]"),
            "7,8,hello,none");
  EXPECT_EQ(run("[p instanceof Entity, g instanceof Player, Player.twice(4)]"), "true,false,8");
  EXPECT_EQ(run("try { Player.prototype.step.call(g) } catch (error) { error.name }"), "TypeError");
}

TEST_F(Classes, ABaseMustBeBoundFirst) {
  hunch::Engine other;
  EXPECT_THROW((other.bind_class<Player, Entity>("Player")), std::logic_error);
  other.bind_class<Entity>("Entity");
  other.bind_class<Player, Entity>("Player").constructor<>();
  EXPECT_TRUE(other.evaluate("new Player instanceof Entity").as<bool>());
}

TEST_F(Classes, StaticMembersAreTheHostsVariables) {
  EXPECT_EQ(run("Player.limit++; Player.origin.x = 3; Player.gravity = 0; Player.gravity"), "9.5");
  EXPECT_EQ(std::exchange(Player::limit, 4), 5);
  EXPECT_EQ(Player::origin.x, 3);
}

constexpr const char* make_cycles = "(b) => { b.onClick = () => b; b.listen(() => b); }";

TEST_F(Classes, ACycleThroughHeldValuesIsCollected) {
  std::weak_ptr<Button> watched;
  std::string seen_by_destructor;
  apart([&] {
    auto button = std::make_shared<Button>();
    button->on_destroy = [&](Button& dying) {
      try {
        dying.on_click.call();
      } catch (const std::logic_error&) {
        seen_by_destructor = "misuse";
      }
    };
    watched = button;
    engine.evaluate(make_cycles).call(button);
  });
  collect();
  EXPECT_TRUE(watched.expired());
  EXPECT_EQ(seen_by_destructor, "misuse");
}

TEST_F(Classes, HeldValuesLiveWhileAnythingElseHasThemOrTheirObject) {
  auto kept = std::make_shared<Button>();
  Value copy;
  apart([&] {
    auto copied = std::make_shared<Button>();
    engine.global().set("reachable", std::make_shared<Button>());
    for (const Value& button : {engine.make_value(kept), engine.make_value(copied), engine.evaluate("reachable")})
      engine.evaluate(make_cycles).call(button);
    copy = copied->on_click;
  });
  collect();
  // This much is marked gradually.
  run("var ballast = []; for (let i = 0; i < 4e6; i++) ballast[i % 2e6] = {i, j: i};");
  EXPECT_EQ(kept->listeners[0].call().as<std::shared_ptr<Button>>(), kept);
  EXPECT_EQ(copy.call().get("onClick").type(), Value::Type::Function);
  EXPECT_EQ(run("reachable.onClick() === reachable"), "true");
}

TEST_F(Classes, AWeakValueDoesNotKeepItsTarget) {
  hunch::WeakValue dropped;
  hunch::WeakValue kept(engine.evaluate("var kept = {n: 1}; kept"));
  hunch::WeakValue text(engine.make_value("text"));
  apart([&] { dropped = hunch::WeakValue(engine.make_object()); });
  collect();
  EXPECT_EQ(dropped.lock().type(), Value::Type::Undefined);
  EXPECT_EQ(kept.lock().get("n").as<int>(), 1);
  EXPECT_EQ(text.lock().to_string(), "text");
}

}  // namespace
