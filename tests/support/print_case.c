// Prints a case as C that can be pasted into a test.
#include "support/trial.h"

#define PRINT(...) ((void)fprintf(file, __VA_ARGS__))
#define POINT "{%.17g, %.17g}"

static void print_figure(FILE *file, const char *name, size_t n, const figure *f) {
  static const char *const makers[] = {"point", "chain", "loop", "polygon", "circle"};
  bool single = f->kind == SL_POINT || f->kind == SL_CIRCLE;
  PRINT("sl_shape %s%zu = sl_%s%s((sl_vec2%s", name, n, makers[f->kind],
        f->ring_count ? "_rings" : "", single ? ")" : "[]){");
  for (size_t i = 0; i < f->count; i++)
    PRINT("%s" POINT, i ? ", " : "", f->points[i].x, f->points[i].y);
  if (f->kind == SL_CIRCLE) PRINT(", %.17g", f->radius);
  for (size_t r = 0; r < f->ring_count; r++)
    PRINT("%s%zu", r ? ", " : "}, (size_t[]){", f->ring_ends[r]);
  if (!single) PRINT("}, %zu", f->ring_count ? f->ring_count : f->count);
  PRINT(");\n");
}

static void print_options(FILE *file, const sl_obstacle_options *o) {
  if (!o->layers && !o->room && !o->one_way && !o->moving) PRINT("NULL");
  else
    PRINT("&(sl_obstacle_options){.layers = %u%s%s%s}", o->layers, o->room ? ", .room = true" : "",
          o->one_way ? ", .one_way = true" : "", o->moving ? ", .moving = true" : "");
}

static void print_obstacle(FILE *file, size_t n, const model_obstacle *o) {
  if (o->columns) {
    PRINT("sl_tiles o%zu = {%u, %u, " POINT ", (uint8_t[]){", n, o->columns, o->rows,
          o->cell_size.x, o->cell_size.y);
    for (uint32_t i = 0; i < o->columns * o->rows; i++)
      PRINT("%s%d,", i && i % o->columns == 0 ? " " : "", o->solid[i]);
    PRINT("}, %d, %d};\n", o->first_column, o->first_row);
  } else print_figure(file, "o", n, &o->figure);
  PRINT("sl_scene_add%s(scene, &o%zu, ", o->columns ? "_tiles" : "", n);
  print_options(file, &o->options);
  PRINT(", &ids[%zu]);\n", n);
}

static void print_eye(FILE *file, const query *q) {
  const sl_eye *eye = &q->eye;
  PRINT("sl_eye eye = sl_eye_at((sl_vec2)" POINT ");\n", eye->position.x, eye->position.y);
  if (isfinite(eye->range)) PRINT("eye.range = %.17g;\n", eye->range);
  if (eye->fov < 2 * SL_PI || q->kind == QUERY_FAN)
    PRINT("eye.angle = %.17g, eye.fov = %.17g;\n", eye->angle, eye->fov);
  if (eye->arc_tolerance > 0) PRINT("eye.arc_tolerance = %g;\n", eye->arc_tolerance);
  if (q->clipped)
    PRINT("eye.clip = &(sl_box){" POINT ", " POINT "};\n", q->clip.min.x, q->clip.min.y,
          q->clip.max.x, q->clip.max.y);
  if (q->kind == QUERY_FAN)
    PRINT("sl_cast_fan(scene, &eye, &filter, %s, %zu, fan);\n",
          q->spacing == SL_BY_ANGLE ? "SL_BY_ANGLE" : "SL_BY_SCREEN", q->count);
  for (size_t i = 0; q->kind >= QUERY_CONTAINS && i < q->count; i++)
    print_figure(file, "probe", i, &q->probes[i]);
}

static void print_query(FILE *file, const query *q) {
  const sl_ray *ray = &q->ray;
  const model_filter *f = &q->filter;
  if (f->layers || f->ignore || f->list_count)
    PRINT("sl_filter filter = {.layers = %u};\n", f->layers);
  if (f->ignore) PRINT("filter.ignore = ids[%zu];\n", f->ignore - 1);
  if (f->list_count)
    PRINT("filter.ignore_list = ids + %zu, filter.ignore_count = %zu;\n", f->list_start,
          f->list_count);
  if (q->kind >= QUERY_FAN) {
    print_eye(file, q);
  } else if (q->kind == QUERY_SEES) {
    PRINT("sl_vec2 from = " POINT ", to = " POINT ";\n", ray->origin.x, ray->origin.y, q->target.x,
          q->target.y);
  } else {
    PRINT("sl_ray ray = {" POINT ", " POINT ", ", ray->origin.x, ray->origin.y, ray->direction.x,
          ray->direction.y);
    if (isfinite(ray->range)) PRINT("%.17g};\n", ray->range);
    else PRINT("SL_UNLIMITED};\n");
  }
}

void print_case(FILE *file, const model *m, const query *q, history how) {
  for (size_t i = 0; i < m->count; i++) {
    print_obstacle(file, i, &m->obstacles[i]);
    if (how == OPTIMIZED_MIDWAY && i + 1 == model_midway(m)) PRINT("sl_scene_optimize(scene);\n");
  }
  for (size_t i = 0; i < m->count; i++) {
    const model_obstacle *o = &m->obstacles[i];
    if (o->posed)
      PRINT("sl_scene_set_pose(scene, ids[%zu], (sl_vec2)" POINT ", %.17g);\n", i, o->position.x,
            o->position.y, o->angle);
    if (o->disabled) PRINT("sl_scene_set_enabled(scene, ids[%zu], false);\n", i);
  }
  if (how == OPTIMIZED_IN_STEPS) PRINT("// Built in steps, as replica_build does.\n");
  if (how == OPTIMIZED_LAST) PRINT("sl_scene_optimize(scene);\n");
  print_query(file, q);
  PRINT("\n");
}
