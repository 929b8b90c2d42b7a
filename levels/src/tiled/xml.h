// What the host's XML parser calls. Each returns whether to go on, and copies its texts.
#ifndef SL_TILED_XML_H
#define SL_TILED_XML_H

#include "host.h"

typedef struct sl_xml_reader sl_xml_reader;

// An element's attributes follow its opening.
bool sl_xml_open(sl_xml_reader *reader, const char *name);
bool sl_xml_attribute(sl_xml_reader *reader, const char *name, const char *value);
bool sl_xml_text(sl_xml_reader *reader, const char *text, size_t size);
bool sl_xml_close(sl_xml_reader *reader);
// The DOCTYPE has declarations of its own.
bool sl_xml_declarations(sl_xml_reader *reader);

#endif
