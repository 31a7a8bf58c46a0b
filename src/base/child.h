/* Running another program to its end. */
#pragma once
#include "base/buf.h"

/* `words` end in NULL. Appends what it prints to `output`, up to some megabytes, and sets `status` as waitpid
 * does. Gives 0, or the errno that kept it from starting. */
int sky_child_run(const char *const *words, sky_buf *output, int *status);
