/* The .anim format, which docs/models.md describes: "SKYANIM1", a JSON header, then floats. */
#pragma once
#include "base/arena.h"
#include "base/buf.h"
#include "media/rig/library.h"

#define SKY_ANIM_MAGIC "SKYANIM1"
#define SKY_ANIM_ENDING ".anim"
enum { SKY_ANIM_LAYOUT = 1, SKY_ANIM_MAX_FLOATS = 1 << 26 };

extern const char *const sky_joint_channel_names[], *const sky_key_curve_names[]; /* each ends in NULL */

typedef struct sky_anim_file {
    sky_clip_library library;
    const char *source; /* the name of the model's file, without its folder; may be "" */
} sky_anim_file;

/* Without memory, `out` has failed. */
void sky_anim_write(sky_buf *out, const sky_anim_file *file);

/* Checks all that the types promise, and leaves the serial 0. Fails with invalid_asset, or unsupported for a
 * layout that is not ours. The message does not name the file. */
bool sky_anim_read(sky_anim_file *file, sky_arena *arena, sky_str bytes, sky_error *err);

/* As sky_shelf_get. */
const sky_anim_file *sky_anim_file_get(const sky_project *project, sky_str reference, sky_error *err);

static inline size_t sky_track_floats(const sky_joint_track *track)
{
    return track->key_count * (1 + sky_key_width(track));
}
