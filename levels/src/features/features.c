// What a feature's properties make of it: an obstacle, a circle, a marker, or just an object.
#include "features/features.h"

bool sl_end_part(sl_features *features, sl_shape_kind kind) {
  sl_shape part;
  return sl_take_rings(features->load, &features->rings, kind, &part) &&
         (part.count == 0 || SL_PUSH(features->load, features->parts, part));
}

const sl_traits *sl_find_feature_layer(sl_features *features, const char *name) {
  sl_load *load = features->load;
  uint64_t key = sl_address_key(sl_keep_text(load, name));
  sl_traits *layer = sl_table_get(load, &features->layers, key);
  if (layer) return layer;
  layer = sl_scratch(load, 1, sizeof *layer);
  if (!layer) return NULL;
  *layer = sl_read_layer_traits(load, name, "", NULL);
  sl_add_layer(load, layer, "features");
  return sl_table_put(load, &features->layers, key, layer) ? layer : NULL;
}

static bool is_solid(const sl_features *features, const sl_feature *feature) {
  const sl_traits *traits = &feature->traits;
  bool is_named = *traits->name && !sl_member(feature->properties, "radius");
  if (features->is_point && (traits->marked ? traits->marked < 0 : traits->light > 0 || is_named))
    return false;
  if (sl_options_choose(features->load))
    return sl_is_chosen(features->load, feature->layer, traits);
  return traits->marked >= 0;
}

bool sl_read_feature(sl_features *features, sl_feature *feature) {
  sl_load *load = features->load;
  const sl_node *given = feature->properties;
  const sl_node *properties = feature->properties = sl_apply_overrides(load, given, feature->notes);
  feature->layer =
      sl_find_feature_layer(features, sl_as_text(load, sl_member(properties, "layer")));
  if (!feature->layer) return false;
  sl_traits *traits = &feature->traits;
  *traits = sl_read_traits(load, sl_as_text(load, sl_member(properties, "name")), "", properties);
  if (feature->notes) traits->properties = sl_own_properties(load, given, feature->notes);
  int overruled = sl_as_truth(sl_member(sl_member(feature->notes, "overrides"), "solid"));
  if (overruled) traits->marked = (int8_t)overruled;
  feature->label = sl_label_of(feature->layer, traits);
  // A class here is data like any other: it makes no light, and does not stand for a name.
  sl_add_class(load, traits, sl_text_member(properties, "class"));
  traits->class_named = 0;
  feature->label.class_name = traits->class_name;
  int64_t last_layer = (int64_t)load->layers.count - 1; // Several may share a name.
  feature->label.layer_index = (size_t)sl_whole_member(
      load, feature->notes, "layer", (int64_t)feature->label.layer_index, 0, last_layer);
  feature->solid = is_solid(features, feature);
  return sl_sound(load);
}

// A point with a radius is a circle. Only an obstacle's radius has to make sense.
static bool apply_radius(sl_load *load, const sl_feature *feature, sl_shape *part) {
  if (part->kind != SL_POINT || part->count == 0) return true;
  double radius = NAN;
  if (feature->solid) radius = sl_number_member(load, feature->properties, "radius", NAN);
  else sl_as_number(sl_member(feature->properties, "radius"), &radius);
  if (feature->solid ? !isnan(radius) : radius >= 0 && radius <= SL_MAX_COORDINATE)
    *part = sl_circle(sl_shape_points(part)[0], radius);
  return sl_sound(load) && sl_keep_shape(load, part);
}

// An obstacle that is no object: some cells, or one of the colliders of the object before it.
static bool add_bare_obstacle(sl_load *load, sl_feature *feature, const sl_shape *part) {
  if (!feature->solid) return true;
  if (sl_member_is(feature->notes, "role", "collider") && load->objects.count > 0) {
    feature->label.object = load->objects.count - 1;
    load->objects.items[feature->label.object].solid = true;
  }
  return sl_add_kept_shape(load, &feature->label, part);
}

static bool add_part(sl_load *load, sl_feature *feature, const sl_shape *part, size_t number) {
  sl_level_object object = sl_object_of(&feature->traits, part);
  object.id = sl_as_text(load, feature->id);
  object.id_is_number = sl_node_is(feature->id, SL_NUMBER);
  object.part = (uint32_t)number;
  object.foreign_members = feature->foreign_members;
  object.solid = feature->solid && part->count > 0;
  if (feature->notes) sl_apply_object_notes(load, feature->notes, &object);
  if (!sl_add_object(load, &feature->label, &object)) return false;
  if (object.solid) return sl_add_kept_shape(load, &feature->label, part);
  int noted = sl_as_truth(sl_member(feature->notes, "marker"));
  bool is_marker = noted ? noted > 0 : part->count == 1;
  return !is_marker || sl_add_marker(load, &feature->label, &feature->traits);
}

bool sl_add_parts(sl_features *features, sl_feature *feature) {
  sl_load *load = features->load;
  bool is_bare = sl_member(feature->notes, "role");
  size_t count = features->parts.count;
  features->parts.count = 0;
  if (!is_bare) sl_count_items(load, feature->label.layer_index, 1, feature->solid && count > 0);
  int64_t tile = sl_whole_member(load, feature->notes, "tile", 0, 0, UINT32_MAX);
  sl_label_tile(load, &feature->label, (uint32_t)tile);
  if (count == 0 && !is_bare) return add_part(load, feature, &(sl_shape){0}, 0);
  for (size_t i = 0; i < count; i++) {
    sl_shape *part = &features->parts.items[i];
    if (!apply_radius(load, feature, part)) return false;
    if (!(is_bare ? add_bare_obstacle(load, feature, part) : add_part(load, feature, part, i)))
      return false;
  }
  return sl_sound(load);
}
