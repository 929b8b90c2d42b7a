// Gives the public headers' inline functions a symbol in the library, for bindings from other
// languages.
#include "sightline.h"

const char *sl_version(void) { return SL_VERSION; }

// NOLINTBEGIN(readability-redundant-declaration): `extern` is what makes C emit the function.
extern sl_ray sl_ray_along(sl_vec2 origin, sl_vec2 direction);
extern const sl_vec2 *sl_shape_points(const sl_shape *shape);
extern sl_eye sl_eye_at(sl_vec2 position);
extern sl_trip sl_trip_between(sl_vec2 from, sl_vec2 to);
extern sl_paint sl_paint_default(void);
extern sl_light sl_light_at(sl_vec2 position, double range);
extern sl_color sl_rgb(uint32_t hex);
extern sl_surface sl_surface_default(void);
extern sl_look sl_look_default(void);
extern sl_material sl_material_default(void);
extern sl_sprite sl_sprite_default(void);
extern sl_frame sl_frame_default(uint32_t width, uint32_t height);
// NOLINTEND(readability-redundant-declaration)
