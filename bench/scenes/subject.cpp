#include "scenes/subject.hpp"

const World &Subject::world() {
  if (!made) {
    restart_uniform(2);
    made = make();
    restart_uniform(); // The row's own numbers are the same whether or not it came first.
  }
  return *made;
}

sl_scene *Subject::scene() {
  if (!loaded) loaded = owned(scene_of(world()));
  return loaded.get();
}

Subject town_subject(size_t edges) {
  return {"town, " + with_commas(edges) + " edges", [=] { return town(edges); }};
}

std::vector<Subject> map_subjects() {
  std::vector<Subject> all;
  for (const MapFile &map : map_files()) all.emplace_back(map.name, [=] { return world_of(map); });
  return all;
}

std::vector<Subject> hurtful_subjects() {
  std::vector<Subject> all;
  all.emplace_back("tile grid, eyes on the lattice", lattice_tiles);
  all.emplace_back("squares, eyes on the lattice", lattice_squares);
  all.emplace_back("town in a void", town_in_a_void);
  all.emplace_back("town near 1e9", town_near_1e9);
  all.emplace_back("long diagonal walls", diagonal_walls);
  all.emplace_back("forest, long views", forest);
  all.emplace_back("10,000 circles", circle_field);
  all.emplace_back("heaps of boxes", heaps_of_boxes);
  all.emplace_back("5,000 crossing walls", crossing_walls);
  all.emplace_back("town, never optimised", [] { return town_with(History::never_optimized); });
  all.emplace_back("town, all moved", [] { return town_with(History::all_moved); });
  all.emplace_back("town, half gone", [] { return town_with(History::half_gone); });
  return all;
}

std::vector<sl_ray> rays_in(const World &world, size_t count, double range) {
  std::vector<sl_ray> rays;
  while (rays.size() < count) {
    sl_vec2 direction = sl_direction(uniform(0, 2 * SL_PI));
    if (world.lattice)
      direction = {round(4 * direction.x) * world.lattice, round(4 * direction.y) * world.lattice};
    rays.push_back({world.eye(uniform() * world.eyes.size()), direction, range});
  }
  return rays;
}
