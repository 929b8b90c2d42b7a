// The first step of tracing a light, and what the steps share.
#include "light/tracer.h"
#include "scene/changes.h"
#include "scene/solid.h"

#include <string.h>

// How far chords may stray from an arc, over its radius. Each chord of a solid costs a strip, and
// the strip hides how far it strays, so a light that shows walls takes fewer.
#define LIGHT_ARC_TOLERANCE 0.001
#define WALL_ARC_TOLERANCE 0.005

bool sl_tracer_init(sl_tracer *tracer, const sl_allocator *allocator) {
  *tracer = (sl_tracer){.allocator = allocator, .region = sl_region_create(allocator)};
  tracer->profile.allocator = tracer->index.allocator = allocator;
  return tracer->region != NULL;
}

void sl_tracer_free(sl_tracer *tracer) {
  sl_region_destroy(tracer->region);
  sl_profile_free(&tracer->profile);
  sl_box_index_free(&tracer->index);
  SL_FREE_ARRAY(tracer->allocator, tracer->edges);
  SL_FREE_ARRAY(tracer->allocator, tracer->edge_distances);
  SL_FREE_ARRAY(tracer->allocator, tracer->sector_edges);
  SL_FREE_ARRAY(tracer->allocator, tracer->dim_faces);
  SL_FREE_ARRAY(tracer->allocator, tracer->faces);
  SL_FREE_ARRAY(tracer->allocator, tracer->face_sectors);
  SL_FREE_ARRAY(tracer->allocator, tracer->face_order);
  SL_FREE_ARRAY(tracer->allocator, tracer->bucket_starts);
  SL_FREE_ARRAY(tracer->allocator, tracer->grids);
  SL_FREE_ARRAY(tracer->allocator, tracer->seams);
  SL_FREE_ARRAY(tracer->allocator, tracer->patches);
  SL_FREE_ARRAY(tracer->allocator, tracer->brightnesses);
  SL_FREE_ARRAY(tracer->allocator, tracer->fragments);
  SL_FREE_ARRAY(tracer->allocator, tracer->fan);
  SL_FREE_ARRAY(tracer->allocator, tracer->cuts);
  SL_FREE_ARRAY(tracer->allocator, tracer->crossings);
  SL_FREE_ARRAY(tracer->allocator, tracer->chosen);
  SL_FREE_ARRAY(tracer->allocator, tracer->flooded);
}

static void append_light_polygon(sl_tracer *tracer, const sl_vec2 *points, size_t count,
                                 sl_box bounds, const sl_shading *shading) {
  sl_light_mesh *mesh = tracer->mesh;
  size_t first = mesh->points.count;
  if (first + count > UINT32_MAX || !SL_RESERVE(&mesh->allocator, mesh->points, first + count) ||
      !SL_RESERVE(&mesh->allocator, mesh->polygons, mesh->polygons.count + 1)) {
    tracer->failed = true;
    return;
  }
  for (size_t i = 0; i < count; i++) mesh->points.items[mesh->points.count++] = points[i];
  mesh->polygons.items[mesh->polygons.count++] =
      (sl_light_polygon){(uint32_t)first, (uint32_t)count, bounds, *shading};
  mesh->bounds = sl_box_union(mesh->bounds, bounds);
}

void sl_tracer_add_fan(sl_tracer *tracer, const sl_vec2 *points, size_t count,
                       const sl_shading *shading) {
  if (count < 3) return;
  sl_box bounds = sl_bounds_of_points(points, count);
  double slack = sl_tracer_slack(tracer, sl_sub(bounds.max, bounds.min));
  if (sl_box_covers(sl_box_padded(tracer->clip, slack), bounds)) {
    append_light_polygon(tracer, points, count, bounds, shading);
    return;
  }
  for (size_t i = 2; i < count; i++) {
    sl_convex part = {3, {points[0], points[i - 1], points[i]}};
    if (!sl_convex_clip_to_box(&part, tracer->clip)) continue;
    append_light_polygon(tracer, part.points, part.count,
                         sl_bounds_of_points(part.points, part.count), shading);
  }
}

