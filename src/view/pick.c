// What the prepared frame shows at one pixel.
#include "view/state.h"

static bool extent_holds(const sl_extent *extent, uint32_t lane, uint32_t row) {
  return row - extent->first[lane] < extent->count[lane];
}

// The first of these uprights to show a texel at the pixel that is not wholly clear, or NULL.
static const sl_slice_source *pick_upright(const sl_view *view, const sl_uprights *uprights,
                                           uint32_t first, uint32_t end, uint32_t lane,
                                           uint32_t row) {
  for (const sl_upright *upright = uprights->items + first; upright < uprights->items + end;
       upright++) {
    if (!extent_holds(&upright->extent, lane, row)) continue;
    uint32_t v = sl_texel_at(upright->v[lane] + row * upright->step[lane], upright->texels[lane]);
    if (uprights == &view->walls || view->atlas.texels.items[upright->column[lane] + v] >> 24)
      return &upright->sources[lane];
  }
  return NULL;
}

static const sl_slice_source *pick_slice(const sl_view *view, uint32_t column, uint32_t row) {
  const sl_strip *strip = &view->strips.items[column / SL_STRIP];
  sl_strip before = column >= SL_STRIP ? strip[-1] : (sl_strip){0};
  uint32_t lane = column % SL_STRIP;
  const sl_slice_source *glass =
      pick_upright(view, &view->glass, before.glass_end, strip->glass_end, lane, row);
  return glass ? glass
               : pick_upright(view, &view->walls, before.walls_end, strip->walls_end, lane, row);
}

static const sl_plane *pick_plane(const sl_view *view, uint32_t column, uint32_t row) {
  for (size_t i = 1; i < view->planes.count; i++) {
    const sl_plane *plane = &view->planes.items[i];
    for (uint32_t j = plane->first_patch; j; j = view->patches.items[j].next) {
      const sl_patch *patch = &view->patches.items[j];
      if (patch->strip == column / SL_STRIP && extent_holds(&patch->extent, column % SL_STRIP, row))
        return plane;
    }
  }
  return row < view->camera.horizon_row ? &view->ceiling : &view->floor;
}

static sl_slice_source source_of_plane(const sl_camera *camera, const sl_plane *plane,
                                       uint32_t row) {
  sl_pick_kind kind = plane->drop > 0 ? SL_PICK_TOP : SL_PICK_UNDERSIDE;
  if (plane->id == SL_NO_ID)
    kind = plane->receiver == SL_ON_FLOOR ? SL_PICK_FLOOR : SL_PICK_CEILING;
  double depth = fabs(plane->drop) * camera->focal / sl_rows_from_horizon(camera, row);
  return (sl_slice_source){.kind = kind, .cell = SL_NO_CELL, .id = plane->id, .depth = depth};
}

sl_pick sl_view_pick(const sl_view *view, uint32_t column, uint32_t row) {
  const sl_camera *camera = &view->camera;
  if (column >= view->columns.count || row >= camera->height)
    return (sl_pick){.kind = SL_PICK_NOTHING, .cell = SL_NO_CELL, .depth = HUGE_VAL};
  const sl_slice_source *slice = pick_slice(view, column, row);
  const sl_plane *plane = slice ? NULL : pick_plane(view, column, row);
  sl_slice_source source = slice ? *slice : source_of_plane(camera, plane, row);
  sl_pick pick = {source.kind,   source.id,    source.edge, source.cell,
                  source.sprite, source.depth, {0, 0},      0};
  if (pick.kind == SL_PICK_SKY) return pick;

  pick.point = sl_step(camera->position, view->columns.directions[column], pick.depth);
  pick.height = camera->eye -
                (plane ? plane->drop : (row + 0.5 - camera->horizon) * pick.depth / camera->focal);
  if (plane && plane->grid.columns)
    pick.cell = sl_cell_nearest(&plane->grid, sl_point_in_cells(&plane->grid, pick.point));
  return pick;
}
