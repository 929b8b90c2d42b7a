// The benchmark's worlds: plain geometry that any library can load.
#pragma once

#include "harness/maps.hpp"

struct Circle {
  sl_vec2 center;
  double radius;
};

struct Segment {
  sl_vec2 a, b;
};

struct TileGrid {
  uint32_t side = 0; // Cells each way; 0 for no grid.
  double cell = 32;
  std::vector<uint8_t> solid;

  sl_tiles view() const { return {side, side, {cell, cell}, solid.data(), 0, 0}; }
};

// What has happened to a scene by the time that it is measured.
enum class History { optimized, never_optimized, all_moved, half_gone };

struct World {
  std::vector<Points> rings; // The outer wall, then polygons. A ring of two points is a thin wall.
  std::vector<Circle> circles;
  TileGrid tiles;
  Points eyes;        // In free space.
  sl_vec2 origin{};   // A place near the walls, for peers that work in 32-bit floats.
  double lattice = 0; // If not 0, rays aim at multiples of this, so that ties are the rule.
  History history = History::optimized;
  std::vector<Points> gone; // With half_gone: added, optimised and then removed.

  const sl_vec2 &eye(size_t i) const { return eyes[i % eyes.size()]; }
  std::vector<Segment> segments() const; // With a grid's edges merged.
};

sl_shape shape_of(const Points &ring);

// The world as a scene, yours to destroy. `ids`, if given, gets the id of each ring.
sl_scene *scene_of(const World &world, std::vector<sl_id> *ids = nullptr,
                   const sl_allocator *allocator = nullptr);

World world_of(const MapFile &map);

// The ordinary scene: convex buildings of 4 to 8 corners, one to a block, inside a wall.
constexpr double block_size = 100;
World town(size_t edges);

// 100 by 100 tiles of 32 px: rooms 11 tiles apart, with doorways, stray blocks and 41 pillars.
World stealth_level();

// The inputs that hurt, each of about 10,000 edges or circles.
World lattice_tiles();
World lattice_squares();
World town_in_a_void();
World town_near_1e9();
World diagonal_walls();
World forest();
World circle_field();
World heaps_of_boxes();
World crossing_walls();
World town_with(History history);
