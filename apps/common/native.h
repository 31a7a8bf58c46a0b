/* --native, for the commands that play a scene. */
#pragma once
#include "common/command.h"

extern const cli_flag cli_native_flag;

/* Does what the flag says, to the scene that is open. What cannot be compiled is interpreted, with a warning.
 */
void cli_choose_native(SkyEngine *engine, const cli_options *options);
