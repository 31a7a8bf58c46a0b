#include "base/hash.h"
#include "base/json.h"
#include "media/rig/anim_file.h"

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "floats are copied as they lie in memory");

const char *const sky_joint_channel_names[] = {"position", "rotation", "scale", NULL};
const char *const sky_key_curve_names[] = {"step", "linear", "cubic", NULL};

static sky_json *bone_json(sky_arena *arena, const sky_bone *bone)
{
    sky_json *json = sky_json_object(arena);
    sky_json_add(json, "name", sky_json_text(arena, bone->name));
    sky_json_add(json, "parent", sky_json_number(arena, bone->parent));
    return json;
}

static sky_json *clip_json(sky_arena *arena, const sky_bone_clip *clip)
{
    sky_json *json = sky_json_object(arena);
    sky_json_add(json, "name", sky_json_text(arena, clip->name));
    sky_json_add(json, "duration", sky_json_float(arena, clip->duration));
    sky_json *tracks = sky_json_add(json, "tracks", sky_json_array(arena));
    for (size_t i = 0; i < clip->track_count; i++) {
        const sky_joint_track *track = &clip->tracks[i];
        sky_json *item = sky_json_push(tracks, sky_json_object(arena));
        sky_json_add(item, "bone", sky_json_number(arena, track->bone));
        sky_json_add(item, "channel", sky_json_text(arena, sky_joint_channel_names[track->channel]));
        sky_json_add(item, "curve", sky_json_text(arena, sky_key_curve_names[track->curve]));
        sky_json_add(item, "keys", sky_json_uint(arena, track->key_count));
    }
    return json;
}

static sky_json *header_json(sky_arena *arena, const sky_anim_file *file, sky_str floats)
{
    const sky_clip_library *library = &file->library;
    sky_json *json = sky_json_object(arena);
    sky_json_add(json, "layout", sky_json_uint(arena, SKY_ANIM_LAYOUT));
    sky_json_add(json, "source", sky_json_text(arena, file->source));
    sky_json_add(
        json, "checksum",
        sky_json_text(arena, sky_arena_printf(arena, "%016llx", (unsigned long long)sky_hash_text(floats))));
    sky_json *bones = sky_json_add(json, "bones", sky_json_array(arena));
    for (int i = 0; i < library->skeleton.count; i++)
        sky_json_push(bones, bone_json(arena, &library->skeleton.bones[i]));
    sky_json *clips = sky_json_add(json, "clips", sky_json_array(arena));
    for (size_t i = 0; i < library->clip_count; i++)
        sky_json_push(clips, clip_json(arena, &library->clips[i]));
    return json;
}

static void put(sky_buf *out, const void *bytes, size_t size)
{
    sky_buf_append(out, (sky_str){bytes, size});
}

static void put_floats(sky_buf *out, const sky_clip_library *library)
{
    put(out, &library->skeleton.origin, sizeof(sky_affine));
    put(out, library->skeleton.rest, (size_t)library->skeleton.count * sizeof(sky_bone_pose));
    for (size_t i = 0; i < library->clip_count; i++) {
        for (size_t j = 0; j < library->clips[i].track_count; j++) {
            const sky_joint_track *track = &library->clips[i].tracks[j];
            put(out, track->times, track->key_count * sizeof(float));
            put(out, track->values, track->key_count * sky_key_width(track) * sizeof(float));
        }
    }
}

void sky_anim_write(sky_buf *out, const sky_anim_file *file)
{
    sky_arena arena = {0};
    sky_buf header = {0}, floats = {0};
    put_floats(&floats, &file->library);
    sky_json_write(&header, header_json(&arena, file, sky_buf_str(&floats)));
    put(&header, "   ", (sizeof(float) - header.size % sizeof(float)) % sizeof(float));

    const uint32_t header_size = (uint32_t)header.size;
    sky_buf_puts(out, SKY_ANIM_MAGIC);
    put(out, &header_size, sizeof header_size);
    sky_buf_append(out, sky_buf_str(&header));
    sky_buf_append(out, sky_buf_str(&floats));
    out->failed |= arena.failed || header.failed || floats.failed;
    sky_buf_free(&floats);
    sky_buf_free(&header);
    sky_arena_free(&arena);
}
