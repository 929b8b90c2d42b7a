// What a column has hit: the obstacle's heights and skin, and the place on its texture.
// Neighbouring columns mostly hit the same things, so each frame remembers them.
#ifndef SL_VIEW_FACES_H
#define SL_VIEW_FACES_H

#include "view/state.h"
#include "view/stretches.h"

// An obstacle, as this frame shows it.
typedef struct sl_body {
  sl_id id;
  sl_obstacle_info info;
  sl_skin skin;
  double base;         // Where its texture stands.
  double low, high;    // Its heights, cut off at the floor and ceiling.
  uint32_t plane;      // Its top or underside, if the eye can see either; else 0.
  bool hides_the_rest; // Nothing behind it can show.
} sl_body;

// One edge of an obstacle, or all of a grid's that face one way.
typedef struct sl_facade {
  sl_id id;
  uint32_t edge;
  bool round;
  bool parts_solid; // It has the solid on just one side.
  sl_vec2 tangent;  // Unit length; on a circle, towards where its texture starts.
  sl_vec2 start;    // From the eye; on a circle, the centre.
  double u;         // Repeats of the texture at `start`,
  double rate;      // and for each unit along `run`.
  sl_vec2 run;
  bool mirrors; // Seen from the other side, the texture runs the other way.
} sl_facade;

enum { SL_CACHED_BODIES = 64, SL_CACHED_FACES = 128 };

typedef struct sl_face_cache {
  sl_body bodies[SL_CACHED_BODIES];
  sl_facade faces[SL_CACHED_FACES];
  sl_milestones milestones;
} sl_face_cache;

void sl_forget_faces(sl_face_cache *cache);

// False if memory runs out.
bool sl_learn_body(sl_view *view, const sl_scene *scene, sl_id id, sl_body *body);
void sl_learn_face(sl_view *view, const sl_body *body, uint32_t edge, sl_facade *face);

// NULL if memory runs out. This result and the next last until the same call is made again.
SL_INLINE const sl_body *sl_body_of(sl_view *view, const sl_scene *scene, sl_id id) {
  sl_body *body = &view->faces->bodies[sl_id_hash(id) % SL_CACHED_BODIES];
  return body->id == id || sl_learn_body(view, scene, id, body) ? body : NULL;
}

SL_INLINE const sl_facade *sl_face_of(sl_view *view, const sl_body *body, uint32_t edge) {
  sl_facade *face = &view->faces->faces[(sl_id_hash(body->id) + edge) % SL_CACHED_FACES];
  if (face->id != body->id || face->edge != edge) sl_learn_face(view, body, edge, face);
  return face;
}

// Whether the body's solid holds the point that is a hair from `point` along `direction`.
bool sl_body_lies_towards(const sl_body *body, sl_vec2 point, sl_vec2 direction);

// A level surface whose texture starts at `origin`, with its rows along `turn`.
sl_plane sl_plane_at(const sl_camera *camera, sl_skin skin, double height, sl_vec2 origin,
                     sl_vec2 turn);

#endif
