// Reading a light's mesh.
#include "light/light_mesh.h"

#include "scene/changes.h"

sl_light_mesh *sl_light_mesh_create(const sl_allocator *allocator) {
  sl_allocator chosen = sl_allocator_or_default(allocator);
  sl_light_mesh *mesh = sl_allocate(&chosen, 1, sizeof *mesh);
  if (mesh) *mesh = (sl_light_mesh){.allocator = chosen, .bounds = sl_box_empty()};
  return mesh;
}

void sl_light_mesh_free_arrays(sl_light_mesh *mesh) {
  SL_FREE_ARRAY(&mesh->allocator, mesh->points);
  SL_FREE_ARRAY(&mesh->allocator, mesh->polygons);
}

void sl_light_mesh_destroy(sl_light_mesh *mesh) {
  if (!mesh) return;
  sl_allocator allocator = mesh->allocator;
  sl_light_mesh_free_arrays(mesh);
  sl_release(&allocator, mesh, 1, sizeof *mesh);
}

bool sl_light_mesh_is_stale(const sl_light_mesh *mesh, const sl_scene *scene) {
  return sl_scene_changed_in(scene, mesh->scene_version, mesh->depends_on);
}

// By the crossing rule, which gives a point on a shared edge to one of the two polygons.
static bool light_polygon_holds(const sl_vec2 *points, uint32_t count, sl_vec2 p) {
  bool inside = false;
  for (uint32_t i = 0, before = count - 1; i < count; before = i++) {
    sl_vec2 a = points[before], b = points[i];
    if ((a.y > p.y) == (b.y > p.y)) continue;
    sl_vec2 low = a.y < b.y ? a : b, high = a.y < b.y ? b : a;
    inside ^= sl_cross(sl_sub(high, low), sl_sub(p, low)) > 0;
  }
  return inside;
}

// Edges that lie along one line, but have different ends, agree only to a rounding. A game's round
// numbers fall on such lines, so a point is first moved off them by this share of the mesh's size.
#define OFF_THE_LINES ((sl_vec2){0x1.6a09p-40, 0x1.bb67p-41})

double sl_light_mesh_share(const sl_light_mesh *mesh, sl_vec2 point) {
  sl_vec2 p = sl_sub(point, mesh->position);
  if (!sl_box_holds(mesh->bounds, p) || sl_length(p) > mesh->range) return 0;
  if (sl_magnitude(p) == 0) return 1; // Any cone holds its own apex.
  p = sl_step(p, OFF_THE_LINES, sl_magnitude(sl_sub(mesh->bounds.max, mesh->bounds.min)));
  double share = 0;
  for (size_t i = 0; i < mesh->polygons.count; i++) {
    const sl_light_polygon *polygon = &mesh->polygons.items[i];
    if (sl_box_holds(polygon->bounds, p) &&
        light_polygon_holds(mesh->points.items + polygon->first, polygon->count, p))
      share += sl_shading_at(&polygon->shading, p);
  }
  return sl_clamp(share, 0, 1) * sl_cone_fade_at(&mesh->cone, p);
}

sl_light_mesh_size sl_light_mesh_measure(const sl_light_mesh *mesh) {
  size_t triangles = mesh->points.count - 2 * mesh->polygons.count;
  return (sl_light_mesh_size){mesh->points.count, 3 * triangles};
}

void sl_light_mesh_triangles(const sl_light_mesh *mesh, uint32_t first_index,
                             sl_light_vertex *vertices, uint32_t *indices) {
  for (size_t i = 0; i < mesh->polygons.count; i++) {
    const sl_light_polygon *polygon = &mesh->polygons.items[i];
    const sl_shading *shading = &polygon->shading;
    for (uint32_t k = polygon->first; k < polygon->first + polygon->count; k++) {
      sl_vec2 p = mesh->points.items[k];
      vertices[k] = (sl_light_vertex){(float)p.x,
                                      (float)p.y,
                                      (float)sl_affine_at(shading->offset, p),
                                      (float)sl_affine_at(shading->along, p),
                                      (float)sl_affine_at(shading->across, p),
                                      (float)sl_affine_at(shading->weight, p)};
    }
    uint32_t apex = first_index + polygon->first;
    for (uint32_t k = 2; k < polygon->count; k++) {
      *indices++ = apex;
      *indices++ = apex + k - 1;
      *indices++ = apex + k;
    }
  }
}
