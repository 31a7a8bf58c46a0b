#include <stdio.h>

#include "base/hash.h"
#include "base/index.h"
#include "base/json.h"
#include "media/rig/anim_file.h"
#include "scene/field.h"

static_assert(sizeof(sky_bone_pose) == 10 * sizeof(float) && sizeof(sky_affine) == 12 * sizeof(float),
              "these are read in place");

typedef struct reader {
    sky_arena *arena;
    const float *floats; /* those that are left */
    size_t float_count;
    sky_index names; /* by their hashes: of the bones, and then of the clips */
    sky_error *err;
} reader;

#define DAMAGED(r, ...) sky_fail((r)->err, SKY_ERR_INVALID_ASSET, __VA_ARGS__)

static const void *take_floats(reader *r, size_t count)
{
    if (count > r->float_count) {
        sky_error_set(r->err, SKY_ERR_INVALID_ASSET, "its header asks for more floats than there are");
        return NULL;
    }
    r->float_count -= count;
    r->floats += count;
    return r->floats - count;
}

static bool read_whole(reader *r, const sky_json *object, const char *key, int least, int most, int *value)
{
    const sky_json *json = sky_json_get(object, key);
    if (!sky_json_is(json, SKY_JSON_NUMBER) || json->number < least || json->number > most ||
        json->number != (int)json->number)
        return DAMAGED(r, "%s must be a whole number from %d to %d", key, least, most);
    *value = (int)json->number;
    return true;
}

static bool read_name(reader *r, const sky_json *object, const char **name)
{
    const sky_str text = sky_json_str(sky_json_get(object, "name"));
    *name = sky_arena_text(r->arena, text);
    const uint64_t key = sky_hash_text(sky_str_of(*name)) | 1;
    if (r->arena->failed)
        return sky_fail_memory(r->err);
    if (sky_str_of(*name).size == 0)
        return DAMAGED(r, "it has no name");
    if (sky_index_get(&r->names, key))
        return DAMAGED(r, "the name \"%s\" is taken", *name);
    return sky_index_put(&r->names, key, r) || sky_fail_memory(r->err);
}

static const sky_json *read_list(reader *r, const sky_json *object, const char *key)
{
    const sky_json *list = sky_json_get(object, key);
    if (sky_json_is(list, SKY_JSON_ARRAY))
        return list;
    sky_error_set(r->err, SKY_ERR_INVALID_ASSET, "%s must be an array", key);
    return NULL;
}

static bool check_rotation(reader *r, sky_quat q)
{
    return fabsf(sky_quat_dot(q, q) - 1) < 1e-3f || DAMAGED(r, "a rotation does not have the length 1");
}

static bool fail_within(reader *r, const char *list, size_t index)
{
    if (r->err->code != SKY_ERR_OUT_OF_MEMORY)
        sky_error_prefix(r->err, "%s[%zu]: ", list, index);
    return false;
}

/* The skeleton */

static bool read_skeleton(reader *r, const sky_json *header, sky_skeleton *skeleton)
{
    const sky_json *list = read_list(r, header, "bones");
    if (!list)
        return false;
    if (list->size < 1 || list->size > SKY_MAX_BONES)
        return DAMAGED(r, "it has %u bones, and must have 1 to %d", (unsigned)list->size, SKY_MAX_BONES);
    sky_bone *bones = sky_arena_array(r->arena, sky_bone, list->size);
    if (!bones)
        return sky_fail_memory(r->err);
    const sky_affine *origin = take_floats(r, sizeof *origin / sizeof(float));
    const sky_bone_pose *rest = take_floats(r, list->size * (sizeof *rest / sizeof(float)));
    if (!origin || !rest)
        return false;

    *skeleton = (sky_skeleton){bones, rest, 0, *origin};
    SKY_JSON_EACH(json, list) {
        const int i = skeleton->count++;
        if (!read_name(r, json, &bones[i].name) ||
            !read_whole(r, json, "parent", SKY_NO_BONE, i - 1, &bones[i].parent) ||
            !check_rotation(r, rest[i].rotation))
            return fail_within(r, "bones", (size_t)i);
    }
    sky_index_clear(&r->names);
    return true;
}

/* Clips */

static bool check_keys(reader *r, const sky_joint_track *track)
{
    const size_t width = sky_key_width(track), past_tangent = track->curve == SKY_KEYS_CUBIC ? 4 : 0;
    for (size_t i = 0; i < track->key_count; i++) {
        if (i > 0 && track->times[i] < track->times[i - 1])
            return DAMAGED(r, "key %zu comes before the one ahead of it", i);
        if (track->channel != SKY_JOINT_ROTATION)
            continue;
        const float *q = track->values + i * width + past_tangent;
        if (!check_rotation(r, (sky_quat){{q[0], q[1], q[2]}, q[3]}))
            return false;
    }
    return true;
}

static bool read_track(reader *r, const sky_json *json, int bone_count, sky_joint_track *track)
{
    const size_t channel =
        sky_name_index(sky_joint_channel_names, sky_json_str(sky_json_get(json, "channel")));
    const size_t curve = sky_name_index(sky_key_curve_names, sky_json_str(sky_json_get(json, "curve")));
    int bone, keys;
    if (channel == SKY_NOT_FOUND)
        return DAMAGED(r, "channel must be position, rotation or scale");
    if (curve == SKY_NOT_FOUND)
        return DAMAGED(r, "curve must be step, linear or cubic");
    if (!read_whole(r, json, "bone", 0, bone_count - 1, &bone) ||
        !read_whole(r, json, "keys", 1, SKY_ANIM_MAX_FLOATS, &keys))
        return false;
    *track = (sky_joint_track){bone, (sky_joint_channel)channel, (sky_key_curve)curve, (uint32_t)keys};
    track->times = take_floats(r, sky_track_floats(track));
    if (!track->times)
        return false;
    track->values = track->times + keys;
    return check_keys(r, track);
}

