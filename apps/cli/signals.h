/* How a command that serves until it is told to stop comes to its end. */
#pragma once
#include "common/command.h"

/* From now on SIGINT and SIGTERM only make this descriptor readable, so they cannot strike inside a
 * call. -1 on failure, which has been reported. */
int cli_catch_endings(void);

bool cli_is_readable(int descriptor);

/* A signal may be the machine shutting down, and nobody's choice. Exiting without destroying the engine keeps
 * the journal, so that unsaved edits can be recovered. */
_Noreturn void cli_leave_with_journal(SkyEngine *engine);
