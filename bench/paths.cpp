// Shortest paths beside Detour, whose paths are for one radius and often not the shortest.
#include "peers/detour.hpp"
#include "scenes/subject.hpp"

#include <algorithm>

namespace {
using Finder = std::unique_ptr<sl_pathfinder, void (*)(sl_pathfinder *)>;
Finder finder_of(const sl_scene *scene) {
  return {sl_pathfinder_create(scene, nullptr, nullptr), sl_pathfinder_destroy};
}

// The outer wall is a room here, or every walker would start in a solid.
OwnedScene walkable_scene(World world) {
  Points wall = world.rings[0];
  world.rings.erase(world.rings.begin());
  world.history = History::never_optimized;
  OwnedScene scene = owned(scene_of(world));
  sl_shape shape = shape_of(wall);
  sl_obstacle_options options{};
  options.room = true;
  require(sl_scene_add(scene.get(), &shape, &options, nullptr) == SL_OK &&
              sl_scene_optimize(scene.get()) == SL_OK,
          "the outer wall");
  return scene;
}

sl_path path_of(const Finder &finder, sl_vec2 from, sl_vec2 to, double radius) {
  sl_trip trip = sl_trip_between(from, to);
  trip.radius = radius;
  sl_path path;
  if (sl_find_path(finder.get(), &trip, &path) != SL_OK) require(false, "sl_find_path");
  return path;
}

// ---- Whole maps ----

constexpr size_t trip_count = 200;

double size_of(const sl_scene *scene) {
  auto [low, high] = sl_scene_summarize(scene).bounds;
  return sqrt((high.x - low.x) * (high.y - low.y));
}

// Crates and round characters, each a hundredth of the map across.
std::vector<sl_id> add_movers(sl_scene *scene, double size) {
  std::vector<sl_id> ids(20);
  sl_obstacle_options options{};
  options.moving = true;
  for (size_t i = 0; i < ids.size(); i++) {
    sl_shape shape = i % 2 ? sl_circle({0, 0}, size / 200)
                           : sl_turned_rectangle({0, 0}, {size / 100, size / 100}, i);
    sl_scene_add(scene, &shape, &options, &ids[i]);
  }
  return ids;
}

// The movers go somewhere else every 20 trips. A trip that cannot arrive is timed like any other.
Pass walker_pass(sl_scene *scene, const Finder &finder, const World &world, bool has_movers) {
  double size = size_of(scene);
  std::vector<sl_id> movers = has_movers ? add_movers(scene, size) : std::vector<sl_id>();
  return pass_of(trip_count, [=, &finder, &world](size_t i) {
    for (size_t k = 0; i % 20 == 0 && k < movers.size(); k++)
      sl_scene_set_pose(scene, movers[k], world.eye(2 * trip_count + i + k), 0);
    return path_of(finder, world.eye(2 * i), world.eye(2 * i + 1), size / 2000).length;
  });
}

void map_rows(Subject &subject) {
  const char *jobs[] = {"path, pathfinder not optimised", "optimise a pathfinder", "path",
                        "path with a radius", "path with a radius among 20 movers"};
  auto is_wanted = [&](const char *job) { return wanted(job, subject.name); };
  if (std::none_of(std::begin(jobs), std::end(jobs), is_wanted)) return;
  const World &world = subject.world();
  OwnedScene scene = walkable_scene(world);
  Finder finder = finder_of(scene.get());
  std::unique_ptr<Detour> detour = detour_of_map(world);
  auto ours = [&](size_t i) {
    return path_of(finder, world.eye(2 * i), world.eye(2 * i + 1), 0).length;
  };
  auto peer = [&](size_t i) { return detour->path(world.eye(2 * i), world.eye(2 * i + 1)); };
  size_t agreeing = 0;
  for (size_t i = 0; i < 50; i++) agreeing += fabs(peer(i) / ours(i) - 1.15) < 0.16;
  require(agreeing >= 48, subject.name + ": Detour's lengths");

  if (is_wanted(jobs[0])) compare({jobs[0], subject.name, "Detour"}, trip_count, ours, peer);
  double start = now_ns();
  require(sl_pathfinder_optimize(finder.get()) == SL_OK, "sl_pathfinder_optimize");
  if (is_wanted(jobs[1])) report({jobs[1], subject.name, ""}, now_ns() - start);
  if (is_wanted(jobs[2])) compare({jobs[2], subject.name, "Detour", 2}, trip_count, ours, peer);
  for (int i : {3, 4})
    if (is_wanted(jobs[i]))
      compare_passes({jobs[i], subject.name, "Detour, a point, frozen", i == 4 ? 1.0 : 0},
                     walker_pass(scene.get(), finder, world, i == 4), pass_of(trip_count, peer));
}

// ---- Edits ----

// The stealth level's tiles, in both libraries.
struct Rooms {
  static constexpr double radius = 8;
  TileGrid grid = stealth_level().tiles;
  DetourTiles detour{grid, radius};
  OwnedScene scene = owned(sl_scene_create(nullptr));
  Finder finder = finder_of(scene.get());
  sl_id tiles = SL_NO_ID;

  Rooms() {
    sl_tiles view = grid.view();
    sl_scene_add_tiles(scene.get(), &view, nullptr, &tiles);
  }

