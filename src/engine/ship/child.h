/* Running another program to its end. */
#pragma once
#include "base/buf.h"
#include "base/error.h"

/* `words` end in NULL. Appends all that it prints to `output`, and gives its status as waitpid does. */
bool sky_child_run(const char *const *words, sky_buf *output, int *status, sky_error *err);
