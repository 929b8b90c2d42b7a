// What a column has hit: a prism, which is an obstacle raised to its heights, and the place on one
// of its faces. Neighbouring columns mostly hit the same things, so each frame remembers them.
#ifndef SL_VIEW_PRISMS_H
#define SL_VIEW_PRISMS_H

#include "view/perimeter.h"
#include "view/state.h"

// An obstacle, or its cells with one tile number, as this frame shows it.
typedef struct sl_prism {
  sl_id id;
  uint32_t tile;                  // SL_NO_TILE for the obstacle's own material.
  const sl_material_entry *entry; // The obstacle's.
  sl_obstacle_info info;
  sl_cell_frame grid;
  sl_skin skin;
  double base;         // Where its texture stands.
  double low, high;    // Its heights, cut off at the floor and ceiling.
  uint32_t plane;      // Its top or underside, if the eye can see either; else 0.
  bool hides_planes;   // No floor, ceiling or top behind it can show.
  bool hides_the_rest; // Nothing behind it can show.
} sl_prism;

// One edge of an obstacle, or all of a grid's that face one way.
typedef struct sl_prism_face {
  sl_id id;
  uint32_t tile, edge;
  bool round;
  bool parts_solid; // It has the solid on just one side.
  sl_vec2 tangent;  // Unit length; on a circle, towards where its texture starts.
  sl_vec2 start;    // From the eye; on a circle, the centre.
  double u;         // Repeats of the texture at `start`.
  double rate;      // Repeats for each unit along `run`.
  sl_vec2 run;
  bool mirrors; // Seen from the other side, the texture runs the other way.
} sl_prism_face;

enum { SL_CACHED_PRISMS = 128, SL_CACHED_FACES = 128 };

typedef struct sl_face_cache {
  sl_prism prisms[SL_CACHED_PRISMS];
  sl_prism_face faces[SL_CACHED_FACES];
  sl_perimeter_cache marks;
} sl_face_cache;

void sl_forget_faces(sl_face_cache *cache);

// False if memory runs out.
bool sl_learn_prism(sl_view *view, const sl_scene *scene, sl_id id, uint32_t tile, sl_prism *prism);
void sl_learn_face(sl_view *view, const sl_prism *prism, uint32_t edge, sl_prism_face *face);

// NULL if memory runs out. The result lasts until the next call.
SL_INLINE const sl_prism *sl_prism_of(sl_view *view, const sl_scene *scene, sl_id id,
                                      uint32_t tile) {
  // A grid's own prism is read before each tile's, so the two never share a slot.
  uint32_t aside = tile == SL_NO_TILE ? 0 : 1 + tile % (SL_CACHED_PRISMS - 1);
  sl_prism *prism = &view->faces->prisms[(sl_id_hash(id) + aside) % SL_CACHED_PRISMS];
  bool known = prism->id == id && prism->tile == tile;
  return known || sl_learn_prism(view, scene, id, tile, prism) ? prism : NULL;
}

// The result lasts until the next call.
SL_INLINE const sl_prism_face *sl_face_of(sl_view *view, const sl_prism *prism, uint32_t edge) {
  uint32_t hash = sl_id_hash(prism->id) + 4 * prism->tile + edge;
  sl_prism_face *face = &view->faces->faces[hash % SL_CACHED_FACES];
  if (face->id != prism->id || face->tile != prism->tile || face->edge != edge)
    sl_learn_face(view, prism, edge, face);
  return face;
}

// A level surface whose texture starts at `origin`, with its rows along `turn`.
sl_plane sl_plane_at(const sl_camera *camera, sl_skin skin, double height, sl_vec2 origin,
                     sl_vec2 turn);

#endif
