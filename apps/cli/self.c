#include "self.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define NAME "skywalker"

/* A relative folder on the PATH would lead elsewhere for a program that starts in another place. */
static bool path_leads_to(const char *program)
{
    for (const char *rest = getenv("PATH"); rest && *rest;) {
        char candidate[PATH_MAX], resolved[PATH_MAX];
        const size_t size = strcspn(rest, ":");
        if (rest[0] == '/' && snprintf(candidate, PATH_MAX, "%.*s/" NAME, (int)size, rest) < PATH_MAX &&
            access(candidate, X_OK) == 0)
            return realpath(candidate, resolved) && strcmp(resolved, program) == 0;
        rest += size + (rest[size] == ':');
    }
    return false;
}

const char *cli_own_command(char path[PATH_MAX])
{
    return realpath("/proc/self/exe", path) && !path_leads_to(path) ? path : NAME;
}

const char *cli_shell_word(const char *word, char quoted[CLI_QUOTED_SIZE])
{
    bool is_plain = true;
    for (const char *c = word; *c; c++)
        is_plain &= isalnum((unsigned char)*c) || strchr("/._-+", *c);
    if (is_plain || strlen(word) >= PATH_MAX)
        return word;
    char *next = stpcpy(quoted, "'");
    for (const char *c = word; *c; c++)
        next = stpcpy(next, *c == '\'' ? "'\\''" : (char[]){*c, '\0'});
    stpcpy(next, "'");
    return quoted;
}
