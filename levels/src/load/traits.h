// What the name, class and custom properties of a layer, tile or object say about it, in any
// format.
#ifndef SL_LOAD_TRAITS_H
#define SL_LOAD_TRAITS_H

#include "load/json.h"
#include "load/words.h"

// What reaches an obstacle. Zero is "not given", and the flags are 1 or -1 if given. There is no
// padding, and textures are kept texts, so equal styles have equal bytes.
typedef struct sl_style {
  double base, height;
  const char *texture;
  uint32_t color, layers;
  int16_t has_base, room, one_way, moving;
} sl_style;

enum { SL_MOST_ANCESTORS = 4 };

typedef struct sl_traits {
  const char *name, *class_name; // Kept texts.
  unsigned named, class_named;   // What each suggests.
  int marked;                    // 1 or -1 if a property says that it is solid, or is not.
  const char *sprite;            // A marker's picture, resolved against the file that names it.
  const char *mark;              // The name of that property.
  int static_body;               // 1 or -1 if it has a physics body, which is static or is not.
  int chosen;                    // 1 or -1 if it has a property from the options, or denies one.
  bool on_chosen_layer;
  sl_style style;
  json_t *properties[SL_MOST_ANCESTORS]; // Its own, then those that it inherits.
} sl_traits;

// `properties` is an object, or NULL.
sl_traits sl_read_traits(sl_load *load, const char *name, const char *class_name,
                         json_t *properties);
// The same for a layer or a group of them.
sl_traits sl_read_layer_traits(sl_load *load, const char *name, const char *class_name,
                               json_t *properties);
// Gives it one more class, which the options can choose and the level lists.
void sl_add_class(sl_load *load, sl_traits *traits, const char *class_name);

// Fills in from `parent` whatever `traits` does not say.
void sl_inherit(sl_traits *traits, const sl_traits *parent);
sl_style sl_style_over(sl_style own, const sl_style *parent);

// Whether the options decide what is solid, and whether they choose this thing on this layer.
bool sl_options_choose(const sl_load *load);
bool sl_is_chosen(const sl_load *load, const sl_traits *layer, const sl_traits *thing);

#endif
