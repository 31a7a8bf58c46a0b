/* Unix sockets: where they lie, and taking, giving up and reaching one. */
#pragma once
#include <sys/types.h>

#include "base/buf.h"
#include "base/error.h"

/* Replaces `path` with the default socket of the server of a project, given by its resolved folder, or of the
 * editor for NULL. Both lie in ~/.skywalker. */
bool sky_socket_default_path(const char *project_root, sky_buf *path, sky_error *err);

typedef struct sky_socket {
    int descriptor; /* listening, and not blocking */
    char *path;     /* absolute */
    dev_t device;   /* these two tell our file from one that has taken its place */
    ino_t inode;
} sky_socket;

/* Listens at `path`, for this user alone, and makes missing folders just as private. Replaces a socket that
 * nobody listens on; anything else in the way fails with exists. */
bool sky_socket_listen(sky_socket *listening, const char *path, sky_error *err);

/* The same at the default path, whose folder is made private if it was not. */
bool sky_socket_listen_by_default(sky_socket *listening, const char *project_root, sky_error *err);

/* Removes the file too. */
void sky_socket_close(sky_socket *listening);

/* A descriptor that does not block, or -1. Fails with not_found when nobody listens there. */
int sky_socket_connect(const char *path, sky_error *err);
