// A layer of entities. Each is an object: a box if it is solid, and else a marker at its middle.
#include "ldtk/ldtk.h"

// An entity's tags are classes too, and its property "tags" unless it has a field of that name.
static sl_traits entity_traits(const ldtk_reader *reader, const sl_node *entity) {
  sl_load *load = reader->load;
  sl_node fields = sl_ldtk_fields(reader, entity);
  sl_traits traits = sl_read_traits(load, sl_text_member(&fields, "name"),
                                    sl_text_member(entity, "__identifier"), &fields);
  const sl_node *tags = sl_member(entity, "__tags");
  if (sl_item_count(tags) == 0) return traits;
  for (size_t i = 0; i < tags->count; i++)
    sl_add_class(load, &traits, sl_as_text(load, sl_item(tags, i)));
  sl_node listed = *tags;
  listed.key = "tags";
  sl_node more = sl_object_node(&listed, 1);
  traits.properties = sl_merge_properties(load, traits.properties, sl_keep_properties(load, &more));
  return traits;
}

static sl_box entity_box(ldtk_reader *reader, const ldtk_layer *layer, const sl_node *entity) {
  sl_load *load = reader->load;
  // Old versions keep the size and pivot only in the definition.
  const sl_node *definition = sl_ldtk_look_up(load, &reader->entity_definitions, entity, "defUid");
  sl_vec2 size =
      sl_vector_members(load, sl_member(entity, "width") ? entity : definition, "width", "height");
  sl_vec2 pivot =
      sl_pair_member(entity, "__pivot", sl_vector_members(load, definition, "pivotX", "pivotY"));
  sl_vec2 at = sl_pair_member(entity, "px", sl_vector_members(load, entity, "x", "y"));
  sl_vec2 min = {layer->cells.origin.x + at.x - pivot.x * size.x,
                 layer->cells.origin.y + at.y - pivot.y * size.y};
  return (sl_box){min, sl_add(min, size)};
}

static bool is_marked(const sl_traits *layer, const sl_traits *entity) {
  if (entity->marked) return entity->marked > 0;
  if (entity->sensor > 0 || entity->class_named & SL_NAMED_SENSOR) return false;
  return (entity->class_named | layer->named) & (SL_NAMED_SOLID | SL_NAMED_WALL);
}

static bool add_entity(ldtk_reader *reader, const ldtk_layer *layer, const sl_node *entity) {
  sl_load *load = reader->load;
  sl_traits traits = entity_traits(reader, entity);
  sl_box box = entity_box(reader, layer, entity);
  bool is_point = sl_same(box.min, box.max);
  sl_shape shape = is_point ? sl_point(box.min) : sl_rectangle(box);
  if (!sl_keep_shape(load, &shape)) return false;
  sl_level_object object = sl_object_of(&traits, &shape);
  object.id = sl_keep_text(load, sl_text_member(entity, "iid"));
  object.solid =
      !is_point && sl_ldtk_is_solid(load, layer, &traits, is_marked(&layer->traits, &traits));
  sl_count_items(load, layer->cells.index, 1, object.solid);
  reader->has_solid_entity |= object.solid;
  sl_label label = sl_label_of(&layer->traits, &traits);
  return sl_add_thing(load, &label, &traits, &object);
}

bool sl_ldtk_add_entities(ldtk_reader *reader, ldtk_layer *layer) {
  const sl_node *entities = sl_array_member(reader->load, layer->json, "entityInstances");
  for (size_t i = 0; i < sl_item_count(entities); i++) {
    if (!add_entity(reader, layer, sl_item(entities, i))) return false;
  }
  return sl_keep_cells(reader->load, &layer->cells);
}
