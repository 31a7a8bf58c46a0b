/* Grasses, a fern and flowers. Each leaf has a seed of its own, so it keeps its place at every detail level,
 * where fewer and wider ones cover as much. */
#include "media/nature/patch.h"

typedef enum outline { BLADE, OVAL, STALK } outline;

/* A strip along an arc. */
typedef struct leaf {
    sky_vec3 root;
    float heading, tilt, bend; /* degrees; the tilt grows by `bend`, which is not 0, from root to tip */
    float length, width;
    outline outline;
    sky_vec3 root_color, tip_color;
    float roll; /* degrees about its own length */
} leaf;

static sky_vec3 along(const leaf *l, float v)
{
    const sky_vec3 from = sky_leaning(l->heading, l->tilt - 90),
                   to = sky_leaning(l->heading, l->tilt + l->bend * v - 90);
    return sky_vec3_add(l->root,
                        sky_vec3_scale(sky_vec3_sub(to, from), l->length / (float)sky_radians(l->bend)));
}

static sky_patch_point leaf_at(const void *shape, float u, float v)
{
    const leaf *l = shape;
    const float widths[] = {[BLADE] = 1 - v * v, [OVAL] = 2 * sqrtf(v * (1 - v)), [STALK] = 1 - v / 3};
    float rolled, level;
    sky_sincos_degrees(l->roll, &rolled, &level);
    const sky_vec3 side =
        sky_vec3_add(sky_vec3_scale(sky_leaning(l->heading + 90, 90), level),
                     sky_vec3_scale(sky_leaning(l->heading, l->tilt + l->bend * v + 90), rolled));
    return (sky_patch_point){
        sky_vec3_add(along(l, v), sky_vec3_scale(side, (u - 0.5f) * l->width * widths[l->outline])),
        sky_vec3_lerp(l->root_color, l->tip_color, v)};
}

static void add_leaf(sky_garden *garden, const leaf *l, int segments)
{
    sky_garden_add(garden,
                   (sky_patch){leaf_at, l, 1, SKY_MAX(segments, 1), .has_back = true, .uplift = 0.9f});
}

/* Two strips at a right angle show from every side. */
static void add_crossed(sky_garden *garden, leaf l, int segments)
{
    add_leaf(garden, &l, segments);
    l.roll += 90;
    add_leaf(garden, &l, segments);
}

/* Grass */

static const sky_vec3 shaded = {0.17f, 0.31f, 0.1f}, fresh = {0.45f, 0.66f, 0.22f},
                      dry = {0.7f, 0.72f, 0.33f};

static void add_tuft(sky_garden *garden, int count, float radius, float height, int segments)
{
    static const float widening[] = {1, 2.2f, 5.6f};
    for (int i = 0; i < count; i += 1 << garden->detail) {
        sky_random random = sky_random_seeded((uint64_t)count * 1000 + (uint64_t)i);
        leaf blade = {sky_sown(i, count, radius), .outline = BLADE, shaded};
        blade.heading = (float)i * SKY_GOLDEN_DEGREES + sky_between(&random, -70, 70);
        blade.tilt = sky_between(&random, 2, 8) + 16 * (float)i / (float)count;
        blade.bend = sky_between(&random, 12, 70);
        blade.length = height * sky_between(&random, 0.55f, 1.05f);
        blade.width =
            (0.012f + 0.012f * height) * sky_between(&random, 0.8f, 1.3f) * widening[garden->detail];
        blade.roll = sky_between(&random, -40, 40);
        const float dryness = sky_random_unit(&random);
        blade.tip_color = sky_vec3_lerp(fresh, dry, dryness * dryness);
        add_leaf(garden, &blade, segments >> garden->detail);
    }
}

void sky_grow_grass(sky_garden *garden)
{
    add_tuft(garden, 56, 0.17f, 0.42f, 4);
}

/* A stalk from the ground, leaning away from the middle. */
static leaf stalk_of(const sky_garden *garden, sky_random *random, int index, int count, float height)
{
    leaf stalk = {sky_sown(index, count, 0.15f), .width = 0.006f + 0.002f * (float)garden->detail, STALK,
                  shaded, fresh};
    stalk.heading = (float)index * SKY_GOLDEN_DEGREES + sky_between(random, -30, 30);
    stalk.tilt = sky_between(random, 1, 8);
    stalk.bend = sky_between(random, 10, 28);
    stalk.length = height * sky_between(random, 0.7f, 1);
    return stalk;
}

void sky_grow_tall_grass(sky_garden *garden)
{
    enum { STALKS = 8 };
    add_tuft(garden, 52, 0.18f, 0.9f, 5);
    for (int i = 0; i < STALKS; i += 1 << garden->detail) {
        sky_random random = sky_random_seeded((uint64_t)i);
        leaf stalk = stalk_of(garden, &random, i, STALKS, 0.95f);
        stalk.tip_color = dry;
        add_crossed(garden, stalk, 3 - garden->detail);
        const leaf ear = {
            along(&stalk, 0.99f), stalk.heading, stalk.tilt + stalk.bend, 30, 0.15f, 0.02f, OVAL, dry,
            {0.85f, 0.76f, 0.5f}};
        add_crossed(garden, ear, 4 - garden->detail);
    }
}

