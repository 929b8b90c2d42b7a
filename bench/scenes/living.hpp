// A map as a game has it: with 20 moving crates, and a filter that ignores the caster's own body.
#pragma once

#include "scenes/subject.hpp"

#include <algorithm>
#include <cmath>

struct Living {
  World world; // With the crates as rings, for peers, and without the eyes that they cover.
  OwnedScene scene;
  sl_filter filter{};

  // Each crate is a hundredth of the map across, and clear of the walls. The outer wall is a solid
  // polygon, so every free place is in one obstacle.
  explicit Living(const World &frozen) : world(frozen), scene(owned(scene_of(frozen))) {
    sl_box bounds = sl_scene_summarize(scene.get()).bounds;
    double half = sqrt((bounds.max.x - bounds.min.x) * (bounds.max.y - bounds.min.y)) / 200;
    filter.layers = 1;
    filter.ignore = add_crate(half);
    world.rings.pop_back();
    for (int i = 0; i < 20; i++) add_crate(half);
    auto is_covered = [&](sl_vec2 p) {
      return sl_obstacles_at(scene.get(), p, nullptr, nullptr, 0) > 1;
    };
    world.eyes.erase(std::remove_if(world.eyes.begin(), world.eyes.end(), is_covered),
                     world.eyes.end());
  }

private:
  sl_id add_crate(double half) {
    for (;; world.eyes.pop_back()) {
      require(!world.eyes.empty(), "room for a crate");
      sl_shape around = sl_circle(world.eyes.back(), 1.5 * half);
      sl_shape outer = sl_loop(world.rings[0].data(), world.rings[0].size());
      if (sl_obstacles_overlapping(scene.get(), &around, nullptr, nullptr, 0) == 1 &&
          !sl_overlaps(&around, &outer))
        break;
    }
    sl_shape crate = sl_rectangle({{-half, -half}, {half, half}});
    sl_obstacle_options options{};
    options.moving = true;
    sl_id id;
    sl_obstacle_info posed;
    require(sl_scene_add(scene.get(), &crate, &options, &id) == SL_OK &&
                sl_scene_set_pose(scene.get(), id, world.eyes.back(), uniform(0, 7)) == SL_OK &&
                sl_scene_get(scene.get(), id, &posed) == SL_OK,
            "a crate");
    world.rings.emplace_back(sl_shape_points(&posed.shape), sl_shape_points(&posed.shape) + 4);
    return id;
  }
};
