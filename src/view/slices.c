#include "view/slices.h"

// The upright that this column fills next, or NULL if memory runs out.
SL_INLINE sl_upright *next_upright(sl_column *column, sl_uprights *uprights, size_t *next) {
  if (*next == uprights->count) {
    if (!SL_RESERVE(&column->view->allocator, *uprights, uprights->count + 1)) {
      column->failed = true;
      return NULL;
    }
    uprights->items[uprights->count++] = (sl_upright){.extent.any = {UINT32_MAX, 0}};
  }
  return &uprights->items[(*next)++];
}

void sl_show_slice(sl_column *column, const sl_slice *slice) {
  sl_view *view = column->view;
  const sl_skin *skin = slice->skin;
  SL_ASSERT(slice->rows.first < slice->rows.end);
  if (skin->see_through && skin->opacity == 0) return;
  sl_texels texels = sl_texels_for(skin->texels, slice->u_step, slice->v_step);
  uint32_t u = sl_texel_at(sl_coordinate(slice->u), texels.width);
  uint32_t shift = sl_texel_shift(texels.height, texels.height_bits);
  uint32_t step = sl_coordinate(slice->v_step);
  float opacity = skin->see_through ? (float)skin->opacity : 255;
  uint32_t gain = sl_pack_scaled(sl_rgbf_times(skin->tint, slice->light),
                                 opacity * slice->clearness, skin->see_through ? skin->opacity : 0);
  uint32_t haze = sl_pack_scaled(view->camera.fog, opacity * (1 - slice->clearness),
                                 skin->see_through ? 0 : 255);

  uint32_t lane = column->lane;
  for (size_t i = 0; i < view->gaps.count; i++) {
    sl_rows rows = sl_rows_shared(view->gaps.items[i], slice->rows);
    if (rows.first >= rows.end) continue;
    sl_upright *upright = skin->see_through ? next_upright(column, &view->glass, &column->glass)
                                            : next_upright(column, &view->walls, &column->walls);
    if (!upright) return;
    bool is_first = upright->extent.any.end == 0;
    upright->shift = is_first || upright->shift == shift ? shift : 0;
    sl_extent_set(&upright->extent, lane, rows);
    upright->column[lane] = texels.start + (u << texels.height_bits);
    upright->texels[lane] = texels.height;
    // Counting from the first row keeps the step's rounding from wrapping the texture round.
    upright->v[lane] =
        sl_coordinate(slice->v + (rows.first + 0.5) * slice->v_step) - rows.first * step;
    upright->step[lane] = step;
    upright->gain[lane] = gain;
    upright->haze[lane] = haze;
    upright->sources[lane] = slice->source;
  }
  if (!skin->see_through) sl_close_gaps(view, slice->rows);
}

static void add_to_plane(sl_column *column, sl_plane *plane, sl_rows rows) {
  sl_view *view = column->view;
  uint32_t lane = column->lane;
  sl_rows_widen(&plane->rows, rows);
  bool in_strip =
      plane->last_patch && view->patches.items[plane->last_patch].strip == column->strip;
  for (uint32_t i = in_strip ? plane->first_of_strip : 0; i; i = view->patches.items[i].next) {
    sl_extent *extent = &view->patches.items[i].extent;
    sl_rows held = {extent->first[lane], extent->first[lane] + extent->count[lane]};
    if (held.first < held.end) {
      if (held.first != rows.end && held.end != rows.first) continue;
      sl_rows_widen(&rows, held);
    }
    sl_extent_set(extent, lane, rows);
    return;
  }

  if (!SL_RESERVE(&view->allocator, view->patches, view->patches.count + 1)) {
    column->failed = true;
    return;
  }
  uint32_t added = (uint32_t)view->patches.count++;
  view->patches.items[added] = (sl_patch){.extent.any = rows, .strip = column->strip};
  sl_extent_set(&view->patches.items[added].extent, lane, rows);
  if (plane->last_patch) view->patches.items[plane->last_patch].next = added;
  else plane->first_patch = added;
  if (!in_strip) plane->first_of_strip = added;
  plane->last_patch = added;
}

void sl_show_plane(sl_column *column, uint32_t plane, sl_rows rows) {
  sl_view *view = column->view;
  if (rows.first >= rows.end) return;
  for (size_t i = 0; i < view->gaps.count; i++) {
    sl_rows shown = sl_rows_shared(view->gaps.items[i], rows);
    if (shown.first < shown.end) add_to_plane(column, &view->planes.items[plane], shown);
  }
  sl_close_gaps(view, rows);
}
