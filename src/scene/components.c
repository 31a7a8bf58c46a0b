#include "scene/components.h"

const char *const sky_primitive_names[] = {
    "cube",  "sphere",     "plane", "cylinder", "cone",    "quad",  "capsule", "torus",
    "grass", "grass_tall", "fern",  "flowers",  "pebbles", "shell", "rock",    NULL,
};

bool sky_is_primitive(sky_str name)
{
    return sky_name_index(sky_primitive_names, name) != SKY_NOT_FOUND;
}

static bool check_mesh_name(sky_str name, sky_error *err)
{
    if (name.size == 0 || sky_is_primitive(name) || sky_str_starts_with(name, sky_str_of("asset:")))
        return true;
    sky_error_set(err, SKY_ERR_INVALID_VALUE, "mesh \"%.*s\" is neither a primitive nor asset:PATH",
                  SKY_STR_ARG(name));
    return sky_hint_names(sky_primitive_names, name, err);
}

/* Masks have no range: clamping would turn -1, the usual way to say "all", into none. */
enum { ALL_LAYERS = (1 << 20) - 1 };

#define TRANSFORM(key, member, kind) SKY_FIELD(key, sky_transform, member, kind)

static const sky_field transform_fields[] = {
    {TRANSFORM("position", position, VEC3), .doc = "Place in the parent's space, in meters."},
    {TRANSFORM("rotation", rotation, VEC3), .doc = "Pitch, yaw and roll in degrees. Yaw 90 faces -X."},
    {TRANSFORM("scale", scale, VEC3), .doc = "Size factor along each local axis."},
};

const sky_component_def sky_transform_def = {
    .name = "transform",
    .doc = "Where the entity is, relative to its parent. Every entity has one.",
    .size = sizeof(sky_transform),
    .defaults = &(const sky_transform){.scale = {1, 1, 1}},
    .fields = transform_fields,
    .field_count = SKY_COUNT(transform_fields),
    .cosmetic = true,
};

#define MESH(key, member, kind) SKY_FIELD(key, sky_mesh, member, kind)

static const sky_field mesh_fields[] = {
    {MESH("mesh", mesh, STRING), .default_text = "cube", .check = check_mesh_name,
     .doc = "A primitive's name, or asset:PATH with an optional #part."},
    {MESH("color", color, COLOR), .doc = "Surface color. An alpha below 1 lets what is behind show."},
    {MESH("metallic", metallic, FLOAT), SKY_RANGE(0, 1), .doc = "0 for paint or stone, 1 for bare metal."},
    {MESH("roughness", roughness, FLOAT), SKY_RANGE(0.02, 1), .doc = "Low is glossy, high is matte."},
    {MESH("emissive", emissive, COLOR), .doc = "Light the surface gives off. Alpha is its strength."},
    {MESH("texture", texture, STRING), .doc = "Image that multiplies the color."},
    {MESH("normalMap", normal_map, STRING), .doc = "Image of surface normals."},
    {MESH("ormMap", orm_map, STRING), .doc = "Image with occlusion, roughness and metallic in R, G and B."},
    {MESH("emissiveMap", emissive_map, STRING), .doc = "Image that multiplies the emissive color."},
    {MESH("visible", visible, BOOL), .doc = "False hides the mesh while its behaviors keep running."},
    {MESH("castShadows", cast_shadows, BOOL), .doc = "Whether it blocks light."},
    {MESH("billboard", billboard, BOOL), .doc = "Turns its +Z toward the viewer."},
    {MESH("material", material, STRING), .doc = "A .mat.json file whose values replace the surface fields."},
    {MESH("unlit", unlit, BOOL), .doc = "Shows color and emission as they are, without light or fog."},
    {MESH("shading", shading, ENUM), SKY_CHOICES("pbr", "toon", "unlit", "water"),
     .doc = "How the surface answers light."},
    {MESH("normalStrength", normal_strength, FLOAT), SKY_RANGE(0, 4), .doc = "Depth of the normal map."},
    {MESH("tiling", tiling, FLOAT), SKY_RANGE(0.01, 1000), .doc = "How often the images repeat."},
    {MESH("triplanar", triplanar, BOOL), .doc = "Projects the images along the world's axes."},
    {MESH("clearcoat", clearcoat, FLOAT), SKY_RANGE(0, 1), .doc = "Strength of a glossy top layer."},
    {MESH("subsurface", subsurface, FLOAT), SKY_RANGE(0, 1), .doc = "How far light seeps through."},
    {MESH("rim", rim, FLOAT), SKY_RANGE(0, 4), .doc = "Glow along the silhouette."},
    {MESH("outline", outline, FLOAT), SKY_RANGE(0, 12), .doc = "Width of the outline in pixels."},
    {MESH("outlineColor", outline_color, COLOR), .doc = "Color of the outline."},
    {MESH("doubleSided", double_sided, BOOL), .doc = "Draws back faces too."},
    {MESH("alphaCutoff", alpha_cutoff, FLOAT), SKY_RANGE(0, 1),
     .doc = "Cuts holes where alpha is lower; 0 is off."},
    {MESH("layers", layers, INT), .doc = "Mask of the 20 layers it is on. Bit 0 is layer 1."},
};

