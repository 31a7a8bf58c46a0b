/* How another program can start this one. */
#pragma once
#include <limits.h>

/* "skywalker" when the PATH leads here, and otherwise this program's own path, in `path`. */
const char *cli_own_command(char path[PATH_MAX]);

/* `word` as a shell must be given it: in `quoted` if it needs quotes. */
enum { CLI_QUOTED_SIZE = 4 * PATH_MAX };
const char *cli_shell_word(const char *word, char quoted[CLI_QUOTED_SIZE]);
