/* From a glTF file's animations to clips. A channel that is faulty is a flaw, and the others play. */
#include "media/import/gltf.h"
#include "media/rig/anim_file.h"
#include "scene/field.h"

sky_import_node *sky_import_target(sky_importer *im, const sky_json *json, sky_joint_channel *channel)
{
    static const char *const paths[] = {"translation", "rotation", "scale", NULL};
    const sky_json *target = sky_json_get(json, "target");
    const size_t path = sky_name_index(paths, sky_json_str(sky_json_get(target, "path")));
    if (path == SKY_NOT_FOUND)
        return NULL;
    *channel = (sky_joint_channel)path;
    return sky_import_node_numbered(im, sky_json_get(target, "node"));
}

static sky_key_curve curve_of(const sky_json *sampler)
{
    const sky_str name = sky_json_str(sky_json_get(sampler, "interpolation"));
    return sky_str_is(name, "STEP")          ? SKY_KEYS_STEP
           : sky_str_is(name, "CUBICSPLINE") ? SKY_KEYS_CUBIC
                                             : SKY_KEYS_LINEAR;
}

static const char *fault_in_keys(const sky_joint_track *track)
{
    for (size_t i = 0; i < track->key_count; i++)
        if (!(fabsf(track->times[i]) <= SKY_LONGEST_CLIP) || (i > 0 && track->times[i] < track->times[i - 1]))
            return "its times are out of order or out of range";
    for (size_t i = 0; i < track->key_count * sky_key_width(track); i++)
        if (!(fabsf(track->values[i]) < SKY_IMPORT_FARTHEST))
            return "a key is not finite";
    return NULL;
}

static void normalize_rotations(const sky_joint_track *track, float *values)
{
    for (size_t i = 0; i < track->key_count; i++) {
        float *q = values + i * sky_key_width(track) + (track->curve == SKY_KEYS_CUBIC ? 4 : 0);
        const sky_quat unit = sky_quat_normalize((sky_quat){{q[0], q[1], q[2]}, q[3]});
        memcpy(q, &unit, sizeof unit);
    }
}

/* Exporters bake every bone of every frame, and most of those keys say the same. */
static void shorten_if_still(sky_joint_track *track)
{
    const size_t width = sky_key_width(track);
    if (track->curve != SKY_KEYS_CUBIC && memcmp((const char *)track->values, track->values + width,
                                                 (track->key_count - 1) * width * sizeof(float)) == 0)
        track->key_count = 1;
}

/* Gives NULL, or what is wrong. */
static const char *read_keys(sky_importer *im, const sky_json *sampler, sky_joint_track *track)
{
    const sky_gltf_list *accessors = &im->gltf->accessors;
    const size_t width = track->channel == SKY_JOINT_ROTATION ? 4 : 3;
    const sky_gltf_floats times =
        sky_gltf_read(im, sky_gltf_item(accessors, sky_json_get(sampler, "input")), 1);
    const sky_gltf_floats values =
        sky_gltf_read(im, sky_gltf_item(accessors, sky_json_get(sampler, "output")), width);
    track->curve = curve_of(sampler);
    track->key_count = (uint32_t)times.count;
    track->times = times.values;
    track->values = values.values;
    if (times.fault || values.fault)
        return times.fault ? times.fault : values.fault;
    if (values.count * width != times.count * sky_key_width(track))
        return "its times and its values differ in number";
    const char *fault = fault_in_keys(track);
    if (!fault && track->channel == SKY_JOINT_ROTATION)
        normalize_rotations(track, values.values);
    return fault;
}

static void read_clip(sky_importer *im, const sky_json *animation, sky_bone_clip *clip, size_t *floats)
{
    const sky_gltf_list channels = sky_gltf_list_of(im, animation, "channels"),
                        samplers = sky_gltf_list_of(im, animation, "samplers");
    sky_joint_track *tracks = sky_import_array(im, sky_joint_track, channels.count);
    clip->tracks = tracks;
    for (size_t i = 0; i < channels.count; i++) {
        sky_joint_track *track = &tracks[clip->track_count];
        const sky_import_node *node = sky_import_target(im, channels.items[i], &track->channel);
        if (!node)
            continue;
        track->bone = node->bone;
        const char *fault =
            read_keys(im, sky_gltf_item(&samplers, sky_json_get(channels.items[i], "sampler")), track);
        if (fault) {
            sky_import_flaw(im, "the %s of %s is left out of clip %s: %s",
                            sky_joint_channel_names[track->channel], im->rig.skeleton.bones[node->bone].name,
                            clip->name, fault);
            continue;
        }
        clip->duration = fmaxf(clip->duration, track->times[track->key_count - 1]);
        clip->track_count++;
        shorten_if_still(track);
        *floats += sky_track_floats(track);
        if (*floats > SKY_ANIM_MAX_FLOATS)
            sky_import_fail(im, SKY_ERR_LIMIT_EXCEEDED, "its clips have more than %d numbers",
                            SKY_ANIM_MAX_FLOATS);
    }
}

void sky_import_clips(sky_importer *im)
{
    if (im->rig.skeleton.count == 0 || !sky_json_first(im->gltf->animations))
        return;
    sky_bone_clip *clips = sky_import_array(im, sky_bone_clip, im->gltf->animations->size);
    sky_index taken = {0};
    size_t floats = 0;
    im->rig.clips = clips;
    SKY_JSON_EACH(animation, im->gltf->animations) {
        sky_bone_clip *clip = &clips[im->rig.clip_count];
        clip->name = sky_import_unique_name(im, &taken, sky_json_str(sky_json_get(animation, "name")).data,
                                            "clip", im->rig.clip_count++);
        read_clip(im, animation, clip, &floats);
    }
}
