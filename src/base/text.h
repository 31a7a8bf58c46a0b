/* Text as people save it. */
#pragma once
#include "base/buf.h"
#include "base/error.h"

/* Turns a file's bytes into plain UTF-8 in place: drops a byte order mark and converts UTF-16. Line ends
 * stay as they are. Fails with invalid_encoding, and the line in `err`, on anything else. */
bool sky_text_decode(sky_buf *bytes, sky_error *err);

/* True when `text` starts with the marker that git leaves in a file with a merge conflict. */
bool sky_text_starts_with_conflict_marker(sky_str text);
