#include "systems/physics/components.h"

const char *const sky_layer_names[] = {"default",    "static",  "player", "enemy",
                                       "projectile", "trigger", "debris", NULL};

static const char *const lock_names[] = {"none", "x", "y", "z", "xy", "xz", "yz", "xyz", NULL};

#define BODY(key, member, kind) SKY_FIELD(key, sky_rigid_body, member, kind)

static const sky_field body_fields[] = {
    {BODY("motion", motion, ENUM), SKY_CHOICES("dynamic", "static", "kinematic"),
     .doc = "Forces move a dynamic body. A kinematic one follows its transform, and pushes."},
    {BODY("mass", mass, FLOAT), SKY_RANGE(0.001, 1e7), .doc = "In kilograms."},
    {BODY("friction", friction, FLOAT), SKY_RANGE(0, 10), .doc = "Its grip; 0 is ice."},
    {BODY("restitution", restitution, FLOAT), SKY_RANGE(0, 1),
     .doc = "The share of its speed that a bounce keeps."},
    {BODY("linearDamping", linear_damping, FLOAT), SKY_RANGE(0, 100),
     .doc = "The share of its velocity that it loses in a second."},
    {BODY("angularDamping", angular_damping, FLOAT), SKY_RANGE(0, 100), .doc = "The same for its spin."},
    {BODY("gravityScale", gravity_scale, FLOAT), SKY_RANGE(-100, 100), .doc = "Multiplies gravity."},
    {BODY("lockPosition", lock_position, ENUM), .choices = lock_names,
     .doc = "The world axes that it cannot move along."},
    {BODY("lockRotation", lock_rotation, ENUM), .choices = lock_names,
     .doc = "The world axes that it cannot turn about."},
    {BODY("ccd", ccd, BOOL), .doc = "Whether its path is swept, so that at speed it passes through nothing."},
    {BODY("startAwake", start_awake, BOOL), .doc = "If false, it stays put until something disturbs it."},
    {BODY("velocity", velocity, VEC3), .doc = "In meters a second. A play keeps it up to date."},
    {BODY("angularVelocity", angular_velocity, VEC3), .doc = "In degrees a second, about the world's axes."},
    {BODY("layer", layer, ENUM), .choices = sky_layer_names, .doc = "For ignorePairs, and for queries."},
};

const sky_component_def sky_body_def = {
    .name = "body",
    .doc = "A rigid body. Its shape is its collider and those of its descendants, or else its mesh.",
    .size = sizeof(sky_rigid_body),
    .defaults = &(const sky_rigid_body){.mass = 1,
                                        .friction = 0.5f,
                                        .linear_damping = 0.05f,
                                        .angular_damping = 0.05f,
                                        .gravity_scale = 1,
                                        .start_awake = true},
    .fields = body_fields,
    .field_count = SKY_COUNT(body_fields),
};

#define COLLIDER(key, member, kind) SKY_FIELD(key, sky_collider, member, kind)

static const sky_field collider_fields[] = {
    {COLLIDER("shape", shape, ENUM),
     SKY_CHOICES("auto", "box", "sphere", "capsule", "cylinder", "convex", "mesh", "heightfield"),
     .doc = "auto fits the entity's mesh."},
    {COLLIDER("size", size, VEC3), .doc = "The sides of a box; the width, top and depth of a heightfield."},
    {COLLIDER("radius", radius, FLOAT), SKY_RANGE(0.001, 1e5), .doc = "Of a sphere, capsule or cylinder."},
    {COLLIDER("height", height, FLOAT), SKY_RANGE(0.001, 1e5),
     .doc = "Of a capsule or cylinder, from end to end along Y."},
    {COLLIDER("offset", offset, VEC3), .doc = "Its center, in the entity's own space."},
    {COLLIDER("rotation", rotation, VEC3), .doc = "Pitch, yaw and roll in that space."},
    {COLLIDER("isTrigger", is_trigger, BOOL), .doc = "A trigger tells who is inside, and blocks no one."},
    {COLLIDER("friction", friction, FLOAT), SKY_RANGE(-1, 10), .doc = "Below 0 it is the body's, or 0.5."},
    {COLLIDER("restitution", restitution, FLOAT), SKY_RANGE(-1, 1), .doc = "Below 0 it is the body's, or 0."},
    {COLLIDER("heightmap", heightmap, STRING),
     .doc = "A square .r16 or .raw file of 16-bit heights, or an image. If empty, the mesh is sampled."},
    {COLLIDER("resolution", resolution, INT), SKY_RANGE(8, 1024), .doc = "A heightfield's samples a side."},
};

