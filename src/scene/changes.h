// A short log of edits, so that whatever caches answers about a scene can forget only those that
// an edit touched. Optimising is no edit.
#ifndef SL_SCENE_CHANGES_H
#define SL_SCENE_CHANGES_H

#include "base/vec.h"
#include "sightline/scene.h"

// One edit. Outside its two boxes, every wall and solid is as it was.
typedef struct sl_change {
  uint64_t version; // Of the scene, just after the edit.
  sl_id id;
  sl_box went, came; // Around what was taken away, and what was added. Either may be empty.
  bool moving;       // The obstacle has the option `moving`.
} sl_change;

enum { SL_CHANGES_KEPT = 256 };

// A ring of the latest changes: change n, counting from 0, is at n % SL_CHANGES_KEPT.
typedef struct sl_change_log {
  uint64_t count;
  uint64_t forgotten; // The version of the last change that was overwritten, or 0.
  sl_change changes[SL_CHANGES_KEPT];
} sl_change_log;

// How many edits the scene has had.
uint64_t sl_scene_version(const sl_scene *scene);

// Calls `visit` with each change after `version`, in no set order: those of `moving` obstacles only
// if `with_moving`. Returns false, with no call, if some of them are no longer in the log.
bool sl_scene_changes_since(const sl_scene *scene, uint64_t version, bool with_moving,
                            void (*visit)(void *context, const sl_change *change), void *context);

// False only if no edit after `version` changed anything in the box.
bool sl_scene_changed_in(const sl_scene *scene, uint64_t version, sl_box box);

// Logs an edit that has succeeded.
void sl_log_change(sl_scene *scene, sl_id id, sl_box went, sl_box came);

#endif
