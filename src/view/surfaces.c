// From a surface as the caller gives it to a skin that can be drawn.
#include "view/state.h"

sl_status sl_surface_check(sl_view *view, sl_surface surface) {
  sl_status status = sl_first_fault(sl_option_check(surface.size), sl_point_check(surface.offset));
  if (status != SL_OK || surface.texture == SL_TEXTURE_DEFAULT) return status;
  sl_atlas_entry entry;
  return sl_atlas_find(&view->atlas, &view->allocator, surface.texture, &entry);
}

sl_surface sl_literal_surface(sl_surface surface, bool literal) {
  surface.size = sl_literal_size(surface.size, literal);
  if (literal) return surface;
  if (surface.color.a == 0) surface.color = sl_surface_default().color;
  else if (surface.texture == SL_TEXTURE_DEFAULT) surface.texture = SL_TEXTURE_PLAIN;
  return surface;
}

static uint8_t product_of_bytes(uint8_t a, uint8_t b) { return (uint8_t)((a * b + 127) / 255); }

sl_surface sl_surface_over(sl_surface surface, sl_surface under) {
  if (surface.size == SL_AUTO) surface.size = under.size;
  if (surface.texture != SL_TEXTURE_DEFAULT) return surface;
  sl_color a = surface.color;
  sl_color b = under.color;
  sl_color color = {product_of_bytes(a.r, b.r), product_of_bytes(a.g, b.g),
                    product_of_bytes(a.b, b.b), product_of_bytes(a.a, b.a)};
  return (sl_surface){under.texture, color, surface.size, sl_add(surface.offset, under.offset)};
}

sl_status sl_skin_of(sl_view *view, sl_surface surface, sl_texture usual, sl_skin *skin) {
  sl_atlas_entry entry;
  sl_status status = sl_atlas_find(&view->atlas, &view->allocator, surface.texture, &entry);
  if (status == SL_ERROR_ARGUMENT)
    status = sl_atlas_find(&view->atlas, &view->allocator, usual, &entry);
  if (status != SL_OK) return status;
  double size = sl_option_or(surface.size, true, view->look.wall_height);
  sl_vec2 offset = surface.offset;
  *skin = (sl_skin){.texels = entry.full,
                    .size = {size * entry.aspect, size},
                    .offset = {offset.x - floor(offset.x), offset.y - floor(offset.y)},
                    .tint = sl_rgbf_of(surface.color),
                    .opacity = surface.color.a,
                    .see_through = entry.see_through || surface.color.a < 255};
  return SL_OK;
}
