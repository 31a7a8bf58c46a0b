/* Libraries of the system that are loaded on first use, so that a program which does without starts quickly.
 */
#pragma once
#include "base/error.h"

/* Fills `functions`, a struct of nothing but function pointers, from the names, which end in NULL. The
 * library stays loaded. Fails with unsupported, and a hint at the Debian package. */
bool sky_library_load(const char *file, const char *package, const char *const *names, void *functions,
                      sky_error *err);

/* For a list of functions: the members of that struct, and the names. */
#define SKY_LIBRARY_MEMBER(name) __typeof__(name) *name; // NOLINT(bugprone-macro-parentheses)
#define SKY_LIBRARY_NAME(name) #name,
