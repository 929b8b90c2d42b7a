// A light as polygons, for a GPU or for many questions; and coloured lights together. Include
// <sightline.h>, not this file.
#ifndef SIGHTLINE_LIGHT_H
#define SIGHTLINE_LIGHT_H

#include "mask.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Where a light falls: its region, its penumbras and the walls that it shows. It holds no colour,
/// intensity or fall-off, and outlives any change to the scene.
typedef struct sl_light_mesh sl_light_mesh;

/// An empty mesh, yours to free with sl_light_mesh_destroy; NULL if memory runs out.
sl_light_mesh *sl_light_mesh_create(const sl_allocator *allocator);
/// NULL is allowed.
void sl_light_mesh_destroy(sl_light_mesh *mesh);

/// Computes the light's mesh; its `paint` plays no part. Fails as sl_visibility does, and the mesh
/// is then empty.
sl_status sl_trace_light(sl_painter *painter, const sl_scene *scene, const sl_light *light,
                         sl_light_mesh *mesh);
/// False only if no edit since the mesh was traced, in this scene, can have changed it.
bool sl_light_mesh_is_stale(const sl_light_mesh *mesh, const sl_scene *scene);
/// The share of the light that reaches the point, from 0 to 1, before any fall-off.
double sl_light_mesh_share(const sl_light_mesh *mesh, sl_vec2 point);
/// Paints the mesh into the mask; `paint` may be NULL. Fails as sl_paint_region does.
sl_status sl_paint_mesh(sl_painter *painter, const sl_light_mesh *mesh, const sl_paint *paint,
                        const sl_mask *mask);

// ---- For a GPU. docs/masks.md says how to shade these. ----

/// A triangle adds weight * (1 - t)^1.5 * (1 + 0.21 t) to the share at each of its points, where t
/// is offset / hypot(along, across), kept from 0 to 1.
typedef struct sl_light_vertex {
  float x, y; ///< From the light's position.
  float offset, along, across;
  float weight; ///< Below 0 in the half of a penumbra that lies within the region.
} sl_light_vertex;

/// How many vertices and indices a mesh has.
typedef struct sl_light_mesh_size {
  size_t vertices, indices;
} sl_light_mesh_size;

/// The room that sl_light_mesh_triangles needs.
sl_light_mesh_size sl_light_mesh_measure(const sl_light_mesh *mesh);
/// Writes the mesh for GL_TRIANGLES, with its vertices numbered from `first_index`.
void sl_light_mesh_triangles(const sl_light_mesh *mesh, uint32_t first_index,
                             sl_light_vertex *vertices, uint32_t *indices);

// ---- Coloured lights together ----

/// A traced light, with its brightness and colour.
typedef struct sl_colored_light {
  const sl_light_mesh *mesh;
  sl_paint paint; ///< Its `blend` plays no part.
  uint32_t color; ///< 0xRRGGBB.
} sl_colored_light;

/// A lone light keeps its own brightness. Where lights overlap, their hues mix and their sum is
/// compressed, so that many of them keep their colours and shadows.
typedef struct sl_lighting {
  const sl_colored_light *lights;
  size_t count;
  uint32_t ambient; ///< 0xRRGGBB: the light everywhere.
} sl_lighting;

/// The brightest channel of the light at the point, from 0 to 1; 0 if the input is invalid.
double sl_lighting_at(const sl_lighting *lighting, sl_vec2 point);
/// Fills an opaque picture with the light, for you to multiply your own picture by. `image` has
/// four bytes a pixel here: red, green, blue and alpha. Fails as sl_paint_region does.
sl_status sl_paint_lighting(sl_painter *painter, const sl_lighting *lighting, const sl_mask *image);

#ifdef __cplusplus
}
#endif
#endif
