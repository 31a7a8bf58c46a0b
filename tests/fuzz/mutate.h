/* Changes that leave JSON well-formed. Changed byte by byte, it would seldom get past the parser. */
#pragma once
#include "inventor.h"

/* Changes up to `capacity` bytes in place, and gives their new number. */
typedef size_t byte_mutator(uint8_t *bytes, size_t size, size_t capacity);

/* Appends `input` with a change to its JSON, or to that on one of its lines. False when it found none. */
bool mutate_json(inventor *v, sky_str input, byte_mutator *mutate_bytes, sky_buf *out);

/* Appends a script with one more call in it. */
void insert_call(inventor *v, sky_str script, sky_buf *out);
