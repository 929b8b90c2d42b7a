// The host's parsers: jansson for JSON, and expat for XML.
#include "load/tree.h"
#include "tiled/xml.h"

#include <expat.h>
#include <jansson.h>
#include <stdio.h>

// ---- JSON ----

// NOLINTNEXTLINE(misc-no-recursion): no deeper than SL_LEVEL_MAX_NESTING.
static bool push_json(sl_tree_builder *builder, json_t *json) {
  const char *key = NULL;
  json_t *member = NULL;
  switch (json_typeof(json)) {
  case JSON_OBJECT:
    json_object_foreach(json, key, member) {
      if (!push_json(builder, member) || !sl_name_last(builder, key, strlen(key))) return false;
    }
    return sl_push_parent(builder, SL_MEMBERS, json_object_size(json));
  case JSON_ARRAY:
    for (size_t i = 0; i < json_array_size(json); i++) {
      if (!push_json(builder, json_array_get(json, i))) return false;
    }
    return sl_push_parent(builder, SL_ITEMS, json_array_size(json));
  case JSON_STRING:
    return sl_push_string(builder, json_string_value(json), json_string_length(json));
  case JSON_INTEGER:
  case JSON_REAL: return sl_push_node(builder, sl_number_node("", json_number_value(json)));
  case JSON_TRUE:
  case JSON_FALSE: return sl_push_node(builder, sl_truth_node("", json_is_true(json)));
  case JSON_NULL: break;
  }
  return sl_push_node(builder, (sl_node){.type = SL_NULL, .key = ""});
}

typedef struct json_feed {
  const sl_load *load;
  const char *text;
  size_t size, fed;
} json_feed;

static size_t feed_parser(void *buffer, size_t room, void *context) {
  json_feed *feed = context;
  size_t size = SL_LESSER(room, feed->size - feed->fed);
  memcpy(buffer, feed->text + feed->fed, size);
  if ((feed->fed + size) >> 20 != feed->fed >> 20)
    sl_report_progress(feed->load, "parsing", feed->fed, feed->size);
  feed->fed += size;
  return size;
}

bool sl_host_parse_json(sl_tree_builder *builder, const char *text, size_t size,
                        sl_syntax_error *error) {
  json_error_t found;
  json_feed feed = {builder->load, text, size, 0};
  json_t *json = json_load_callback(feed_parser, &feed, JSON_DECODE_INT_AS_REAL, &found);
  if (!json) {
    error->offset = (size_t)SL_GREATER(found.position - 1, 0);
    snprintf(error->cause, sizeof error->cause, "%s", found.text);
    return false;
  }
  bool pushed = push_json(builder, json);
  json_decref(json);
  return pushed;
}

// ---- XML ----

typedef struct xml_parse {
  XML_Parser parser;
  sl_xml_reader *reader;
  bool stopped; // Expat may call again after it has been told to stop.
} xml_parse;

static void go_on_if(xml_parse *parse, bool going) {
  parse->stopped = !going;
  if (!going) XML_StopParser(parse->parser, XML_FALSE);
}

static void start_element(void *context, const char *name, const char **attributes) {
  xml_parse *parse = context;
  if (!parse->stopped) go_on_if(parse, sl_xml_open(parse->reader, name));
  for (; *attributes && !parse->stopped; attributes += 2)
    go_on_if(parse, sl_xml_attribute(parse->reader, attributes[0], attributes[1]));
}

static void add_text(void *context, const char *text, int length) {
  xml_parse *parse = context;
  if (!parse->stopped) go_on_if(parse, sl_xml_text(parse->reader, text, (size_t)length));
}

static void end_element(void *context, const char *name) {
  (void)name;
  xml_parse *parse = context;
  if (!parse->stopped) go_on_if(parse, sl_xml_close(parse->reader));
}

static void start_doctype(void *context, const char *name, const char *system_id,
                          const char *public_id, int has_declarations) {
  (void)name, (void)system_id, (void)public_id;
  xml_parse *parse = context;
  if (has_declarations) go_on_if(parse, sl_xml_declarations(parse->reader));
}

bool sl_host_parse_xml(sl_xml_reader *reader, const char *text, size_t size,
                       sl_syntax_error *error) {
  xml_parse parse = {XML_ParserCreate("UTF-8"), reader, false};
  if (!parse.parser) {
    snprintf(error->cause, sizeof error->cause, "out of memory");
    return false;
  }
  XML_SetUserData(parse.parser, &parse);
  XML_SetElementHandler(parse.parser, start_element, end_element);
  XML_SetCharacterDataHandler(parse.parser, add_text);
  XML_SetStartDoctypeDeclHandler(parse.parser, start_doctype);
  bool parsed = XML_Parse(parse.parser, text, (int)size, XML_TRUE) == XML_STATUS_OK;
  if (!parsed) {
    error->offset = (size_t)SL_GREATER(XML_GetCurrentByteIndex(parse.parser), 0);
    snprintf(error->cause, sizeof error->cause, "%s",
             XML_ErrorString(XML_GetErrorCode(parse.parser)));
  }
  XML_ParserFree(parse.parser);
  return parsed;
}
