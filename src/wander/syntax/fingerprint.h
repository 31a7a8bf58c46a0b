/* A hash of what a source says. Its layout, its comments and its choice among spellings do not count. */
#pragma once
#include "wander/syntax/ast.h"

/* Of a file as the parser left it, before the checker has changed it. */
uint64_t sky_tree_fingerprint(const sky_declaration *file);

/* Parses the source to find it. One that cannot be parsed goes by its bytes. */
uint64_t sky_source_fingerprint(sky_str source);
