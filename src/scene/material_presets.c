#include "scene/material.h"

typedef struct preset {
    const char *color;
    float metallic, roughness;
    float clearcoat, subsurface, rim, outline, flakes;
    float glow;          /* the strength of an emission in its own color */
    const char *shading; /* NULL for pbr */
    bool double_sided;
} preset;

/* Name, color, metallic, roughness, and whatever else sets it apart. */
#define PRESETS(X) \
    X("gold", "#ffd27a", 1, 0.25f) \
    X("silver", "#f2f0eb", 1, 0.2f) \
    X("copper", "#f0a583", 1, 0.3f) \
    X("chrome", "#d5d8dc", 1, 0.05f) \
    X("brushed_steel", "#b8bbc0", 1, 0.42f) \
    X("iron", "#7c7b7a", 1, 0.62f) \
    X("plastic", "#d8453c", 0, 0.35f) \
    X("rubber", "#232325", 0, 0.92f) \
    X("ceramic", "#f3f0e8", 0, 0.18f, .clearcoat = 0.5f) \
    X("car_paint", "#a8121e", 0.55f, 0.32f, .clearcoat = 1, .flakes = 0.4f) \
    X("glass", "#e0f0f540", 0, 0.04f, .double_sided = true) \
    X("water", "#2a7396b8", 0, 0.06f, .shading = "water") \
    X("ice", "#c4e6f5d0", 0, 0.12f, .subsurface = 0.5f) \
    X("skin", "#dda584", 0, 0.5f, .subsurface = 0.6f) \
    X("wax", "#f1e2b8", 0, 0.4f, .subsurface = 0.85f) \
    X("leaves", "#4c8a36", 0, 0.6f, .subsurface = 0.5f, .double_sided = true) \
    X("snow", "#f5f8ff", 0, 0.8f, .subsurface = 0.35f) \
    X("velvet", "#6a1538", 0, 0.95f, .rim = 1.2f) \
    X("neon", "#25e0ff", 0, 0.4f, .glow = 4) \
    X("toon", "#f2a03d", 0, 0.7f, .rim = 0.4f, .outline = 2, .shading = "toon") \
    X("toon_metal", "#aeb9c9", 0.8f, 0.3f, .rim = 0.7f, .outline = 2, .shading = "toon") \
    X("clay", "#b9795a", 0, 0.9f)

#define NAME(name, ...) name,
#define VALUES(name, ...) {__VA_ARGS__},

const char *const sky_material_preset_names[] = {PRESETS(NAME) NULL};
static const preset presets[] = {PRESETS(VALUES)};

sky_json *sky_material_preset(sky_arena *arena, size_t index)
{
    assert(index < SKY_COUNT(presets));
    const preset *p = &presets[index];
    sky_color light = {0, 0, 0, 1};
    if (p->glow > 0 && sky_color_parse(sky_str_of(p->color), &light))
        light.a = p->glow;

    sky_json *patch = sky_json_object(arena);
    sky_json_add(patch, "color", sky_json_text(arena, p->color));
    sky_json_add(patch, "metallic", sky_json_float(arena, p->metallic));
    sky_json_add(patch, "roughness", sky_json_float(arena, p->roughness));
    sky_json_add(patch, "emissive", sky_json_rgba(arena, light));
    sky_json_add(patch, "shading", sky_json_text(arena, p->shading ? p->shading : "pbr"));
    sky_json_add(patch, "clearcoat", sky_json_float(arena, p->clearcoat));
    sky_json_add(patch, "flakes", sky_json_float(arena, p->flakes));
    sky_json_add(patch, "subsurface", sky_json_float(arena, p->subsurface));
    sky_json_add(patch, "rim", sky_json_float(arena, p->rim));
    sky_json_add(patch, "outline", sky_json_float(arena, p->outline));
    sky_json_add(patch, "doubleSided", sky_json_bool(arena, p->double_sided));
    return patch;
}
