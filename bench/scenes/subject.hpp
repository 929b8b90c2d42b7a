// A named world and its scene, each built only when a row asks for it.
#pragma once

#include "harness/measure.hpp"
#include "scenes/scenes.hpp"

#include <memory>
#include <optional>

using OwnedScene = std::unique_ptr<sl_scene, void (*)(sl_scene *)>;
inline OwnedScene owned(sl_scene *scene) { return {scene, sl_scene_destroy}; }

class Subject {
public:
  Subject(std::string its_name, std::function<World()> its_maker)
      : name(std::move(its_name)), make(std::move(its_maker)) {}

  std::string name;

  const World &world();
  sl_scene *scene();

private:
  std::function<World()> make;
  std::optional<World> made;
  OwnedScene loaded = owned(nullptr);
};

constexpr size_t town_sizes[] = {100, 10000, 1000000};

Subject town_subject(size_t edges);
std::vector<Subject> map_subjects();
std::vector<Subject> hurtful_subjects();

// Rays from the world's eyes in random directions, or at nearby lattice points if it has a lattice.
std::vector<sl_ray> rays_in(const World &world, size_t count, double range = SL_UNLIMITED);

// To the first hit, or infinity.
inline double distance_along(const sl_scene *scene, const sl_ray &ray,
                             const sl_filter *filter = nullptr) {
  sl_hit hit;
  return sl_cast(scene, &ray, filter, &hit) ? hit.distance : INFINITY;
}
