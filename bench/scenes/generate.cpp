// The generated worlds.
#include "harness/measure.hpp"
#include "scenes/scenes.hpp"

#include <algorithm>

namespace {
constexpr size_t eye_count = 1 << 14;
constexpr size_t usual_edges = 10000;

Points box(double left, double top, double right, double bottom) {
  return {{left, top}, {right, top}, {right, bottom}, {left, bottom}};
}

sl_vec2 step(sl_vec2 from, double angle, double length) {
  return {from.x + length * cos(angle), from.y + length * sin(angle)};
}

Points convex_polygon(const Circle &around, int corners) {
  Points ring;
  double turn = uniform(0, 2 * SL_PI);
  for (int i = 0; i < corners; i++) {
    double angle = turn + (i + uniform(0, 0.5)) * 2 * SL_PI / corners;
    ring.push_back(step(around.center, angle, around.radius));
  }
  return ring;
}

// Round plots, one centred in each block of a square. They stray over the blocks' sides, or else
// the streets would be straight and every view would run to the end of the world.
struct Plots {
  static constexpr double margin = 6; // Kept free around each plot.
  long side;
  std::vector<Circle> plots;

  bool has_room_for(const Circle &circle) const {
    auto [x, y] = circle.center;
    double size = side * block_size;
    if (std::min({x, y, size - x, size - y}) < circle.radius) return false;
    for (long row : {-1, 0, 1})
      for (long column : {-1, 0, 1}) {
        size_t i = (long(y / block_size) + row) * side + long(x / block_size) + column;
        if (i >= plots.size()) continue;
        double gap = hypot(x - plots[i].center.x, y - plots[i].center.y) - plots[i].radius;
        if (gap < circle.radius + margin) return false;
      }
    return true;
  }

  const Circle &add(double radius) {
    sl_vec2 corner = {plots.size() % side * block_size, plots.size() / side * block_size};
    for (;; radius *= 0.995) {
      sl_vec2 center = {corner.x + uniform(0, block_size), corner.y + uniform(0, block_size)};
      if (has_room_for({center, radius + margin}))
        return plots.emplace_back(Circle{center, radius});
    }
  }
};

// A walled square of `side` blocks each way, where `fill` builds within each block's plot.
template <class Fill> World blocks(long side, double least_radius, double most_radius, Fill fill) {
  World world;
  double size = side * block_size;
  world.rings = {box(0, 0, size, size)};
  Plots plots{side, {}};
  for (long i = 0; i < side * side; i++) fill(world, plots.add(uniform(least_radius, most_radius)));
  while (world.eyes.size() < eye_count) {
    sl_vec2 eye = {uniform(0, size), uniform(0, size)};
    if (plots.has_room_for({eye, 0})) world.eyes.push_back(eye);
  }
  return world;
}

// A walled square with eyes anywhere, for thin walls.
World open_square(double size) {
  World world;
  world.rings = {box(0, 0, size, size)};
  while (world.eyes.size() < eye_count) world.eyes.push_back({uniform(0, size), uniform(0, size)});
  return world;
}

TileGrid rooms(uint32_t side) {
  constexpr uint32_t pitch = 11;
  TileGrid grid;
  grid.side = side;
  for (uint32_t i = 0; i < side * side; i++) {
    uint32_t x = i % side, y = i / side;
    bool border = x == 0 || y == 0 || x == side - 1 || y == side - 1;
    auto is_doorway = [](uint32_t along) { return along % pitch == 5 || along % pitch == 6; };
    grid.solid.push_back(border || (x % pitch == 0 && !is_doorway(y)) ||
                         (y % pitch == 0 && !is_doorway(x)));
  }
  for (uint32_t y = 0; y + pitch < side; y += pitch)
    for (uint32_t x = 0; x + pitch < side; x += pitch)
      for (int stray = 0; stray < 3; stray++) {
        uint32_t column = x + uniform(2, 10), row = y + uniform(2, 10);
        grid.solid[row * side + column] = 1;
      }
  return grid;
}

// A corner of four empty cells.
sl_vec2 free_corner(const TileGrid &grid) {
  for (;;) {
    uint32_t x = uniform(1, grid.side), y = uniform(1, grid.side);
    const uint8_t *below = &grid.solid[y * grid.side + x], *above = below - grid.side;
    if (!(below[0] | below[-1] | above[0] | above[-1])) return {x * grid.cell, y * grid.cell};
  }
}

World lattice_rooms(uint32_t side) {
  World world;
  world.tiles = rooms(side);
  world.lattice = world.tiles.cell;
  while (world.eyes.size() < eye_count) world.eyes.push_back(free_corner(world.tiles));
  return world;
}
} // namespace