const sky_component_def sky_mesh_def = {
    .name = "mesh",
    .doc = "A shape to draw, and its surface.",
    .size = sizeof(sky_mesh),
    .defaults =
        &(const sky_mesh){
            .color = {0.8f, 0.8f, 0.82f, 1},
            .roughness = 0.55f,
            .emissive = {0, 0, 0, 1},
            .visible = true,
            .cast_shadows = true,
            .normal_strength = 1,
            .tiling = 1,
            .outline_color = {0.04f, 0.04f, 0.06f, 1},
            .layers = 1,
        },
    .fields = mesh_fields,
    .field_count = SKY_COUNT(mesh_fields),
    .cosmetic = true,
};

#define LIGHT(key, member, kind) SKY_FIELD(key, sky_light, member, kind)

static const sky_field light_fields[] = {
    {LIGHT("kind", kind, ENUM), SKY_CHOICES("directional", "point", "spot"),
     .doc = "Directional and spot lights shine along -Z."},
    {LIGHT("color", color, COLOR), .doc = "Tint of the light."},
    {LIGHT("intensity", intensity, FLOAT), SKY_RANGE(0, 1000), .doc = "Brightness; 0 is off."},
    {LIGHT("range", range, FLOAT), SKY_RANGE(0.01, 10000), .doc = "Reach in meters, whatever the scale."},
    {LIGHT("spotAngle", spot_angle, FLOAT), SKY_RANGE(1, 89),
     .doc = "Degrees from a spot's axis to its edge."},
    {LIGHT("innerAngle", inner_angle, FLOAT), SKY_RANGE(0, 89),
     .doc = "Degrees from the axis to where it starts to fade."},
    {LIGHT("cullMask", cull_mask, INT), .doc = "Mask of the layers it lights."},
    {LIGHT("specular", specular, FLOAT), SKY_RANGE(0, 16), .doc = "Strength of its highlights."},
    {LIGHT("indirect", indirect, FLOAT), SKY_RANGE(0, 16), .doc = "Strength of its bounced light."},
    {LIGHT("volumetric", volumetric, FLOAT), SKY_RANGE(0, 16), .doc = "Strength of its glow in the air."},
    {LIGHT("temperature", temperature, FLOAT), SKY_RANGE(0, 40000), .doc = "Tint in kelvin; 0 is none."},
    {LIGHT("negative", negative, BOOL), .doc = "Takes light away."},
    {LIGHT("distanceFade", distance_fade, BOOL), .doc = "Dims it when the camera is far."},
    {LIGHT("fadeBegin", fade_begin, FLOAT), SKY_RANGE(0, 1e5), .doc = "Meters at which that dimming starts."},
    {LIGHT("fadeLength", fade_length, FLOAT), SKY_RANGE(0.01, 1e5), .doc = "Meters over which it goes dark."},
    {LIGHT("attenuation", attenuation, ENUM), SKY_CHOICES("smooth", "inverse_square"),
     .doc = "How it weakens with distance."},
    {LIGHT("size", size, FLOAT), SKY_RANGE(0.001, 100), .doc = "Radius of the source in meters."},
    {LIGHT("castShadows", cast_shadows, BOOL), .doc = "Whether a point or spot light makes shadows."},
    {LIGHT("shadowBias", shadow_bias, FLOAT), SKY_RANGE(0, 1), .doc = "Depth offset against self-shadowing."},
    {LIGHT("shadowNormalBias", shadow_normal_bias, FLOAT), SKY_RANGE(0, 8),
     .doc = "The same, along the normal."},
    {LIGHT("shadowMaxDistance", shadow_max_distance, FLOAT), SKY_RANGE(0, 1e5),
     .doc = "Camera distance past which its shadows stop; 0 is never."},
    {LIGHT("shadowResolution", shadow_resolution, INT), SKY_RANGE(0, 4096),
     .doc = "Side of its shadow map; 0 lets the renderer choose."},
    {LIGHT("shadowMode", shadow_mode, ENUM), SKY_CHOICES("cube", "dual_paraboloid"),
     .doc = "Projection of a point light's shadows."},
};

