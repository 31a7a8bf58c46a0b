/* Ctrl-C, for commands that have to tidy up before they end. */
#pragma once
#include <stdbool.h>

/* From now on a first SIGINT or SIGTERM is only noted. A second one ends the program at once. */
void cli_catch_interrupts(void);
bool cli_is_interrupted(void);

/* Ends the program by the signal that was noted, if any, so that a shell's loop ends too. */
void cli_pass_on_interrupt(void);
