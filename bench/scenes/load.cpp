// Worlds from map files, and scenes from worlds.
#include "harness/measure.hpp"
#include "scenes/scenes.hpp"

namespace {
constexpr sl_vec2 move = {7.25, -3.5};

sl_id add_ring(sl_scene *scene, const Points &ring) {
  sl_shape shape = shape_of(ring);
  sl_id id;
  require(sl_scene_add(scene, &shape, nullptr, &id) == SL_OK, "sl_scene_add");
  return id;
}

Points before_moving(Points ring) {
  for (sl_vec2 &p : ring) p = {p.x - move.x, p.y - move.y};
  return ring;
}

sl_id add_tiles(sl_scene *scene, const TileGrid &grid) {
  sl_tiles tiles = grid.view();
  sl_id id;
  require(sl_scene_add_tiles(scene, &tiles, nullptr, &id) == SL_OK, "sl_scene_add_tiles");
  return id;
}

// The edges between solid and empty cells along each row, or each column, joined into runs.
void add_runs(const TileGrid &grid, bool columns, std::vector<Segment> &segments) {
  auto solid = [&](uint32_t along, uint32_t across) {
    return along < grid.side && across < grid.side &&
           grid.solid[columns ? along * grid.side + across : across * grid.side + along];
  };
  auto corner = [&](uint32_t along, uint32_t across) {
    return columns ? sl_vec2{across * grid.cell, along * grid.cell}
                   : sl_vec2{along * grid.cell, across * grid.cell};
  };
  for (uint32_t across = 0; across <= grid.side; across++) {
    bool in_run = false;
    for (uint32_t along = 0; along <= grid.side; along++) {
      bool edge = solid(along, across) != solid(along, across - 1);
      if (edge && !in_run) segments.push_back({corner(along, across), {}});
      if (!edge && in_run) segments.back().b = corner(along, across);
      in_run = edge;
    }
  }
}
} // namespace

std::vector<Segment> World::segments() const {
  std::vector<Segment> all;
  for (const Points &ring : rings)
    for (size_t i = 0; i < (ring.size() == 2 ? 1 : ring.size()); i++)
      all.push_back({ring[i], ring[(i + 1) % ring.size()]});
  for (bool columns : {false, true}) add_runs(tiles, columns, all);
  return all;
}

sl_shape shape_of(const Points &ring) {
  return (ring.size() == 2 ? sl_chain : sl_polygon)(ring.data(), ring.size());
}

sl_scene *scene_of(const World &world, std::vector<sl_id> *ids, const sl_allocator *allocator) {
  sl_scene *scene = sl_scene_create(allocator);
  require(scene, "sl_scene_create");
  bool moves = world.history == History::all_moved;
  std::vector<sl_id> kept, gone;
  for (const Points &ring : world.rings)
    kept.push_back(moves ? add_ring(scene, before_moving(ring)) : add_ring(scene, ring));
  for (const Points &ring : world.gone) gone.push_back(add_ring(scene, ring));
  for (const Circle &circle : world.circles) {
    sl_shape shape = sl_circle(circle.center, circle.radius);
    require(sl_scene_add(scene, &shape, nullptr, nullptr) == SL_OK, "sl_scene_add");
  }
  if (world.tiles.side) add_tiles(scene, world.tiles);

  if (world.history != History::never_optimized)
    require(sl_scene_optimize(scene) == SL_OK, "sl_scene_optimize");
  for (sl_id id : gone) require(sl_scene_remove(scene, id) == SL_OK, "sl_scene_remove");
  if (moves)
    for (sl_id id : kept) require(sl_scene_set_pose(scene, id, move, 0) == SL_OK, "moving");
  if (ids) *ids = kept;
  return scene;
}

World world_of(const MapFile &map) {
  World world;
  world.rings = map.rings();
  world.eyes = map.eyes();
  return world;
}
