/* A rock, pebbles and a scallop's shell. */
#include "media/nature/patch.h"

enum { MOST_FACETS = 20, RIPPLES = 10 };

/* A lump that planes have cut down, with their edges worn round. */
typedef struct stone {
    sky_affine placement;
    sky_vec3 color;
    int facet_count;
    sky_vec3 facets[MOST_FACETS]; /* the normal of each, divided by its distance */
    float sharpness, roughness, moss;
    sky_vec3 ripples[RIPPLES];
    int face; /* of the cube that is blown up into it, while that is added */
} stone;

static sky_vec3 any_direction(sky_random *random)
{
    const float heading = sky_between(random, 0, 360);
    return sky_leaning(heading, (float)sky_degrees(sky_acos(sky_between(random, -1, 1))));
}

static void cut(stone *s, sky_random *random)
{
    for (int i = 0; i < s->facet_count; i++) {
        const float tilt = (float)sky_degrees(sky_acos(1 - (2 * i + 1.0) / s->facet_count));
        const sky_vec3 even = sky_leaning((float)i * SKY_GOLDEN_DEGREES, tilt);
        const sky_vec3 normal = sky_vec3_normalize(sky_vec3_lerp(even, any_direction(random), 0.22f));
        s->facets[i] = sky_vec3_div(normal, sky_between(random, 0.7f, 1));
    }
    for (int i = 0; i < RIPPLES; i++)
        s->ripples[i] = sky_vec3_scale(any_direction(random), 4 + 2.6f * (float)i);
}

static float radius_toward(const stone *s, sky_vec3 direction)
{
    double sum = 0;
    for (int i = 0; i < s->facet_count; i++) {
        const float nearness = sky_vec3_dot(direction, s->facets[i]);
        if (nearness > 0)
            sum += sky_pow(nearness, s->sharpness);
    }
    return (float)sky_pow(sum, -1 / s->sharpness);
}

/* Roughly from -1 to 1. */
static float grain_toward(const stone *s, sky_vec3 direction)
{
    double sum = 0;
    for (int i = 0; i < RIPPLES; i++)
        sum += sky_sin(sky_vec3_dot(direction, s->ripples[i]) + (float)i + sum) / (2 + 0.4 * i);
    return (float)sum;
}

static sky_vec3 direction_at(int face, float u, float v)
{
    const float sign = face % 2 ? -1 : 1;
    float axes[3];
    axes[face / 2] = sign;
    axes[(face / 2 + 1) % 3] = sign * (float)sky_tan((u - 0.5) * SKY_PI / 2);
    axes[(face / 2 + 2) % 3] = (float)sky_tan((v - 0.5) * SKY_PI / 2);
    return sky_vec3_normalize((sky_vec3){axes[0], axes[1], axes[2]});
}

static sky_patch_point stone_at(const void *shape, float u, float v)
{
    const stone *s = shape;
    const sky_vec3 direction = direction_at(s->face, u, v), moss = {0.4f, 0.47f, 0.28f};
    const float grain = grain_toward(s, direction),
                radius = radius_toward(s, direction) + s->roughness * grain;
    const float wear =
        0.55f + 0.45f * radius + 0.09f * grain + 0.1f * direction.y; /* edges and tops are paler */
    const float overgrown = s->moss * SKY_CLAMP(0.3f - 1.6f * direction.y - 0.6f * grain, 0, 1);
    return (sky_patch_point){sky_affine_point(&s->placement, sky_vec3_scale(direction, radius)),
                             sky_vec3_lerp(sky_vec3_scale(s->color, wear), moss, overgrown)};
}

static void add_stone(sky_garden *garden, stone *s, int segments)
{
    for (s->face = 0; s->face < 6; s->face++)
        sky_garden_add(garden, (sky_patch){stone_at, s, segments, segments,
                                           .blur = fminf(0.7f / (float)segments, 0.2f)});
}

