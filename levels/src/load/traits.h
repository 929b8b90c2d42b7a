// What the name, class and custom properties of a layer, tile or object say about it, in any
// format.
#ifndef SL_LOAD_TRAITS_H
#define SL_LOAD_TRAITS_H

#include "load/properties.h"
#include "load/words.h"

// What reaches an obstacle. Zero is "not given", and the flags are 1 or -1 if given. Textures are
// kept texts.
typedef struct sl_style {
  double base, height;
  const char *texture;
  uint32_t color, layers;
  int8_t has_base, room, one_way, moving;
} sl_style;

// Its flags are 1 for yes, -1 for no, and 0 if nothing says.
typedef struct sl_traits {
  const char *name, *class_name; // Kept texts.
  unsigned named, class_named;   // What each suggests.
  int8_t marked;                 // A property says that it is solid.
  int8_t static_body;            // Its physics body is static.
  int8_t sensor;                 // Its physics body only reports what touches it.
  int8_t light;
  int8_t chosen; // It has a property from the options.
  bool on_chosen_layer;
  size_t layer_index;  // For a layer, once sl_add_layer has listed it.
  const char *mark;    // The name of the property that marks it.
  double angle, range; // A marker's, in degrees and units; NaN if not given.
  sl_style style;
  sl_level_properties properties;
} sl_traits;

// `properties` is an object, or NULL.
sl_traits sl_read_traits(sl_load *load, const char *name, const char *class_name,
                         const sl_node *properties);
// The same for a layer or a group of them.
sl_traits sl_read_layer_traits(sl_load *load, const char *name, const char *class_name,
                               const sl_node *properties);
// Gives it one more class, which the options can choose and the level lists.
void sl_add_class(sl_load *load, sl_traits *traits, const char *class_name);

// Fills in from `parent` whatever `traits` does not say.
void sl_inherit(sl_load *load, sl_traits *traits, const sl_traits *parent);
sl_style sl_style_over(sl_style own, const sl_style *parent);

// Whether the options decide what is solid, and whether they choose this thing on this layer.
bool sl_options_choose(const sl_load *load);
bool sl_is_chosen(const sl_load *load, const sl_traits *layer, const sl_traits *thing);

#endif
