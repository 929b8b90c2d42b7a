// Moving obstacles have a log of their own, since they would soon push all else out of a shared
// one.
#include "scene/state.h"

uint64_t sl_scene_version(const sl_scene *scene) {
  return scene->logs[0].count + scene->logs[1].count;
}

void sl_log_change(sl_scene *scene, sl_id id, sl_box went, sl_box came) {
  bool moving = sl_obstacle_of(scene, id)->options.moving;
  sl_change_log *log = &scene->logs[moving];
  sl_change *change = &log->changes[log->count % SL_CHANGES_KEPT];
  if (log->count++ >= SL_CHANGES_KEPT) log->forgotten = change->version;
  *change = (sl_change){sl_scene_version(scene), id, went, came, moving};
}

bool sl_scene_changes_since(const sl_scene *scene, uint64_t version, bool with_moving,
                            void (*visit)(void *context, const sl_change *change), void *context) {
  if (version < scene->logs[0].forgotten || version < scene->logs[with_moving].forgotten)
    return false;
  for (const sl_change_log *log = scene->logs; log <= scene->logs + with_moving; log++)
    for (uint64_t age = 1; age <= log->count && age <= SL_CHANGES_KEPT; age++) {
      const sl_change *change = &log->changes[(log->count - age) % SL_CHANGES_KEPT];
      if (change->version <= version) break;
      visit(context, change);
    }
  return true;
}

typedef struct changed_box {
  sl_box box;
  bool is_touched;
} changed_box;

static void note_touched_box(void *context, const sl_change *change) {
  changed_box *query = context;
  query->is_touched |=
      sl_boxes_meet(query->box, change->went) || sl_boxes_meet(query->box, change->came);
}

bool sl_scene_changed_in(const sl_scene *scene, uint64_t version, sl_box box) {
  changed_box query = {box, false};
  return !sl_scene_changes_since(scene, version, true, note_touched_box, &query) ||
         query.is_touched;
}