static bool read_clip(reader *r, const sky_json *json, int bone_count, sky_bone_clip *clip)
{
    const sky_json *list = read_list(r, json, "tracks"), *duration = sky_json_get(json, "duration");
    if (!list || !read_name(r, json, &clip->name))
        return false;
    if (!sky_json_is(duration, SKY_JSON_NUMBER) || duration->number < 0 ||
        duration->number > SKY_LONGEST_CLIP)
        return DAMAGED(r, "duration must be from 0 to %d seconds", SKY_LONGEST_CLIP);
    sky_joint_track *tracks = sky_arena_array(r->arena, sky_joint_track, list->size + 1);
    if (!tracks)
        return sky_fail_memory(r->err);
    clip->duration = (float)duration->number;
    clip->tracks = tracks;
    SKY_JSON_EACH(item, list) {
        if (!read_track(r, item, bone_count, &tracks[clip->track_count]))
            return fail_within(r, "tracks", clip->track_count);
        clip->track_count++;
    }
    return true;
}

static bool read_clips(reader *r, const sky_json *header, sky_clip_library *library)
{
    const sky_json *list = read_list(r, header, "clips");
    if (!list)
        return false;
    sky_bone_clip *clips = sky_arena_array(r->arena, sky_bone_clip, list->size + 1);
    if (!clips)
        return sky_fail_memory(r->err);
    library->clips = clips;
    SKY_JSON_EACH(json, list) {
        if (!read_clip(r, json, library->skeleton.count, &clips[library->clip_count]))
            return fail_within(r, "clips", library->clip_count);
        library->clip_count++;
    }
    return r->float_count == 0 || DAMAGED(r, "it has more floats than its header asks for");
}

/* The whole */

static bool fail_as_foreign(reader *r)
{
    return sky_fail(r->err, SKY_ERR_UNSUPPORTED,
                    "its layout is that of another program, or of a later version");
}

/* Its header starts at once, or after a length of 64 bits. */
static bool has_foreign_framing(sky_str bytes)
{
    return bytes.size > 16 && sky_str_starts_with(bytes, sky_str_of(SKY_ANIM_MAGIC)) &&
           bytes.data[12] != '{' && (bytes.data[8] == '{' || bytes.data[16] == '{');
}

/* Leaves just the floats in `bytes`. */
static const sky_json *read_header(reader *r, sky_arena *scratch, sky_str *bytes)
{
    uint32_t size;
    const size_t magic = strlen(SKY_ANIM_MAGIC), start = magic + sizeof size;
    const char *fault = "it is cut short";
    if (has_foreign_framing(*bytes)) {
        fail_as_foreign(r);
        return NULL;
    }
    if (sky_str_starts_with(*bytes, sky_str_of("version https://git-lfs")))
        fault = "it is a Git LFS pointer, which git lfs pull replaces";
    else if (!sky_str_starts_with(*bytes, sky_str_of(SKY_ANIM_MAGIC)))
        fault = bytes->size > 0 ? "it does not start with " SKY_ANIM_MAGIC : "it is empty";
    else if (bytes->size >= start &&
             (memcpy(&size, bytes->data + magic, sizeof size), size <= bytes->size - start))
        fault = NULL;
    if (fault) {
        sky_error_set(r->err, SKY_ERR_INVALID_ASSET, "%s", fault);
        return NULL;
    }
    const sky_json *header = sky_json_parse(scratch, sky_str_slice(*bytes, start, start + size), r->err);
    if (!header && r->err->code != SKY_ERR_OUT_OF_MEMORY) {
        const sky_error cause = *r->err;
        sky_error_set(r->err, SKY_ERR_INVALID_ASSET, "its header is not JSON: %s", cause.message);
    }
    *bytes = sky_str_slice(*bytes, start + size, bytes->size);
    return header;
}

static bool read_floats(reader *r, const sky_json *header, sky_str bytes)
{
    const sky_json *layout = sky_json_get(header, "layout");
    if (!sky_json_is(layout, SKY_JSON_NUMBER) || layout->number != SKY_ANIM_LAYOUT)
        return fail_as_foreign(r);
    char checksum[17];
    snprintf(checksum, sizeof checksum, "%016llx", (unsigned long long)sky_hash_text(bytes));
    const sky_json *expected = sky_json_get(header, "checksum");
    if (bytes.size == 0 || bytes.size % sizeof(float) != 0 ||
        (expected && !sky_str_is(sky_json_str(expected), checksum)))
        return DAMAGED(r, "its floats are damaged or cut short");

    r->floats = sky_arena_copy(r->arena, bytes.data, bytes.size);
    if (!r->floats)
        return sky_fail_memory(r->err);
    r->float_count = bytes.size / sizeof(float);
    for (size_t i = 0; i < r->float_count; i++)
        if (!isfinite(r->floats[i]))
            return DAMAGED(r, "float %zu is not finite", i);
    return true;
}

bool sky_anim_read(sky_anim_file *file, sky_arena *arena, sky_str bytes, sky_error *err)
{
    sky_arena scratch = {0};
    reader r = {arena, .err = err};
    const sky_json *header = read_header(&r, &scratch, &bytes);
    *file = (sky_anim_file){.source = sky_arena_text(arena, sky_json_str(sky_json_get(header, "source")))};
    const bool ok = header && read_floats(&r, header, bytes) &&
                    read_skeleton(&r, header, &file->library.skeleton) &&
                    read_clips(&r, header, &file->library);
    sky_index_free(&r.names);
    sky_arena_free(&scratch);
    return ok;
}
