/* Whether to dress output for a terminal: with color, and with the source line under a diagnostic. */
#pragma once
#include <stdio.h>

#include "common/command.h"

extern const cli_flag cli_color_flag;

/* The SKY_SHOW_ flags for text that goes to `stream`, from --color, NO_COLOR, TERM and what the stream is. */
unsigned cli_show_flags(const cli_options *options, FILE *stream);
