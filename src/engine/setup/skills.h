/* The skills of the MCP server as files, for clients that find them on the disk. */
#pragma once
#include "base/buf.h"
#include "base/embedded.h"
#include "base/error.h"

typedef enum sky_setup_change {
    SKY_SETUP_SAME,
    SKY_SETUP_CREATED,
    SKY_SETUP_UPDATED,
    SKY_SETUP_KEPT, /* as someone has changed it */
} sky_setup_change;

/* Writes a skill to `path`, unless that holds anything but an earlier edition which nobody has touched. */
bool sky_skill_install(const sky_embedded *skill, const char *path, bool is_dry_run, sky_setup_change *change,
                       sky_error *err);
