/* Files that are compiled into the program, by cmake/EmbedFiles.cmake. */
#pragma once
#include "base/str.h"

/* A list of these is sorted by path, and ends with one that has none. */
typedef struct sky_embedded {
    const char *path; /* within the embedded folder */
    sky_str bytes;    /* followed by a NUL */
} sky_embedded;

/* Its name, without folders and endings. */
static inline sky_str sky_embedded_stem(const sky_embedded *file)
{
    const char *slash = strrchr(file->path, '/'), *name = slash ? slash + 1 : file->path;
    return (sky_str){name, strcspn(name, ".")};
}

/* The first with this stem, or NULL. */
static inline const sky_embedded *sky_embedded_find(const sky_embedded *files, sky_str stem)
{
    for (; files->path; files++)
        if (sky_str_equal(sky_embedded_stem(files), stem))
            return files;
    return NULL;
}
