/* A finish: the part of a surface that all instances of a draw call must share. */
#pragma once
#include "base/arena.h"
#include "base/index.h"
#include "media/texture.h"

/* What a shader may have to do. Each is a macro in GLSL, so a surface pays only for those that it has. The
 * first four are in the order of a finish's maps, and the last five come from the frame. */
#define SKY_FEATURES(X) \
    X(HAS_TEXTURE) \
    X(HAS_NORMAL_MAP) \
    X(HAS_ORM_MAP) \
    X(HAS_EMISSIVE_MAP) \
    X(HAS_VERTEX_COLORS) \
    X(HAS_HOLES) \
    X(HAS_CLEARCOAT) \
    X(HAS_SUBSURFACE) \
    X(HAS_RIM) \
    X(IS_TRIPLANAR) \
    X(IS_SEE_THROUGH) \
    X(IS_UNLIT) \
    X(IS_TOON) \
    X(IS_WATER) \
    X(HAS_SUN_SHADOWS) \
    X(HAS_SOFT_SHADOWS) \
    X(HAS_LAMPS) \
    X(HAS_LAMP_SHADOWS) \
    X(IS_INSPECTED)

#define SKY_FEATURE_NUMBER(name) SKY_FEATURE_##name,
#define SKY_FEATURE_BIT(name) SKY_##name = 1 << SKY_FEATURE_##name,
enum { SKY_FEATURES(SKY_FEATURE_NUMBER) SKY_FEATURE_COUNT };
enum { SKY_FEATURES(SKY_FEATURE_BIT) };

enum { SKY_COLOR_MAP, SKY_NORMAL_MAP, SKY_ORM_MAP, SKY_EMISSIVE_MAP, SKY_MAP_COUNT };

/* It has no padding, so equal finishes have equal bytes. */
typedef struct sky_finish {
    const sky_texture *maps[SKY_MAP_COUNT]; /* or NULL */
    uint32_t features;
    float tiling_u, tiling_v, normal_strength, occlusion_strength;
    float clearcoat, clearcoat_roughness, subsurface, rim, outline;
    float alpha_cutoff; /* 0 for none. Without SKY_HAS_HOLES it cuts only the shadow */
    uint32_t number;    /* its place in its set */
} sky_finish;

/* Zero is the empty set. */
typedef struct sky_finish_set {
    sky_arena arena;
    sky_index by_hash;
    uint32_t count;
} sky_finish_set;

/* The member that equals `finish`, which is added if there is none. NULL without memory. */
const sky_finish *sky_finish_share(sky_finish_set *set, const sky_finish *finish);
void sky_finish_set_free(sky_finish_set *set);
