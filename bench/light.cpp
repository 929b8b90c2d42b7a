// The cells in sight beside libtcod, and tracing lights and fog among tiles.
#include "harness/measure.hpp"

#include <algorithm>
#include <libtcod/fov.h>
#include <memory>
#include <sightline.h>

namespace {

constexpr int side = 256;
using Cells = std::vector<uint8_t>;

template <class T> using Owned = std::unique_ptr<T, void (*)(T *)>;

Cells scattered(double density) {
  Cells solid(side * side);
  for (uint8_t &cell : solid) cell = uniform() < density;
  return solid;
}

// The usual cellular automaton: a cell is rock if five of the nine around it are.
Cells caves() {
  Cells solid = scattered(0.45);
  for (int round = 0; round < 5; round++) {
    Cells next(solid.size(), 1);
    for (int y = 1; y < side - 1; y++)
      for (int x = 1; x < side - 1; x++) {
        int rocks = 0;
        for (int i = 0; i < 9; i++) rocks += solid[(y + i / 3 - 1) * side + x + i % 3 - 1];
        next[y * side + x] = rocks >= 5;
      }
    solid = next;
  }
  return solid;
}

// Rooms of 15 by 15 cells, with a doorway in each wall.
Cells rooms() {
  Cells solid(side * side);
  for (int i = 0; i < side * side; i++) solid[i] = i % 16 == 0 || i / side % 16 == 0;
  for (int y = 0; y < side; y += 16)
    for (int x = 0; x < side; x += 16) {
      solid[y * side + x + int(uniform(1, 16))] = 0;
      solid[(y + int(uniform(1, 16))) * side + x] = 0;
    }
  return solid;
}

struct Level {
  Cells solid;
  Owned<sl_scene> scene{sl_scene_create(nullptr), sl_scene_destroy};
  sl_id grid = SL_NO_ID;
  std::vector<std::pair<int, int>> places; // Open cells.

  Level(Cells cells, double cell_size) : solid(std::move(cells)) {
    sl_tiles tiles{};
    tiles.columns = tiles.rows = side;
    tiles.cell_size = {cell_size, cell_size};
    tiles.solid = solid.data();
    require(sl_scene_add_tiles(scene.get(), &tiles, nullptr, &grid) == SL_OK &&
                sl_scene_optimize(scene.get()) == SL_OK,
            "the grid is added");
    while (places.size() < 300) {
      int x = int(uniform(0, side)), y = int(uniform(0, side));
      if (!solid[y * side + x]) places.emplace_back(x, y);
    }
  }
};

// libtcod clears its whole map for each query. So it gets a map just large enough for the radius,
// which is filled before the clock starts, and its answers are never read out.
Owned<TCOD_Map> window_for(const Level &level, int x, int y, int radius) {
  Owned<TCOD_Map> map{TCOD_map_new(2 * radius + 1, 2 * radius + 1), TCOD_map_delete};
  for (int row = std::max(y - radius, 0); row <= std::min(y + radius, side - 1); row++)
    for (int column = std::max(x - radius, 0); column <= std::min(x + radius, side - 1); column++)
      TCOD_map_set_properties(map.get(), column - x + radius, row - y + radius,
                              !level.solid[row * side + column], true);
  return map;
}

void cell_rows(const std::string &input, Cells (*make)()) {
  for (int radius : {8, 20, 60}) {
    std::string job = "visible cells, radius " + std::to_string(radius);
    if (!wanted(job, input)) continue;
    Level level(make(), 1);
    std::vector<Owned<TCOD_Map>> maps;
    for (auto [x, y] : level.places) maps.push_back(window_for(level, x, y, radius));
    Owned<sl_cell_list> list{sl_cell_list_create(nullptr), sl_cell_list_destroy};
    auto ours = [&](size_t i) {
      sl_eye eye = sl_eye_at({level.places[i].first + 0.5, level.places[i].second + 0.5});
      eye.range = radius;
      sl_visible_cells(level.scene.get(), level.grid, &eye, nullptr, list.get());
      return sl_cell_list_count(list.get());
    };
    auto by = [&](TCOD_fov_algorithm_t method) {
      return pass_of(maps.size(), [&, method](size_t i) {
        return TCOD_map_compute_fov(maps[i].get(), radius, radius, radius, true, method);
      });
    };
    require(ours(0) > 0, "some cells are in sight");
    // These two are its symmetric methods.
    Pass shadowcast = by(FOV_SYMMETRIC_SHADOWCAST), permissive = by(FOV_PERMISSIVE_8);
    Pass fastest =
        shadowcast() + shadowcast() < permissive() + permissive() ? shadowcast : permissive;
    compare_passes({job, input, "libtcod", radius >= 20 ? 2.0 : 0}, pass_of(maps.size(), ours),
                   fastest);
  }
}

void light_rows(const std::string &input, Cells (*make)()) {
  for (std::string job : {"light mesh", "soft light mesh", "fog reveal"}) {
    if (!wanted(job, input)) continue;
    Level level(make(), 32);
    Owned<sl_painter> painter{sl_painter_create(nullptr), sl_painter_destroy};
    Owned<sl_light_mesh> mesh{sl_light_mesh_create(nullptr), sl_light_mesh_destroy};
    sl_mask layout{nullptr, 2048, 2048, 0, {0, 0}, {4, 4}};
    sl_fog *made = nullptr;
    require(sl_fog_create(nullptr, &layout, &made) == SL_OK, "a fog is made");
    Owned<sl_fog> fog{made, sl_fog_destroy};
    Pass pass = pass_of(level.places.size(), [&](size_t i) {
      auto [x, y] = level.places[i];
      sl_light light = sl_light_at({32 * x + 13.7, 32 * y + 18.2}, 300);
      if (job == "fog reveal")
        return sl_fog_reveal(fog.get(), painter.get(), level.scene.get(), &light);
      light.radius = job == "light mesh" ? 0 : 8;
      return sl_trace_light(painter.get(), level.scene.get(), &light, mesh.get());
    });
    compare_passes(
        {job, input, ""}, [&] { return sl_fog_clear(fog.get()), pass(); }, nullptr);
  }
}

} // namespace

void rows() {
  const std::pair<const char *, Cells (*)()> inputs[] = {
      {"tiles: rooms", rooms},
      {"tiles: caves", caves},
      {"tiles: 1% pillars", [] { return scattered(0.01); }},
      {"tiles: 10% pillars", [] { return scattered(0.1); }}};
  for (auto [input, make] : inputs) {
    cell_rows(input, make);
    light_rows(input, make);
  }
}