const sky_component_def sky_light_def = {
    .name = "light",
    .doc = "A light besides the environment's sun.",
    .size = sizeof(sky_light),
    .defaults =
        &(const sky_light){
            .kind = SKY_LIGHT_POINT,
            .color = {1, 0.96f, 0.9f, 1},
            .intensity = 1,
            .range = 10,
            .spot_angle = 35,
            .cull_mask = ALL_LAYERS,
            .specular = 1,
            .indirect = 1,
            .volumetric = 1,
            .fade_begin = 40,
            .fade_length = 10,
            .size = 0.1f,
            .cast_shadows = true,
            .shadow_bias = 0.02f,
            .shadow_normal_bias = 1,
        },
    .fields = light_fields,
    .field_count = SKY_COUNT(light_fields),
    .cosmetic = true,
};

#define CAMERA(key, member, kind) SKY_FIELD(key, sky_camera, member, kind)

static const sky_field camera_fields[] = {
    {CAMERA("fov", fov, FLOAT), SKY_RANGE(5, 170), .doc = "Vertical field of view in degrees."},
    {CAMERA("nearPlane", near_plane, FLOAT), SKY_RANGE(0.001, 100), .doc = "Nearest distance drawn."},
    {CAMERA("farPlane", far_plane, FLOAT), SKY_RANGE(1, 1e5), .doc = "Farthest distance drawn."},
    {CAMERA("orthographic", orthographic, BOOL), .doc = "Projects without perspective."},
    {CAMERA("primary", primary, BOOL), .doc = "The first active primary camera shows the game."},
    {CAMERA("orthoSize", ortho_size, FLOAT), SKY_RANGE(0.01, 10000),
     .doc = "Meters from the middle of an orthographic view to its top."},
    {CAMERA("aperture", aperture, FLOAT), SKY_RANGE(0, 64), .doc = "F-number for depth of field; 0 is off."},
    {CAMERA("focusDistance", focus_distance, FLOAT), SKY_RANGE(0, 1e5),
     .doc = "Meters to what is sharp; 0 focuses by itself."},
    {CAMERA("motionBlur", motion_blur, FLOAT), SKY_RANGE(0, 1), .doc = "Smear of moving things."},
    {CAMERA("tiltShift", tilt_shift, FLOAT), SKY_RANGE(0, 1), .doc = "Blur toward the top and the bottom."},
    {CAMERA("cullMask", cull_mask, INT), .doc = "Mask of the layers it draws."},
};

const sky_component_def sky_camera_def = {
    .name = "camera",
    .doc = "A point of view that looks along -Z.",
    .size = sizeof(sky_camera),
    .defaults =
        &(const sky_camera){
            .fov = 60,
            .near_plane = 0.1f,
            .far_plane = 500,
            .primary = true,
            .ortho_size = 5,
            .cull_mask = ALL_LAYERS,
        },
    .fields = camera_fields,
    .field_count = SKY_COUNT(camera_fields),
    .cosmetic = true,
};

#define PROCESS(key, member, kind) SKY_FIELD(key, sky_process, member, kind)

static const sky_field process_fields[] = {
    {PROCESS("mode", mode, ENUM), SKY_CHOICES("inherit", "pausable", "when_paused", "always", "disabled"),
     .doc = "Whether it runs while the game is paused. A root inherits pausable, a ui_canvas always."},
    {PROCESS("priority", priority, INT),
     .doc = "Lower numbers run earlier in a tick. Children keep their own."},
    {PROCESS("clock", clock, ENUM), SKY_CHOICES("inherit", "game", "real"),
     .doc = "The real clock ignores the time scale. A root inherits game, a ui_canvas real."},
    {PROCESS("interpolation", interpolation, ENUM), SKY_CHOICES("inherit", "on", "off"),
     .doc = "Smooths its motion between ticks. A root inherits on."},
};

const sky_component_def sky_process_def = {
    .name = "process",
    .doc = "When the behaviors of the entity and of its descendants run.",
    .size = sizeof(sky_process),
    .defaults = &(const sky_process){0},
    .fields = process_fields,
    .field_count = SKY_COUNT(process_fields),
};

#define JOINT(key, member, kind) SKY_FIELD(key, sky_joint, member, kind)

