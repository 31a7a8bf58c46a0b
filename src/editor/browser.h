/* Starting the user's browser. */
#pragma once
#include "base/error.h"

/* Runs $BROWSER or xdg-open, apart from this process and its terminal, and does not wait for it. */
bool sky_open_in_browser(const char *address, sky_error *err);