/* The fern */

/* Pairs of leaflets, longest a third of the way up. */
static void add_leaflets(sky_garden *garden, const leaf *rib)
{
    const int pairs = 18 - 6 * garden->detail;
    for (int i = 0; i < 2 * pairs; i++) {
        const float share = ((float)(i >> 1) + 0.5f) / (float)pairs, v = 0.18f + 0.82f * share;
        const float side = i % 2 ? 1 : -1, rise = sky_leaning(0, rib->tilt + rib->bend * v).y;
        const sky_vec3 green = sky_vec3_lerp(rib->root_color, rib->tip_color, v);
        const leaf leaflet = {
            along(rib, v),
            rib->heading + side * 75,
            80 - 12 * rise,
            28,
            .length = rib->length * 0.2f * fminf(0.65f + 1.6f * share, 1.35f * (1.04f - share)),
            .width = rib->length * (0.95f - 0.3f * share) * (garden->detail > 0 ? 1.25f : 1) / (float)pairs,
            .outline = BLADE,
            sky_vec3_scale(green, 0.85f),
            sky_vec3_scale(green, 1.15f),
            .roll = side * (90 - rib->tilt - rib->bend * v),
        };
        add_leaf(garden, &leaflet, 2 - garden->detail);
    }
}

void sky_grow_fern(sky_garden *garden)
{
    enum { FRONDS = 11 };
    for (int i = 0; i < FRONDS; i++) {
        sky_random random = sky_random_seeded((uint64_t)i);
        const float age = (float)i / (FRONDS - 1); /* the old ones hang low */
        leaf rib = {sky_sown(i, FRONDS, 0.03f),
                    (float)i * SKY_GOLDEN_DEGREES,
                    6 + 34 * age,
                    .width = 0.008f,
                    BLADE,
                    shaded};
        rib.bend = sky_between(&random, 60, 85);
        rib.length = sky_between(&random, 0.6f, 0.75f);
        rib.tip_color = sky_vec3_lerp(fresh, (sky_vec3){0.24f, 0.5f, 0.2f}, age);
        add_leaf(garden, &rib, 6 - 2 * garden->detail);
        add_leaflets(garden, &rib);
    }
}

/* Flowers */

/* A low dome about `root`, of the radius `length`. */
static sky_patch_point heart_at(const void *shape, float u, float v)
{
    const leaf *l = shape;
    const sky_vec3 out = sky_vec3_mul(sky_leaning(360 * u, 90 * (1 - v)), (sky_vec3){1, 0.8f, 1});
    return (sky_patch_point){sky_vec3_add(l->root, sky_vec3_scale(out, l->length)),
                             sky_vec3_lerp(l->root_color, l->tip_color, v)};
}

static void add_blossom(sky_garden *garden, const leaf *stalk, sky_vec3 color, int petals)
{
    const sky_vec3 top = along(stalk, 1), pollen = {1, 0.8f, 0.2f};
    for (int i = 0; i < petals; i++) {
        const float turn = 360 * (float)i / (float)petals, nod = 20 * sky_leaning(0, turn).y;
        const leaf petal = {top,      stalk->heading + turn,
                            55 + nod, 35,
                            0.052f,   (0.17f + 0.03f * (float)garden->detail) / (float)petals,
                            OVAL,     sky_vec3_scale(color, 0.8f),
                            color,    .roll = 10};
        add_leaf(garden, &petal, 4 - garden->detail);
    }
    const leaf heart = {sky_vec3_add(top, (sky_vec3){0, 0.005f, 0}), .length = 0.012f,
                        .root_color = {0.8f, 0.5f, 0.1f}, pollen};
    if (garden->detail < 2)
        sky_garden_add(garden, (sky_patch){heart_at, &heart, 6, 2 - garden->detail});
}

void sky_grow_flowers(sky_garden *garden)
{
    enum { FLOWERS = 9 };
    static const struct {
        sky_vec3 color;
        int petals;
    } kinds[] = {
        {{1, 1, 0.96f}, 9}, {{0.95f, 0.4f, 0.55f}, 6}, {{1, 0.84f, 0.25f}, 5}, {{0.6f, 0.5f, 0.95f}, 6}};
    add_tuft(garden, 24, 0.16f, 0.24f, 3);
    for (int i = 0; i < FLOWERS; i++) {
        sky_random random = sky_random_seeded(100 + (uint64_t)i);
        const leaf stalk = stalk_of(garden, &random, i, FLOWERS, 0.45f);
        add_crossed(garden, stalk, 3 - garden->detail);
        const size_t kind = (size_t)i % SKY_COUNT(kinds);
        add_blossom(garden, &stalk, kinds[kind].color, garden->detail < 2 ? kinds[kind].petals : 4);
        for (int j = garden->detail; j < 2; j++) {
            const leaf side = {along(&stalk, 0.25f + 0.2f * (float)j),
                               stalk.heading + 70 + 160 * (float)j,
                               35,
                               50,
                               0.1f,
                               garden->detail > 0 ? 0.05f : 0.026f,
                               OVAL,
                               shaded,
                               fresh};
            add_leaf(garden, &side, garden->detail > 0 ? 2 : 3);
        }
    }
}
