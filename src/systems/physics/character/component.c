#include "systems/physics/character/component.h"

#include "systems/physics/components.h"

#define CHARACTER(key, member, kind) SKY_FIELD(key, sky_character, member, kind)

static const sky_field fields[] = {
    {CHARACTER("height", height, FLOAT), SKY_RANGE(0.1, 50),
     .doc = "Of the whole capsule, in meters. The entity's scale does not count."},
    {CHARACTER("radius", radius, FLOAT), SKY_RANGE(0.05, 10), .doc = "Of the capsule."},
    {CHARACTER("offset", offset, VEC3),
     .doc = "From the entity to the capsule's center, along the world's axes."},
    {CHARACTER("velocity", velocity, VEC3),
     .doc = "Meters in a second, on top of a platform's. Write it to launch the character or knock it back."},
    {CHARACTER("maxSlope", max_slope, FLOAT), SKY_RANGE(0, 89),
     .doc = "The steepest ground that it stands on, in degrees."},
    {CHARACTER("stepHeight", step_height, FLOAT), SKY_RANGE(0, 5),
     .doc = "The highest step that it walks up or down."},
    {CHARACTER("moveSpeed", move_speed, FLOAT), SKY_RANGE(0, 100),
     .doc = "Meters in a second, for a walk of length 1."},
    {CHARACTER("jumpSpeed", jump_speed, FLOAT), SKY_RANGE(0, 100),
     .doc = "Its upward speed as a jump starts."},
    {CHARACTER("gravity", gravity, FLOAT), SKY_RANGE(0, 200),
     .doc = "Its own acceleration downward, in place of the world's."},
    {CHARACTER("airControl", air_control, FLOAT), SKY_RANGE(0, 1),
     .doc = "The share of a change of course that it makes in a tenth of a second in the air."},
    {CHARACTER("turnSpeed", turn_speed, FLOAT), SKY_RANGE(0, 1e5),
     .doc = "Degrees in a second at which it turns to face its walk; 0 for never."},
    {CHARACTER("pushStrength", push_strength, FLOAT), SKY_RANGE(0, 1e6),
     .doc = "The most newtons with which it pushes a dynamic body."},
    {CHARACTER("mass", mass, FLOAT), SKY_RANGE(1, 1e5),
     .doc = "Kilograms that weigh on a dynamic body under it."},
    {CHARACTER("layer", layer, ENUM), .choices = sky_layer_names, .doc = "Decides what it collides with."},
};

static const sky_character defaults = {
    .height = 1.8f,
    .radius = 0.35f,
    .max_slope = 45,
    .step_height = 0.35f,
    .move_speed = 4,
    .jump_speed = 6,
    .gravity = 20,
    .air_control = 0.3f,
    .turn_speed = 720,
    .push_strength = 200,
    .mass = 70,
    .layer = SKY_LAYER_PLAYER,
};

const sky_component_def sky_character_def = {
    .name = "character",
    .doc = "An upright capsule that scripts move with walk and jump. It needs no body and no collider.",
    .size = sizeof(sky_character),
    .defaults = &defaults,
    .fields = fields,
    .field_count = SKY_COUNT(fields),
};