  // The middle of an empty cell within `reach` cells.
  sl_vec2 place_near(int column, int row, int reach) const {
    for (;;) {
      int x = std::clamp<int>(column + uniform(-reach, reach), 1, grid.side - 2);
      int y = std::clamp<int>(row + uniform(-reach, reach), 1, grid.side - 2);
      if (!grid.solid[y * grid.side + x]) return {(x + 0.5) * grid.cell, (y + 0.5) * grid.cell};
    }
  }
};

// An edit of one wall between two rooms, and a trip. Each is made, and then undone.
struct Errand {
  uint32_t column, row;
  sl_vec2 from, to;
  sl_box box;
  sl_id our_door = SL_NO_ID;
  uint32_t peer_door = 0;
};

enum class Edit { moving_door, fixed_door, dig };

std::vector<Errand> errands_in(Rooms &rooms, Edit edit, int reach) {
  bool is_door = edit != Edit::dig;
  sl_obstacle_options options{};
  options.moving = edit == Edit::moving_door;
  std::vector<Errand> errands;
  for (uint32_t i = 0; i < 72; i++) {
    uint32_t column = 11 + i % 8 * 11, row = i / 8 * 11 + (is_door ? 5 : 2);
    double cell = rooms.grid.cell;
    sl_vec2 from = rooms.place_near(column, row, reach);
    errands.push_back({column,
                       row,
                       from,
                       rooms.place_near(column, row, reach),
                       {{column * cell + 12, row * cell}, {column * cell + 20, (row + 2) * cell}}});
    sl_shape door = sl_rectangle(errands[i].box);
    if (!is_door) continue;
    sl_scene_add(rooms.scene.get(), &door, &options, &errands[i].our_door);
    sl_scene_set_enabled(rooms.scene.get(), errands[i].our_door, false);
  }
  return errands;
}

void edit_row(const char *job, Edit edit, const char *input, int reach) {
  if (!wanted(job, input)) return;
  bool is_door = edit != Edit::dig;
  Rooms rooms;
  std::vector<Errand> errands = errands_in(rooms, edit, reach);
  sl_scene *scene = rooms.scene.get();
  sl_scene_optimize(scene);
  auto ours = [&](size_t i) {
    const Errand &errand = errands[i / 2];
    if (is_door) sl_scene_set_enabled(scene, errand.our_door, i % 2 == 0);
    else sl_scene_set_cell(scene, rooms.tiles, errand.column, errand.row, i % 2);
    sl_scene_optimize_some(scene, 64);
    return path_of(rooms.finder, errand.from, errand.to, Rooms::radius).length;
  };
  auto peer = [&](size_t i) {
    Errand &errand = errands[i / 2];
    if (!is_door) rooms.detour.set_cell(errand.column, errand.row, i % 2);
    else if (i % 2) rooms.detour.remove_door(errand.peer_door);
    else errand.peer_door = rooms.detour.add_door(errand.box);
    return rooms.detour.path(errand.from, errand.to);
  };
  size_t agreeing = 0;
  for (size_t i = 0; i < 2 * errands.size(); i++) agreeing += fabs(peer(i) / ours(i) - 1.1) < 0.2;
  require(agreeing > 1.8 * errands.size(), std::string(job) + ": Detour's lengths");
  compare({job, input, "Detour's tile cache", 10}, 2 * errands.size(), ours, peer);
}

// ---- Costs that should follow the question, and not the scene ----

// Each call has a new pathfinder.
template <class Call> Pass first_calls(Subject &town, Call call) {
  std::shared_ptr<sl_scene> scene = walkable_scene(town.world());
  return pass_of(100, [call, scene, &world = town.world()](size_t i) {
    return call(finder_of(scene.get()), world.eye(i));
  });
}

double short_trip(const Finder &finder, sl_vec2 from) {
  return path_of(finder, from, {from.x + 2 * block_size, from.y + block_size}, 2).length;
}

double who_hears(const Finder &finder, sl_vec2 from) {
  sl_vec2 ears[20];
  double distances[20];
  for (int i = 0; i < 20; i++) ears[i] = {from.x + (i % 5 - 2) * 110, from.y + (i / 5 - 1.5) * 110};
  return sl_walking_distances(finder.get(), from, ears, 20, 3 * block_size, nullptr, distances);
}

void town_rows() {
  Subject small = town_subject(10000), large = town_subject(1000000);
  for (auto [job, call] :
       {std::pair("first short path", short_trip), {"first 20 walking distances", who_hears}})
    if (wanted(job, large.name))
      compare_passes({job, large.name, "ours, 10,000 edges", 0.33}, first_calls(large, call),
                     first_calls(small, call));
}

void crowd_row(Subject &subject) {
  const char *job = "paths of 100 walkers to one goal";
  if (!wanted(job, subject.name)) return;
  const World &world = subject.world();
  OwnedScene scene = walkable_scene(world);
  Finder finder = finder_of(scene.get());
  std::vector<sl_trip> trips;
  std::vector<sl_path> paths(100);
  for (size_t i = 0; i < paths.size(); i++)
    trips.push_back({world.eye(i + 1), world.eye(0), size_of(scene.get()) / 2000, nullptr, 0});
  require(sl_find_paths(finder.get(), trips.data(), trips.size(), paths.data()) == SL_OK, job);
  compare(
      {job, subject.name, "ours, one by one"}, 1,
      [&](size_t) { return sl_find_paths(finder.get(), trips.data(), trips.size(), paths.data()); },
      [&](size_t) {
        for (const sl_trip &trip : trips) sl_find_path(finder.get(), &trip, paths.data());
        return 0;
      });
}
} // namespace

void rows() {
  std::vector<Subject> subjects = map_subjects();
  subjects.push_back(town_subject(10000));
  for (Subject &subject : subjects) {
    map_rows(subject);
    crowd_row(subject);
  }
  for (auto [job, edit] : {std::pair("door, then a path", Edit::moving_door),
                           {"door without `moving`, then a path", Edit::fixed_door},
                           {"dig a tile, then a path", Edit::dig}}) {
    edit_row(job, edit, "100 x 100 tiles, trips nearby", 12);
    edit_row(job, edit, "100 x 100 tiles, trips anywhere", 60);
  }
  town_rows();
}
