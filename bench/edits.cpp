// Single edits beside Box2D's dynamic tree, and the calls that read a scene back.
#include "peers/box2d.hpp"
#include "scenes/subject.hpp"

namespace {
constexpr size_t edit_count = 4096;

// A town in both libraries, and a random choice of its buildings to edit.
class Edited {
public:
  explicit Edited(size_t edges) : subject(town_subject(edges)) {}

  Subject subject;
  OwnedScene scene = owned(nullptr);
  std::vector<size_t> picks;

  void load() {
    if (scene) return;
    scene = owned(scene_of(subject.world(), &ids));
    while (picks.size() < edit_count) picks.push_back(uniform(1, ids.size()));
  }

  Box2d &box2d() {
    if (!peer) {
      peer.emplace();
      for (size_t i = 1; i < ids.size(); i++) peer->add(subject.world().rings[i]);
    }
    return *peer;
  }

  sl_id id(size_t i) const { return ids[picks[i]]; }
  size_t body(size_t i) const { return picks[i] - 1; }
  const Points &ring(size_t i) { return subject.world().rings[picks[i]]; }

private:
  std::vector<sl_id> ids;
  std::optional<Box2d> peer;
};

void succeed(sl_status status) {
  if (status != SL_OK) require(false, sl_status_text(status));
}

// Each side is given its scene, the number of the pick, and a step that changes each time.
template <class Ours, class Peer>
void beside_box2d(const char *job, Edited &town, Ours ours, Peer peer) {
  if (!wanted(job, town.subject.name)) return;
  town.load();
  Box2d &tree = town.box2d();
  size_t our_step = 0, peer_step = 0;
  compare(
      {job, town.subject.name, "Box2D 2.4"}, edit_count,
      [&](size_t i) { return succeed(ours(town.scene.get(), i, our_step++)), 0; },
      [&](size_t i) { return peer(tree, i, peer_step++), 0; });
}

sl_vec2 nudge(size_t step) { return {step % 11 - 5.0, step % 7 - 3.0}; }

void shape_edits(Edited &town) {
  beside_box2d(
      "add and remove", town,
      [&](sl_scene *scene, size_t i, size_t) {
        sl_shape shape = shape_of(town.ring(i));
        sl_id id;
        succeed(sl_scene_add(scene, &shape, nullptr, &id));
        return sl_scene_remove(scene, id);
      },
      [&](Box2d &tree, size_t i, size_t) { tree.add(town.ring(i)), tree.remove_last(); });
  beside_box2d(
      "set pose", town,
      [&](sl_scene *scene, size_t i, size_t step) {
        return sl_scene_set_pose(scene, town.id(i), nudge(step), 0);
      },
      [&](Box2d &tree, size_t i, size_t step) { tree.set_pose(town.body(i), nudge(step), 0); });
  beside_box2d(
      "set shape", town,
      [&](sl_scene *scene, size_t i, size_t) {
        sl_shape shape = shape_of(town.ring(i));
        return sl_scene_set_shape(scene, town.id(i), &shape);
      },
      [&](Box2d &tree, size_t i, size_t) { tree.set_shape(town.body(i), town.ring(i)); });
}

// For calls with no peer, whose cost should not grow with the scene.
template <class Call> void beside_small(const char *job, Edited &town, Edited &small, Call call) {
  if (!wanted(job, town.subject.name)) return;
  auto pass = [&](Edited &on) {
    on.load();
    return pass_of(edit_count, [&](size_t i) { return call(on.scene.get(), on.id(i), i); });
  };
  if (&town == &small) compare_passes({job, town.subject.name, ""}, pass(town), nullptr);
  else compare_passes({job, town.subject.name, "ours, 100 edges"}, pass(town), pass(small));
}

void small_calls(Edited &town, Edited &small) {
  beside_small("disable and enable", town, small, [](sl_scene *scene, sl_id id, size_t) {
    return sl_scene_set_enabled(scene, id, false) | sl_scene_set_enabled(scene, id, true);
  });
  beside_small("set layers and user", town, small, [](sl_scene *scene, sl_id id, size_t i) {
    return sl_scene_set_layers(scene, id, 1 + i % 3) | sl_scene_set_user(scene, id, i);
  });
  beside_small("next and get", town, small, [](sl_scene *scene, sl_id id, size_t) {
    sl_obstacle_info info;
    return sl_scene_get(scene, sl_scene_next(scene, id), &info);
  });
  beside_small("each edge", town, small, [](sl_scene *scene, sl_id id, size_t) {
    return sl_scene_each_edge(
        scene, id, [](void *, sl_vec2, sl_vec2, uint32_t) {}, nullptr);
  });
  beside_small("summarize", town, small,
               [](sl_scene *scene, sl_id, size_t) { return sl_scene_summarize(scene).edges; });
}

// A grid with a quarter of its cells solid, which has about as many edges as half its cells.
struct RandomGrid {
  TileGrid grid;
  OwnedScene scene = owned(nullptr);
  sl_id id = SL_NO_ID;

  explicit RandomGrid(uint32_t side) {
    grid.side = side;
    while (grid.solid.size() < side * side) grid.solid.push_back(uniform() < 0.25);
    add();
  }

  // Returns the time for each cell.
  double add() {
    scene = owned(sl_scene_create(nullptr));
    sl_tiles tiles = grid.view();
    double start = now_ns();
    succeed(sl_scene_add_tiles(scene.get(), &tiles, nullptr, &id));
    return (now_ns() - start) / grid.solid.size();
  }

  Pass flipping() {
    return pass_of(edit_count, [this](size_t) {
      uint32_t cell = uniform() * grid.solid.size();
      grid.solid[cell] ^= 1;
      return sl_scene_set_cell(scene.get(), id, cell % grid.side, cell / grid.side,
                               grid.solid[cell]);
    });
  }
};

void tile_rows(uint32_t side) {
  constexpr uint32_t small_side = 14;
  std::string input = with_commas(side) + " x " + with_commas(side) + " tiles";
  auto row = [&](const char *job, auto pass_on) {
    if (!wanted(job, input)) return;
    RandomGrid grid(side), small(small_side);
    compare_passes({job, input, "ours, 14 x 14 tiles"}, pass_on(grid),
                   side == small_side ? Pass() : pass_on(small));
  };
  row("add tiles, a cell", [](RandomGrid &grid) { return Pass([&] { return grid.add(); }); });
  row("set cell", [](RandomGrid &grid) { return grid.flipping(); });
}
} // namespace

void rows() {
  Edited small(town_sizes[0]), middling(town_sizes[1]), huge(town_sizes[2]);
  for (Edited *town : {&small, &middling, &huge}) small_calls(*town, small);
  for (Edited *town : {&small, &middling, &huge}) shape_edits(*town);
  for (uint32_t side : {14, 140, 1400}) tile_rows(side);
}