void sky_grow_rock(sky_garden *garden)
{
    static const int segments[] = {20, 8, 4};
    sky_random random = sky_random_seeded(3);
    stone rock = {
        sky_affine_compose((sky_vec3){0, 0.16f, 0}, (sky_vec3){6, 0, -8}, (sky_vec3){0.54f, 0.45f, 0.42f}),
        {0.47f, 0.46f, 0.45f},
        MOST_FACETS,
        .sharpness = 110,
        0.02f,
        0.55f};
    cut(&rock, &random);
    add_stone(garden, &rock, segments[garden->detail]);
}

void sky_grow_pebbles(sky_garden *garden)
{
    enum { PEBBLES = 12 };
    static const int segments[] = {4, 2, 1};
    static const sky_vec3 colors[] = {{0.58f, 0.57f, 0.55f},
                                      {0.66f, 0.58f, 0.48f},
                                      {0.4f, 0.41f, 0.44f},
                                      {0.76f, 0.73f, 0.68f},
                                      {0.55f, 0.44f, 0.38f}};
    for (int i = 0; i < PEBBLES; i++) {
        sky_random random = sky_random_seeded((uint64_t)i);
        const float size = sky_between(&random, 0.045f, 0.075f) * (1.15f - 0.65f * (float)i / PEBBLES);
        const sky_vec3 turn = {0, sky_between(&random, 0, 360), 0};
        sky_vec3 place =
            sky_vec3_add(sky_sown(i, PEBBLES, 0.28f), sky_vec3_scale(any_direction(&random), 0.03f));
        place.y = 0.38f * size;
        stone pebble = {sky_affine_compose(place, turn, (sky_vec3){1.15f * size, 0.6f * size, 0.85f * size}),
                        colors[(size_t)i % SKY_COUNT(colors)], 12, .sharpness = 6};
        cut(&pebble, &random);
        add_stone(garden, &pebble, segments[garden->detail]);
    }
}

/* The shell */

enum { RIBS = 13 };
#define SHELL_LENGTH 0.2f

static const sky_vec3 cream = {0.97f, 0.9f, 0.8f}, coral = {0.9f, 0.55f, 0.42f};

/* Ribs fan out from the hinge, at v = 0. */
static sky_patch_point shell_at(const void *shape, float u, float v)
{
    const bool ribbed = *(const bool *)shape;
    const float across = 2 * u - 1, rib = ribbed ? (float)(1 - sky_cos(2 * SKY_PI * RIBS * u)) / 2 : 0.5f;
    const float reach = SHELL_LENGTH * v * (0.97f - 0.3f * across * across + 0.03f * rib);
    const float arch = (float)sky_sin(SKY_PI * sky_pow(v, 0.7)),
                dome = sqrtf(fmaxf(arch * (1 - across * across), 0));
    sky_vec3 position = sky_vec3_scale(sky_leaning(180 - 50 * across, 90), reach);
    position.y = SHELL_LENGTH * (0.2f * dome * sqrtf(dome) + 0.03f * rib * v);
    position.z += SHELL_LENGTH / 2;
    const float bands = (float)(1 + sky_sin(22 * v)) / 2;
    return (sky_patch_point){position,
                             sky_vec3_lerp(cream, coral, 0.35f * (1 - rib) + 0.3f * bands + 0.3f * (1 - v))};
}

/* The flat wings on both sides of the hinge. */
static sky_patch_point wings_at(const void *unused, float u, float v)
{
    (void)unused;
    const float across = 2 * u - 1;
    const sky_vec3 position = {across * (0.22f + 0.04f * v), 0.06f * (1 - fabsf(across)), 0.5f - 0.2f * v};
    return (sky_patch_point){sky_vec3_scale(position, SHELL_LENGTH),
                             sky_vec3_lerp(coral, cream, fabsf(across) / 2)};
}

void sky_grow_shell(sky_garden *garden)
{
    static const int columns[] = {4 * RIBS, 2 * RIBS, 6}, rows[] = {12, 6, 3};
    const int detail = garden->detail;
    sky_garden_add(garden, (sky_patch){shell_at, &(bool){detail < 2}, columns[detail], rows[detail], true});
    sky_garden_add(garden, (sky_patch){wings_at, NULL, 2, 1, true});
}
