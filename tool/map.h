// A level opened as a scene, and the names that questions may use in it.
#ifndef TOOL_MAP_H
#define TOOL_MAP_H

#include "request.h"

#include <sightline_levels.h>

typedef struct map {
  const char *name; ///< For messages.
  sl_level *level;
  sl_scene *scene;
  sl_id *ids;          ///< Of the level's obstacles, in order.
  sl_shape **prepared; ///< See map_prepare_shapes.
  sl_scene_summary summary;
  bool is_quiet; ///< It answers a stream of questions, so it neither guesses a place nor warns.
  size_t work;   ///< See map_expect.
  // Reused from one question to the next.
  sl_region *region;
  sl_fan *fan;
  sl_pathfinder *pathfinder;
  uint32_t pathfinder_layers;
  sl_hit *hits;
  size_t hit_capacity;
} map;

/// Whether an operand is WKT or GeoJSON itself, and not the name of a file.
bool is_geometry_text(const char *source);

/// Opens a file, WKT or GeoJSON text, or for NULL the demo level; or ends the program. The request
/// chooses what is solid, and `options` holds the rest.
sl_level *level_open(const request *r, const char *source, sl_level_options options);

/// Puts the level, which it then owns, in a scene.
map map_of_level(sl_level *level, const char *source);
/// The map that the request names.
map map_open(const request *r);
void map_close(map *m);

/// Indexes the large shapes, each of which may be compared with many others.
void map_prepare_shapes(map *m);
/// The shape of an obstacle that is not a tile grid.
const sl_shape *shape_in(const map *m, size_t index);

/// Announces questions. The scene is optimised once they have cost about as much as that does.
void map_expect(map *m, size_t rays, size_t regions);

/// The obstacle's place in the file.
size_t map_index_of(const map *m, sl_id id);

/// A point of the scene as the user knows it: in degrees, if the map is.
static inline sl_vec2 map_place(const map *m, sl_vec2 point) {
  return sl_level_unproject(m->level->projection, point);
}

/// The box in the scene that an option gives in the user's coordinates.
sl_box map_box(const map *m, const value *v);

/// Warns if an eye there is inside a solid.
void map_check_eye(const map *m, sl_vec2 eye, const sl_filter *filter);

/// The point that an option gives or names. A bare point becomes a marker with no name or limits.
bool map_find_place(const map *m, const query *q, option_id id, sl_level_marker *place,
                    problem *why);

/// As map_find_place, but the player's start stands in if the option is missing, or for --at
/// failing that an open place. It says which it took, and warns of a place inside a solid.
bool map_find_origin(const map *m, const query *q, option_id id, sl_level_marker *place,
                     problem *why);

/// The filter that --ignore and --mask describe.
bool map_find_filter(const map *m, const query *q, sl_filter *filter, problem *why);

/// Prints `obstacle 3 "door"`.
void map_print_obstacle(const map *m, size_t index);

#endif
