#include "reference/model.h"

#include <string.h>

sl_shape figure_shape(const figure *f) {
  switch (f->kind) {
  case SL_POINT: return sl_point(f->points[0]);
  case SL_CIRCLE: return sl_circle(f->points[0], f->radius);
  case SL_CHAIN: return sl_chain(f->points, f->count);
  case SL_LOOP: return sl_loop(f->points, f->count);
  default:
    return f->ring_count ? sl_polygon_rings(f->points, f->ring_ends, f->ring_count)
                         : sl_polygon(f->points, f->count);
  }
}

sl_tiles model_tiles(const model_obstacle *obstacle) {
  return (sl_tiles){obstacle->columns, obstacle->rows,         obstacle->cell_size,
                    obstacle->solid,   obstacle->first_column, obstacle->first_row};
}

void model_remove(model *m, size_t index) {
  m->count--;
  memmove(&m->obstacles[index], &m->obstacles[index + 1],
          (m->count - index) * sizeof *m->obstacles);
}

size_t model_midway(const model *m) { return m->count - m->count / 3; }

sl_status replica_add(sl_scene *scene, const model_obstacle *obstacle, sl_id *id) {
  if (obstacle->columns) {
    sl_tiles tiles = model_tiles(obstacle);
    return sl_scene_add_tiles(scene, &tiles, &obstacle->options, id);
  }
  sl_shape shape = figure_shape(&obstacle->figure);
  return sl_scene_add(scene, &shape, &obstacle->options, id);
}

// Swaps the passing obstacle for a copy of another of the model's, or for none, and optimises a
// little.
static sl_status take_step(sl_scene *scene, const model *m, size_t step, sl_id *passing) {
  sl_status status = *passing ? sl_scene_remove(scene, *passing) : SL_OK;
  *passing = SL_NO_ID;
  if (!status && step < m->count)
    status = replica_add(scene, &m->obstacles[(7 * step + 1) % m->count], passing);
  return status ? status : sl_scene_optimize_some(scene, 1 + (step + m->count) % 5 * 8);
}

sl_status replica_build(replica *r, const model *m, history how, const sl_allocator *allocator) {
  r->scene = sl_scene_create(allocator);
  sl_status status = r->scene ? SL_OK : SL_ERROR_MEMORY;
  sl_id passing = SL_NO_ID;
  for (size_t i = 0; i < m->count && !status; i++) {
    status = replica_add(r->scene, &m->obstacles[i], &r->ids[i]);
    if (!status && how == OPTIMIZED_MIDWAY && i + 1 == model_midway(m))
      status = sl_scene_optimize(r->scene);
    if (!status && how == OPTIMIZED_IN_STEPS) status = take_step(r->scene, m, i, &passing);
  }
  for (size_t i = 0; i < m->count && !status; i++) {
    const model_obstacle *o = &m->obstacles[i];
    if (o->posed) status = sl_scene_set_pose(r->scene, r->ids[i], o->position, o->angle);
    if (!status && o->disabled) status = sl_scene_set_enabled(r->scene, r->ids[i], false);
    if (!status && how == OPTIMIZED_IN_STEPS)
      status = take_step(r->scene, m, m->count + i, &passing);
  }
  return !status && how == OPTIMIZED_LAST ? sl_scene_optimize(r->scene) : status;
}

sl_filter replica_filter(const replica *r, model_filter filter) {
  return (sl_filter){.layers = filter.layers,
                     .ignore = filter.ignore ? r->ids[filter.ignore - 1] : SL_NO_ID,
                     .ignore_list = filter.list_count ? &r->ids[filter.list_start] : NULL,
                     .ignore_count = filter.list_count};
}
