#include "figures.h"

#include <stdio.h>

#include "base/file.h"
#include "media/rig/anim_file.h"

#define HALF_ROOT 0.70710678f
#define FLOATS(...) ((const float[]){__VA_ARGS__})
#define TRACK(bone, channel, seconds, ...) \
    { \
        (bone), SKY_JOINT_##channel, SKY_KEYS_LINEAR, 2, FLOATS(0, seconds), FLOATS(__VA_ARGS__) \
    }

enum { HIPS = 1, RIGHT_ARM = 7, BONES = 16 };

static const struct {
    const char *name, *giant_name;
    int parent;
    sky_vec3 position;
} bones[BONES] = {
    {"Root", "Armature", SKY_NO_BONE, {0, 0, 0}},         {"Hips", "rig:pelvis", 0, {0, 1, 0}},
    {"Chest", "rig:spine_01", 1, {0, 0.5f, 0}},           {"Head", "rig:head", 2, {0, 0.2f, 0}},
    {"LeftArm", "rig:upperarm_l", 2, {-0.2f, 0, 0}},      {"LeftForeArm", "rig:lowerarm_l", 4, {0, -0.3f, 0}},
    {"LeftHand", "rig:hand_l", 5, {0, -0.3f, 0}},         {"RightArm", "rig:upperarm_r", 2, {0.2f, 0, 0}},
    {"RightForeArm", "rig:lowerarm_r", 7, {0, -0.3f, 0}}, {"RightHand", "rig:hand_r", 8, {0, -0.3f, 0}},
    {"LeftUpLeg", "rig:thigh_l", 1, {-0.1f, 0, 0}},       {"LeftLeg", "rig:calf_l", 10, {0, -0.45f, 0}},
    {"LeftFoot", "rig:foot_l", 11, {0, -0.45f, 0}},       {"RightUpLeg", "rig:thigh_r", 1, {0.1f, 0, 0}},
    {"RightLeg", "rig:calf_r", 13, {0, -0.45f, 0}},       {"RightFoot", "rig:foot_r", 14, {0, -0.45f, 0}},
};

static void write_bytes(const bench *b, const char *name, sky_buf *bytes)
{
    char path[512];
    sky_error err;
    snprintf(path, sizeof path, "%s/%s", b->folder, name);
    assert_ok(sky_file_write(path, sky_buf_str(bytes), &err), &err);
    sky_buf_free(bytes);
}

static void write_library(const bench *b, const char *name, bool is_giant, const sky_bone_clip *clips,
                          size_t count)
{
    sky_bone named[BONES];
    sky_bone_pose rest[BONES];
    for (int i = 0; i < BONES; i++) {
        named[i] = (sky_bone){is_giant ? bones[i].giant_name : bones[i].name, bones[i].parent};
        rest[i] = (sky_bone_pose){
            sky_vec3_scale(bones[i].position, is_giant ? 200 : 1), SKY_QUAT_IDENTITY, {1, 1, 1}};
    }
    if (is_giant) {
        rest[0] = (sky_bone_pose){{0, 0, 0}, {{0, 1, 0}, 0}, {0.01f, 0.01f, 0.01f}};
        rest[4].rotation = sky_quat_about((sky_vec3){0, 0, 1}, -90);
        rest[RIGHT_ARM].rotation = sky_quat_about((sky_vec3){0, 0, 1}, 90);
    }
    sky_buf bytes = {0};
    sky_anim_write(&bytes, &(sky_anim_file){{{named, rest, BONES, SKY_AFFINE_IDENTITY}, clips, count}, ""});
    write_bytes(b, name, &bytes);
}

int figures_setup(void **state)
{
    if (game_setup(state) != 0)
        return -1;
    const sky_joint_track tracks[] = {
        TRACK(HIPS, POSITION, 1, 0, 1, 0, 0, 1, 0),
        TRACK(HIPS, POSITION, 1, 0, 1, 0, 0, 1, -1),
        TRACK(HIPS, POSITION, 0.5f, 0, 1, 0, 0, 1, -2),
        TRACK(RIGHT_ARM, ROTATION, 1, 0, 0, 0, 1, HALF_ROOT, 0, 0, HALF_ROOT),
        TRACK(HIPS, POSITION, 0, 0, 0.6f, 0, 0, 0.6f, 0),
        TRACK(HIPS, POSITION, 1, 0, 1, 0, -1, 1, -1),
        TRACK(HIPS, ROTATION, 1, 0, 0, 0, 1, 0, HALF_ROOT, 0, HALF_ROOT),
    };
    const sky_bone_clip clips[] = {{"Still", 1, &tracks[0], 1},  {"Walk", 1, &tracks[1], 1},
                                   {"Run", 0.5f, &tracks[2], 1}, {"Raise", 1, &tracks[3], 1},
                                   {"Crouch", 0, &tracks[4], 1}, {"Veer", 1, &tracks[5], 2}};
    write_library(*state, "stick.anim", false, clips, SKY_COUNT(clips));
    write_library(*state, "giant.anim", true, NULL, 0);
    sky_buf bytes = {0};
    sky_error err;
    assert_ok(sky_file_read(SKY_SOURCE_DIR "/examples/sky_isles/models/figure.glb", 1 << 24, &bytes, &err),
              &err);
    write_bytes(*state, "hero.glb", &bytes);
    return 0;
}

void write_controller(const bench *b, const char *json)
{
    char *text = sky_str_copy(S(json));
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    test_write_file(b->folder, "c.animctl.json", text);
    free(text);
}

sky_vec3 bone_position(bench *b, const char *bone)
{
    call_tool(b, "character_inspect", "{'entity': 'Hero'}");
    const sky_json *x = sky_json_first(sky_json_get(sky_json_get(result_at(b, "bones"), bone), "position"));
    assert_non_null(x);
    return (sky_vec3){(float)x->number, (float)x->next->number, (float)x->next->next->number};
}

static sky_entity *entity_named(bench *b, const char *name)
{
    sky_entity *entity = sky_scene_find(sky_workspace_scene(b->workspace), S(name));
    assert_non_null(entity);
    return entity;
}

sky_vec3 entity_position(bench *b, const char *name)
{
    return sky_entity_world_position(entity_named(b, name));
}

float entity_yaw(bench *b, const char *name)
{
    return entity_named(b, name)->transform.rotation.y;
}

void assert_state(bench *b, const char *state)
{
    call_tool(b, "animation_list", "{'entity': 'Hero'}");
    assert_string_equal(sky_json_str(result_at(b, "state")).data, state);
}

void assert_value(bench *b, const char *expression, const char *expected)
{
    call_tool(b, "wander_eval", "{'expression': '%s'}", expression);
    assert_result(b, "value", expected);
}