const sky_component_def sky_collider_def = {
    .name = "collider",
    .doc = "A solid shape that scales with the entity. It is part of the nearest body above it, or static.",
    .size = sizeof(sky_collider),
    .defaults = &(const sky_collider){.size = {1, 1, 1},
                                      .radius = 0.5f,
                                      .height = 1,
                                      .friction = -1,
                                      .restitution = -1,
                                      .resolution = 64},
    .fields = collider_fields,
    .field_count = SKY_COUNT(collider_fields),
};

#define SETTING(key, member, kind) SKY_FIELD(key, sky_physics_settings, member, kind)

static const sky_field settings_fields[] = {
    {SETTING("gravity", gravity, VEC3), .doc = "In meters a second, each second."},
    {SETTING("substeps", substeps, INT), SKY_RANGE(1, 8),
     .doc = "Steps to a tick. More make tall stacks and long chains firmer."},
    {SETTING("ignorePairs", ignore_pairs, STRING), .default_text = "debris-player, debris-enemy",
     .doc = "The pairs of layers that pass through each other."},
    {SETTING("allowSleep", allow_sleep, BOOL), .doc = "Whether bodies at rest stop being simulated."},
    {SETTING("enabled", enabled, BOOL), .doc = "If false, physics stands still."},
};

const sky_component_def sky_physics_settings_def = {
    .name = "physics_world",
    .doc = "The scene's physics settings. The first active one counts.",
    .size = sizeof(sky_physics_settings),
    .defaults =
        &(const sky_physics_settings){
            .gravity = {0, -9.81f, 0}, .substeps = 1, .allow_sleep = true, .enabled = true},
    .fields = settings_fields,
    .field_count = SKY_COUNT(settings_fields),
};

sky_entity *sky_physics_settings_holder(sky_scene *scene)
{
    const sky_entity_list holders = sky_scene_with_component(scene, &sky_physics_settings_def);
    for (size_t i = 0; i < holders.count; i++)
        if (holders.items[i]->active)
            return holders.items[i];
    return NULL;
}

unsigned sky_locked_axes(int32_t lock)
{
    static const uint8_t axes[] = {0, 1, 2, 4, 3, 5, 6, 7};
    return axes[lock];
}

static bool read_pair(sky_layer_rules *rules, sky_str pair, sky_error *err)
{
    sky_str second = pair;
    const sky_str first = sky_str_split(&second, "-"), names[] = {sky_str_trim(first), sky_str_trim(second)};
    if (names[0].size == 0 || names[1].size == 0) {
        sky_error_set(err, SKY_ERR_UNKNOWN_LAYER, "ignorePairs: \"%.*s\" is no pair of layers",
                      SKY_STR_ARG(pair));
        return sky_hint(err, "write it like debris-player, debris-enemy");
    }
    size_t layers[2];
    for (int i = 0; i < 2; i++) {
        layers[i] = sky_name_index(sky_layer_names, names[i]);
        if (layers[i] == SKY_NOT_FOUND) {
            sky_error_set(err, SKY_ERR_UNKNOWN_LAYER, "ignorePairs: there is no layer \"%.*s\"",
                          SKY_STR_ARG(names[i]));
            return sky_hint_names(sky_layer_names, names[i], err);
        }
    }
    rules->ignores[layers[0]] |= 1u << layers[1];
    rules->ignores[layers[1]] |= 1u << layers[0];
    return true;
}

bool sky_layer_rules_parse(sky_layer_rules *rules, sky_str text, sky_error *err)
{
    *rules = (sky_layer_rules){0};
    bool ok = true;
    while (text.size > 0) {
        const sky_str pair = sky_str_trim(sky_str_split(&text, ","));
        if (pair.size > 0 && !read_pair(rules, pair, err))
            ok = false;
    }
    return ok;
}
