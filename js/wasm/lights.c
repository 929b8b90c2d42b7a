// The exports for sightline/light.h.
#include "masks.h"
#include "scene/changes.h"

EXPORT sl_light_mesh *light_mesh_create(void) { return sl_light_mesh_create(NULL); }
EXPORT void light_mesh_destroy(sl_light_mesh *mesh) { sl_light_mesh_destroy(mesh); }

EXPORT sl_status light_mesh_trace(sl_light_mesh *mesh, const sl_scene *scene) {
  if (!shared_painter()) return SL_ERROR_MEMORY;
  cursor at = record;
  sl_box clip;
  sl_light light = take_clipped_light(&at, &clip);
  return sl_trace_light(shared_painter(), scene, &light, mesh);
}

EXPORT bool light_mesh_is_stale(const sl_light_mesh *mesh, const sl_scene *scene) {
  return sl_light_mesh_is_stale(mesh, scene);
}

EXPORT double light_mesh_share(const sl_light_mesh *mesh, double x, double y) {
  return sl_light_mesh_share(mesh, XY(x, y));
}

EXPORT double scene_version(const sl_scene *scene) { return (double)sl_scene_version(scene); }

EXPORT bool scene_changed_near(const sl_scene *scene, double version, double x, double y,
                               double range) {
  sl_box box = sl_box_padded((sl_box){XY(x, y), XY(x, y)}, range);
  return sl_scene_changed_in(scene, (uint64_t)version, box);
}

// NOLINTBEGIN(performance-no-int-to-ptr): JavaScript holds addresses as numbers.
static const sl_light_mesh *take_mesh(cursor *at) {
  return (const sl_light_mesh *)(uintptr_t)take(at);
}
// NOLINTEND(performance-no-int-to-ptr)

// A vertex, and the number of its mesh within a batch.
typedef struct batch_vertex {
  sl_light_vertex vertex;
  float slot;
} batch_vertex;

// Joins meshes for one draw call. Records the address and size in bytes of the vertices, then those
// of the indices, and the size of one index.
EXPORT sl_status light_meshes_join(cursor addresses, size_t count) {
  sl_light_mesh_size all = {0, 0};
  for (cursor at = addresses; at < addresses + count;) {
    sl_light_mesh_size size = sl_light_mesh_measure(take_mesh(&at));
    all = (sl_light_mesh_size){all.vertices + size.vertices, all.indices + size.indices};
  }
  batch_vertex *joined = (batch_vertex *)list_reserve(all.vertices, 4);
  uint32_t *indices = staging_reserve(all.indices + 6 * all.vertices, sizeof *indices);
  if (!joined || !indices) return SL_ERROR_MEMORY;
  sl_light_vertex *vertices = (sl_light_vertex *)(indices + all.indices);
  size_t vertex = 0, index = 0;
  for (size_t slot = 0; slot < count; slot++) {
    const sl_light_mesh *mesh = take_mesh(&addresses);
    sl_light_mesh_size size = sl_light_mesh_measure(mesh);
    sl_light_mesh_triangles(mesh, vertex, vertices, indices + index);
    for (size_t i = 0; i < size.vertices; i++)
      joined[vertex++] = (batch_vertex){vertices[i], (float)slot};
    index += size.indices;
  }
  // WebGL 2 keeps the index 0xffff for restarting a strip.
  size_t index_size = vertex < UINT16_MAX ? sizeof(uint16_t) : sizeof(uint32_t);
  for (size_t i = 0; i < index && index_size == sizeof(uint16_t); i++) {
    uint16_t narrow = (uint16_t)indices[i];
    memcpy((char *)indices + i * sizeof narrow, &narrow, sizeof narrow);
  }
  PUT(record, address_number(joined), vertex * sizeof *joined, address_number(indices),
      index * index_size, index_size);
  return SL_OK;
}

// Each light is its mesh's address, its paint and its colour. `lights` is NULL if memory runs out.
static sl_lighting take_lighting(cursor numbers, size_t count, uint32_t ambient) {
  sl_colored_light *lights = staging_reserve(count, sizeof *lights);
  for (size_t i = 0; lights && i < count; i++) {
    lights[i].mesh = take_mesh(&numbers);
    lights[i].paint = take_paint(&numbers);
    lights[i].color = take_index(&numbers);
  }
  return (sl_lighting){lights, count, ambient};
}

EXPORT double lighting_at(cursor numbers, size_t count, uint32_t ambient, double x, double y) {
  sl_lighting lighting = take_lighting(numbers, count, ambient);
  return lighting.lights ? sl_lighting_at(&lighting, XY(x, y)) : failure(SL_ERROR_MEMORY);
}

// Paints into the list. The image's place arrives in the record.
EXPORT sl_status paint_lighting(cursor numbers, size_t count, uint32_t ambient) {
  cursor at = record;
  sl_mask image = take_mask(&at, NULL);
  size_t bytes = 4 * (size_t)image.width * image.height;
  image.pixels = (uint8_t *)list_reserve(bytes / sizeof(double) + 1, 2);
  sl_lighting lighting = take_lighting(numbers, count, ambient);
  if (!image.pixels || !lighting.lights || !shared_painter()) return SL_ERROR_MEMORY;
  sl_status status = sl_paint_lighting(shared_painter(), &lighting, &image);
  if (status == SL_OK) sl_erode(&image, 4, image.pixels + bytes);
  return status;
}