static const sky_field joint_fields[] = {
    {JOINT("kind", kind, ENUM), SKY_CHOICES("fixed", "hinge", "ball", "slider", "distance", "spring"),
     .doc = "Which motion it leaves free."},
    {JOINT("target", target, LINK), .doc = "The entity at the other end; null ties it to the world."},
    {JOINT("anchor", anchor, VEC3), .doc = "The pivot, in the entity's own space."},
    {JOINT("connectedAnchor", connected_anchor, VEC3),
     .doc = "Where a distance or spring joint ends, in the target's space."},
    {JOINT("axis", axis, VEC3), .doc = "What a hinge turns about, or a slider moves along."},
    {JOINT("limitMin", limit_min, FLOAT), .doc = "Lower stop: degrees for a hinge, else meters."},
    {JOINT("limitMax", limit_max, FLOAT), .doc = "Upper stop. Both count only when it is above limitMin."},
    {JOINT("motorSpeed", motor_speed, FLOAT), .doc = "The speed that its motor aims for."},
    {JOINT("motorForce", motor_force, FLOAT), SKY_RANGE(0, 1e9), .doc = "Strength of the motor; 0 is off."},
    {JOINT("stiffness", stiffness, FLOAT), SKY_RANGE(0, 1000), .doc = "A spring's swings per second."},
    {JOINT("damping", damping, FLOAT), SKY_RANGE(0, 100),
     .doc = "How fast they die down; 1 just stops them."},
    {JOINT("breakForce", break_force, FLOAT), SKY_RANGE(0, 1e12),
     .doc = "The force that parts it; 0 is none."},
    {JOINT("collideConnected", collide_connected, BOOL), .doc = "Whether its two ends can hit each other."},
    {JOINT("enabled", enabled, BOOL), .doc = "Whether it holds."},
};

const sky_component_def sky_joint_def = {
    .name = "joint",
    .doc = "Ties its body to another, or to the world.",
    .size = sizeof(sky_joint),
    .defaults = &(const sky_joint){.axis = {0, 1, 0}, .stiffness = 2, .damping = 0.5f, .enabled = true},
    .fields = joint_fields,
    .field_count = SKY_COUNT(joint_fields),
};

#define CANVAS(key, member, kind) SKY_FIELD(key, sky_ui_canvas, member, kind)

static const sky_field ui_canvas_fields[] = {
    {CANVAS("mode", mode, ENUM), SKY_CHOICES("screen", "world"),
     .doc = "Whether it covers the screen, or stands in the world around the entity."},
    {CANVAS("referenceResolution", reference_resolution, VEC2),
     .doc = "The width and height that it was laid out for, in pixels."},
    {CANVAS("scaleMode", scale_mode, ENUM), SKY_CHOICES("scale_with_screen", "constant"),
     .doc = "Whether it grows with the screen."},
    {CANVAS("match", match, FLOAT), SKY_RANGE(0, 1),
     .doc = "What it grows with: 0 is the screen's width, 1 its height."},
    {CANVAS("worldScale", world_scale, FLOAT), SKY_RANGE(1e-5, 100),
     .doc = "Meters to a pixel, in the world."},
    {CANVAS("sortOrder", sort_order, INT), .doc = "A higher number is drawn over a lower one."},
    {CANVAS("theme", theme, ENUM), SKY_CHOICES("dark", "light", "parchment", "glass", "pixel"),
     .doc = "The built-in look of its elements."},
    {CANVAS("styleSheet", style_sheet, STRING),
     .doc = "The path of a .uistyle.json file that changes the look."},
    {CANVAS("interactable", interactable, BOOL), .doc = "Whether its elements take input."},
};

const sky_component_def sky_ui_canvas_def = {
    .name = "ui_canvas",
    .doc = "The root of a menu or a HUD. Unless its `process` says otherwise, it and its descendants run "
           "through a pause and on the real clock. Its descendants with a `ui` are its elements.",
    .size = sizeof(sky_ui_canvas),
    .defaults = &(const sky_ui_canvas){.reference_resolution = {1920, 1080, 0},
                                       .match = 0.5f,
                                       .world_scale = 0.01f,
                                       .interactable = true},
    .fields = ui_canvas_fields,
    .field_count = SKY_COUNT(ui_canvas_fields),
};

static const sky_component_def *const core_defs[] = {
    &sky_transform_def, &sky_mesh_def,  &sky_light_def,     &sky_camera_def,
    &sky_process_def,   &sky_joint_def, &sky_ui_canvas_def,
};

const sky_component_set sky_core_components = {core_defs, SKY_COUNT(core_defs)};