static bool is_solid_behind(const sl_tracer *tracer, const sl_lit_face *face) {
  const sl_obstacle *obstacle = sl_obstacle_of(tracer->scene, face->id);
  sl_vec2 position = tracer->light.eye.position, along = sl_sub(face->b, face->a);
  if (sl_obstacle_is_round(obstacle)) {
    sl_vec2 center = sl_sub(obstacle->outline.points[0], position);
    return (sl_cross(along, sl_sub(center, face->a)) > 0) == obstacle->options.room;
  }
  if (!obstacle->tiles && obstacle->kind != SL_POLYGON) return false;
  sl_vec2 middle = sl_step(face->a, along, 0.5);
  double slack = sl_tracer_slack(tracer, face->a) + sl_tracer_slack(tracer, face->b);
  sl_vec2 behind = sl_step(middle, sl_perp(along), -slack / sl_magnitude(along));
  return sl_obstacle_contains(tracer->scene, obstacle, sl_add(behind, position));
}

// Keeps the faces that a solid lies behind. They stay in order, so the region's come first. The
// region lies exactly on one side of a grid's outline, so one of its faces there answers for the
// rest.
static void keep_solid_faces(sl_tracer *tracer) {
  size_t kept = 0;
  sl_id solid_grid = SL_NO_ID;
  for (size_t i = 0; i < tracer->faces.count; i++) {
    const sl_lit_face *face = &tracer->faces.items[i];
    double least = SL_FACE_SLACKS * sl_tracer_slack(tracer, face->a);
    if (!(sl_magnitude(sl_sub(face->b, face->a)) > least)) continue;
    if (face->id != solid_grid || !sl_shading_is_full(&face->shading)) {
      if (!is_solid_behind(tracer, face)) continue;
      if (sl_obstacle_of(tracer->scene, face->id)->tiles) solid_grid = face->id;
    }
    if (kept++ != i) tracer->faces.items[kept - 1] = *face;
  }
  tracer->faces.count = kept;
}

bool sl_bucket_faces(sl_tracer *tracer) {
  const sl_lit_face *faces = tracer->faces.items;
  size_t count = tracer->faces.count;
  if (!SL_TRACER_RESERVE(tracer, face_order, count) ||
      !SL_TRACER_RESERVE(tracer, bucket_starts, count + 1))
    return false;
  uint32_t *starts = memset(tracer->bucket_starts.items, 0, (count + 1) * sizeof *starts);
  for (size_t i = 0; i < count; i++) ++*sl_face_bucket(tracer, faces[i].id);
  for (size_t i = 0; i < count; i++) starts[i + 1] += starts[i];
  for (size_t i = count; i-- > 0;)
    tracer->face_order.items[--*sl_face_bucket(tracer, faces[i].id)] = (uint32_t)i;
  return true;
}

void sl_sort_cuts(double *cuts, size_t count) {
  for (size_t gap = count / 2; gap > 0; gap = gap == 2 ? 1 : gap * 5 / 11) {
    for (size_t i = gap; i < count; i++) {
      double value = cuts[i];
      size_t j = i;
      for (; j >= gap && cuts[j - gap] > value; j -= gap) cuts[j] = cuts[j - gap];
      cuts[j] = value;
    }
  }
}

// The region must be a fan about the light, so its box is widened to hold the light's whole disc.
static sl_status find_light_region(sl_tracer *tracer) {
  sl_eye eye = tracer->light.eye;
  sl_box valid = {{-SL_MAX_COORDINATE, -SL_MAX_COORDINATE}, {SL_MAX_COORDINATE, SL_MAX_COORDINATE}};
  sl_box place = {eye.position, eye.position}, box = valid;
  if (eye.clip) {
    if (eye.clip->min.x > eye.clip->max.x || eye.clip->min.y > eye.clip->max.y)
      return SL_ERROR_NEGATIVE;
    sl_status status = sl_point_check(eye.clip->min);
    if (status != SL_OK || (status = sl_point_check(eye.clip->max)) != SL_OK) return status;
    box = sl_box_union(*eye.clip, sl_box_padded(place, 3 * tracer->light.radius));
  } else if (eye.range > SL_MAX_COORDINATE) {
    box = sl_box_union(sl_scene_summarize(tracer->scene).bounds, place);
  }
  box = sl_box_common(box, valid);
  sl_vec2 back = sl_negate(eye.position);
  tracer->clip = eye.clip ? sl_box_moved(*eye.clip, back) : sl_box_padded(valid, HUGE_VAL);
  eye.arc_tolerance = tracer->light.wall_depth != 0 ? WALL_ARC_TOLERANCE : LIGHT_ARC_TOLERANCE;
  // The chords of this range cover the true one. Whoever reads the mesh cuts it to that.
  eye.range *= 1 + 2 * eye.arc_tolerance;
  if (eye.clip) eye.clip = &box;
  tracer->box = sl_box_moved(sl_box_common(box, sl_box_padded(place, eye.range)), back);
  return sl_visibility(tracer->scene, &eye, &tracer->light.filter, tracer->region);
}