World town(size_t edges) {
  return blocks(lround(sqrt(edges / 6.0)), 20, 42, [](World &world, const Circle &plot) {
    world.rings.push_back(convex_polygon(plot, int(uniform(4, 9))));
  });
}

World stealth_level() {
  World world = lattice_rooms(100);
  world.lattice = 0;
  while (world.circles.size() < 41) world.circles.push_back({free_corner(world.tiles), 14});
  for (sl_vec2 &eye : world.eyes) eye = step(eye, uniform(0, 2 * SL_PI), uniform(15, 17));
  return world;
}

World lattice_tiles() { return lattice_rooms(254); }

World lattice_squares() {
  World world = lattice_rooms(122);
  const TileGrid &grid = world.tiles;
  for (size_t i = 0; i < grid.solid.size(); i++) {
    double x = i % grid.side * grid.cell, y = i / grid.side * grid.cell;
    if (grid.solid[i]) world.rings.push_back(box(x, y, x + grid.cell, y + grid.cell));
  }
  world.tiles = {};
  return world;
}

World town_in_a_void() {
  World world = town(usual_edges);
  world.rings[0] = box(-1e7, -1e7, 1e7, 1e7);
  return world;
}

World town_near_1e9() {
  World world = town(usual_edges);
  world.origin = {1e9, 1e9};
  auto shift = [](Points &points) {
    for (sl_vec2 &p : points) p = {p.x + 1e9, p.y + 1e9};
  };
  for (Points &ring : world.rings) shift(ring);
  shift(world.eyes);
  return world;
}

World diagonal_walls() {
  double size = 20000;
  World world = open_square(size);
  for (size_t i = 0; i < usual_edges; i++) {
    double length = uniform(0.1, 0.4) * size;
    sl_vec2 start = {uniform(0, size - length), uniform(0, size - length)};
    world.rings.push_back({start, {start.x + length, start.y + length}});
  }
  return world;
}

World forest() {
  return blocks(50, 2, 5, [](World &world, const Circle &plot) {
    world.rings.push_back(convex_polygon(plot, 4));
  });
}

World circle_field() {
  return blocks(100, 10, 35,
                [](World &world, const Circle &plot) { world.circles.push_back(plot); });
}

World heaps_of_boxes() {
  return blocks(10, 35, 42, [](World &world, const Circle &plot) {
    for (int i = 0; i < 25; i++) {
      sl_vec2 center = step(plot.center, uniform(0, 2 * SL_PI), uniform(0, plot.radius / 2));
      double turn = uniform(0, SL_PI), spread = uniform(0.8, SL_PI / 2);
      Points &ring = world.rings.emplace_back();
      for (double angle : {turn, turn + spread, turn + SL_PI, turn + spread + SL_PI})
        ring.push_back(step(center, angle, plot.radius / 2));
    }
  });
}

World crossing_walls() {
  double size = 4000;
  World world = open_square(size);
  // Each runs across the middle, nearly from side to side.
  sl_vec2 middle = {size / 2, size / 2};
  for (int i = 0; i < 5000; i++) {
    double angle = uniform(0, 2 * SL_PI), far_angle = angle + SL_PI + uniform(-0.5, 0.5);
    world.rings.push_back({step(middle, angle, 0.49 * size), step(middle, far_angle, 0.49 * size)});
  }
  return world;
}

World town_with(History history) {
  World world = town(usual_edges);
  world.history = history;
  if (history != History::half_gone) return world;
  std::vector<Points> kept;
  for (const Points &ring : world.rings)
    (kept.empty() || uniform() < 0.5 ? kept : world.gone).push_back(ring);
  world.rings = kept;
  return world;
}
