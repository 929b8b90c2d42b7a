// Games that keep editing an endless map of caves. bench/js/caves.js has the same two.
#pragma once

#include "harness/meter.hpp"
#include "scenes/subject.hpp"

#include <cmath>
#include <map>

namespace caves {
constexpr double tile = 16;

inline double lattice_noise(int32_t x, int32_t y) {
  uint32_t bits = uint32_t(x) * 0x9e3779b9 + uint32_t(y) * 0x85ebca6b;
  bits = (bits ^ bits >> 16) * 0x21f0aaad;
  bits = (bits ^ bits >> 15) * 0x735a2d97;
  return (bits ^ bits >> 15) / 0x1p32;
}

// Value noise, with a lattice point every eight tiles.
inline bool is_rock(int32_t column, int32_t row) {
  int32_t x = column >> 3, y = row >> 3;
  double across = (column & 7) / 8.0, down = (row & 7) / 8.0;
  auto along = [&](int32_t line) {
    return (1 - across) * lattice_noise(x, line) + across * lattice_noise(x + 1, line);
  };
  return (1 - down) * along(y) + down * along(y + 1) > 0.55;
}

// A square of the map.
struct Chunk {
  int32_t side, column, row;
  std::vector<uint8_t> solid;

  Chunk(int32_t its_side, int32_t its_column, int32_t its_row)
      : side(its_side), column(its_column), row(its_row) {
    for (int32_t i = 0; i < side * side; i++)
      solid.push_back(is_rock(column + i % side, row + i / side));
  }

  sl_id add_to(sl_scene *scene) const {
    sl_tiles tiles = {uint32_t(side), uint32_t(side), {tile, tile}, solid.data(), column, row};
    sl_id id;
    require(sl_scene_add_tiles(scene, &tiles, nullptr, &id) == SL_OK, "sl_scene_add_tiles");
    return id;
  }
};

class Game {
public:
  virtual ~Game() = default;

  Meter meter;
  OwnedScene scene = owned(sl_scene_create(&meter.allocator));

  // Makes one frame's edits.
  virtual void edit(size_t frame) = 0;
  // Adds the walls as they are now to another scene.
  virtual void copy_to(sl_scene *other) const = 0;
  // A random place where the edits are felt.
  virtual sl_vec2 place() const = 0;
  // How often a copy can be afforded. A prime, so that samples fall at all stages of a repair.
  virtual size_t frames_a_sample() const = 0;
};

// Two miners wander a map of 1,024 by 1,024 tiles. Each frame both dig a tile and drop one nearby.
class Digging : public Game {
public:
  void edit(size_t frame) override {
    for (int32_t i = 0; i < 2; i++) {
      double turn = frame / (1500.0 + 400 * i);
      miners[i] = {512 + 480 * sin(3 * turn + i), 512 + 480 * sin(2 * turn)};
      set(miners[i], false);
      set({miners[i].x + 8 * lattice_noise(frame, i) - 4,
           miners[i].y + 8 * lattice_noise(frame, i + 2) - 4},
          true);
    }
  }
  void copy_to(sl_scene *other) const override { map.add_to(other); }
  size_t frames_a_sample() const override { return 997; }
  sl_vec2 place() const override {
    sl_vec2 miner = miners[uniform() < 0.5];
    return {tile * (miner.x + uniform(-24, 24)), tile * (miner.y + uniform(-24, 24))};
  }

private:
  Chunk map{1024, 0, 0};
  sl_id id = map.add_to(scene.get());
  sl_vec2 miners[2] = {};

  void set(sl_vec2 at, bool solid) {
    uint32_t column = at.x, row = at.y;
    map.solid[row * map.side + column] = solid;
    require(sl_scene_set_cell(scene.get(), id, column, row, solid) == SL_OK, "sl_scene_set_cell");
  }
};

// The 7 by 7 chunks of 32 by 32 tiles around a player are loaded, and the rest removed.
class Streaming : public Game {
public:
  using Route = sl_vec2 (*)(double frame); // In tiles.

  explicit Streaming(Route its_route) : route(its_route) { load_around(route(0)); }

  void edit(size_t frame) override { load_around(route(frame)); }
  size_t frames_a_sample() const override { return 53; }
  void copy_to(sl_scene *other) const override {
    for (auto [at, id] : loaded) Chunk(side, side * at.first, side * at.second).add_to(other);
  }
  sl_vec2 place() const override {
    auto [x, y] = loaded.begin()->first;
    return {tile * side * (x + uniform(0, 2 * reach + 1)),
            tile * side * (y + uniform(0, 2 * reach + 1))};
  }

private:
  static constexpr int32_t side = 32, reach = 3;
  Route route;
  std::map<std::pair<int32_t, int32_t>, sl_id> loaded;

  void load_around(sl_vec2 player) {
    int32_t x = floor(player.x / side), y = floor(player.y / side);
    for (auto it = loaded.begin(); it != loaded.end();) {
      bool stays = abs(it->first.first - x) <= reach && abs(it->first.second - y) <= reach;
      if (!stays) require(sl_scene_remove(scene.get(), it->second) == SL_OK, "sl_scene_remove");
      it = stays ? std::next(it) : loaded.erase(it);
    }
    for (int32_t i = x - reach; i <= x + reach; i++)
      for (int32_t j = y - reach; j <= y + reach; j++)
        if (sl_id &id = loaded[{i, j}]; !id)
          id = Chunk(side, side * i, side * j).add_to(scene.get());
  }
};
} // namespace caves
