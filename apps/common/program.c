#include "common/program.h"

#include <stdlib.h>
#include <string.h>

#include "common/project.h"

bool cli_find_beside_program(const char *name, char path[PATH_MAX])
{
    char folder[PATH_MAX];
    if (!realpath("/proc/self/exe", folder))
        return false;
    *strrchr(folder, '/') = '\0';
    return cli_project_holds(folder, name, path);
}