static void add_light_region(sl_tracer *tracer) {
  size_t count = sl_region_count(tracer->region);
  const sl_vec2 *points = sl_region_points(tracer->region);
  const sl_region_edge *edges = sl_region_edges(tracer->region);
  if (count == 0 || !SL_TRACER_RESERVE(tracer, fan, count + 2)) return;
  sl_vec2 *fan = tracer->fan.items;
  fan[0] = (sl_vec2){0, 0};
  for (size_t i = 0; i < count; i++) fan[i + 1] = sl_sub(points[i], tracer->light.eye.position);
  fan[count + 1] = fan[1];
  sl_shading full = sl_shading_even(1);
  sl_tracer_add_fan(tracer, fan, count + 2, &full);
  for (size_t i = 0; i < count; i++)
    if (edges[i].id != SL_NO_ID)
      SL_TRACER_PUSH(tracer, faces, (sl_lit_face){fan[i + 1], fan[i + 2], edges[i].id, full});
}

static void begin_light_mesh(sl_light_mesh *mesh, const sl_scene *scene, const sl_light *light) {
  mesh->points.count = mesh->polygons.count = 0;
  mesh->bounds = sl_box_empty();
  mesh->position = light->eye.position;
  mesh->range = light->eye.range;
  mesh->cone = (sl_cone_fade){0};
  if (light->radius > 0 && light->eye.fov < 2 * SL_PI)
    mesh->cone = (sl_cone_fade){sl_direction(light->eye.angle), sl_direction(light->eye.fov / 2),
                                2 * light->radius};
  mesh->scene_version = sl_scene_version(scene);
  mesh->depends_on = sl_box_padded((sl_box){0}, HUGE_VAL);
}

// An edit can change a hard light only where it reaches, but a penumbra also depends on the walls
// between its corner and the disc.
static sl_box light_mesh_dependence(const sl_tracer *tracer) {
  const sl_light *light = &tracer->light;
  if (!light->eye.clip && light->eye.range > SL_MAX_COORDINATE) return tracer->mesh->depends_on;
  sl_box box = sl_box_with(tracer->mesh->bounds, (sl_vec2){0, 0});
  if (light->radius > 0 || light->eye.clip) box = sl_box_union(box, tracer->box);
  box = sl_box_padded(box, sl_tracer_slack(tracer, sl_sub(box.max, box.min)));
  return sl_box_moved(box, light->eye.position);
}

sl_status sl_tracer_run(sl_tracer *tracer, const sl_scene *scene, const sl_light *light,
                        const sl_light_union *into, sl_light_mesh *mesh) {
  tracer->scene = scene;
  tracer->light = *light;
  tracer->light.filter = sl_filter_or_default(&light->filter);
  tracer->mesh = mesh;
  tracer->into = into;
  tracer->failed = false;
  tracer->faces.count = tracer->patches.count = 0;
  begin_light_mesh(mesh, scene, light);
  sl_status status = sl_point_check((sl_vec2){light->radius, 0});
  if (status == SL_OK && isnan(light->wall_depth)) status = SL_ERROR_NOT_FINITE;
  if (status == SL_OK) status = sl_point_check(light->eye.position);
  if (status == SL_OK) status = find_light_region(tracer);
  if (status != SL_OK) return status;

  add_light_region(tracer);
  if (light->radius > 0 && sl_region_count(tracer->region) > 0) sl_add_penumbras(tracer);
  if (light->wall_depth != 0) {
    keep_solid_faces(tracer);
    if (light->wall_depth > SL_MAX_COORDINATE) sl_cover_whole_obstacles(tracer);
    sl_inset_faces(tracer);
    sl_add_brightest_patches(tracer);
  }
  if (tracer->failed) {
    begin_light_mesh(mesh, scene, light);
    return SL_ERROR_MEMORY;
  }
  mesh->depends_on = light_mesh_dependence(tracer);
  return SL_OK;
}
