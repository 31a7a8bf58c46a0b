#include "systems/animation/anatomy.h"

#include "media/rig/names.h"

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

const char *const sky_body_part_names[SKY_BODY_PARTS] = {
    "hips",          "spine",        "chest",         "neck",         "head",          "leftShoulder",
    "rightShoulder", "leftUpperArm", "rightUpperArm", "leftLowerArm", "rightLowerArm", "leftHand",
    "rightHand",     "leftUpperLeg", "rightUpperLeg", "leftLowerLeg", "rightLowerLeg", "leftFoot",
    "rightFoot",     "leftToes",     "rightToes",
};

static const struct {
    sky_body_part part;
    const char *const *names;
} spellings[] = {
    {SKY_HIPS, WORDS("hips", "hip", "pelvis")},
    {SKY_SPINE, WORDS("spine", "abdomen", "torso")},
    {SKY_CHEST, WORDS("chest", "upperchest")},
    {SKY_NECK, WORDS("neck")},
    {SKY_HEAD, WORDS("head")},
    {SKY_SHOULDER, WORDS("shoulder", "clavicle", "collar")},
    {SKY_UPPER_ARM, WORDS("upperarm", "uparm", "armupper", "arm")},
    {SKY_LOWER_ARM, WORDS("lowerarm", "forearm", "armlower", "elbow")},
    {SKY_HAND, WORDS("hand", "wrist")},
    {SKY_UPPER_LEG, WORDS("upperleg", "upleg", "legupper", "thigh")},
    {SKY_LOWER_LEG, WORDS("lowerleg", "leglower", "leg", "calf", "shin", "knee")},
    {SKY_FOOT, WORDS("foot", "ankle")},
    {SKY_TOES, WORDS("toe", "toes", "ball")},
};

static const char *const fillers[] = {"b", "bip", "bone",  "base",      "c",        "cc", "def",
                                      "j", "jnt", "joint", "mixamorig", "skeleton", NULL};

/* A name in lower case, without its side, numbers and fillers. */
typedef struct gist {
    char text[32];
    size_t size;
    sky_body_side side; /* SKY_BODY_SIDES for the middle */
} gist;

static bool is_capital(char c)
{
    return sky_lower(c) != c;
}

static bool is_small(char c)
{
    return sky_upper(c) != c;
}

/* "LHand_end" has the words L, Hand and end. */
static size_t word_end(sky_str name, size_t start)
{
    size_t end = start;
    while (end < name.size && is_capital(name.data[end]))
        end++;
    if (end > start + 1 && end < name.size && is_small(name.data[end]))
        return end - 1;
    while (end < name.size && is_small(name.data[end]))
        end++;
    return end;
}

/* Takes the side off the latest word, where that starts with it. */
static void take_side(gist *made, size_t start, const char *name, sky_body_side side)
{
    const sky_str word = {made->text + start, made->size - start};
    const size_t size = word.size == 1 ? 1 : strlen(name);
    if (!sky_str_starts_with(word, (sky_str){name, size}))
        return;
    memmove(made->text + start, word.data + size, word.size - size);
    made->size -= size;
    made->side = side;
}

static gist gist_of(sky_str name)
{
    gist made = {.side = SKY_BODY_SIDES};
    for (size_t at = 0; at < name.size;) {
        const size_t start = made.size, end = word_end(name, at);
        for (size_t i = at; i < end && made.size < sizeof made.text; i++)
            made.text[made.size++] = sky_lower(name.data[i]);
        take_side(&made, start, "left", SKY_LEFT_SIDE);
        take_side(&made, start, "right", SKY_RIGHT_SIDE);
        if (sky_name_index(fillers, (sky_str){made.text + start, made.size - start}) != SKY_NOT_FOUND)
            made.size = start;
        at = SKY_MAX(end, at + 1);
    }
    return made;
}

/* SKY_BODY_PARTS for none. */
static int part_named(const char *name)
{
    const gist made = gist_of(sky_rig_bare_name(sky_str_of(name)));
    for (size_t i = 0; i < SKY_COUNT(spellings); i++) {
        const bool is_paired = spellings[i].part >= SKY_SHOULDER;
        if (is_paired == (made.side != SKY_BODY_SIDES) &&
            sky_name_index(spellings[i].names, (sky_str){made.text, made.size}) != SKY_NOT_FOUND)
            return (int)spellings[i].part + (is_paired ? (int)made.side : 0);
    }
    return SKY_BODY_PARTS;
}

static int first_fork(const sky_skeleton *skeleton)
{
    bool has_child[SKY_MAX_BONES] = {0};
    int fork = skeleton->count;
    for (int i = 0; i < skeleton->count; i++) {
        const int parent = skeleton->bones[i].parent;
        if (parent == SKY_NO_BONE)
            continue;
        fork = has_child[parent] ? SKY_MIN(fork, parent) : fork;
        has_child[parent] = true;
    }
    return fork < skeleton->count ? fork : 0;
}

static sky_vec3 way_between(const sky_skeleton *skeleton, int from, int to)
{
    return sky_vec3_sub(sky_rest_position(skeleton, to), sky_rest_position(skeleton, from));
}

static void measure(const sky_skeleton *skeleton, sky_anatomy *anatomy)
{
    const int *bones = anatomy->bones;
    if (anatomy->is_humanoid) {
        const sky_vec3 rightward =
            way_between(skeleton, bones[SKY_UPPER_LEG], bones[SKY_UPPER_LEG + SKY_RIGHT_SIDE]);
        anatomy->facing = 90 * roundf(sky_yaw_toward(sky_vec3_cross(SKY_UPWARD, rightward)) / 90);
        anatomy->size = sky_vec3_length(way_between(skeleton, bones[SKY_UPPER_LEG], bones[SKY_LOWER_LEG])) +
                        sky_vec3_length(way_between(skeleton, bones[SKY_LOWER_LEG], bones[SKY_FOOT]));
    } else {
        anatomy->size = sky_rest_position(skeleton, bones[SKY_HIPS]).y;
    }
    if (!(anatomy->size > 1e-4f && isfinite(anatomy->size)))
        anatomy->size = 1;
}

sky_anatomy sky_anatomy_of(const sky_skeleton *skeleton)
{
    sky_anatomy anatomy = {.is_humanoid = true};
    int *bones = anatomy.bones, top_of_spine = SKY_NO_BONE;
    for (int part = 0; part < SKY_BODY_PARTS; part++)
        bones[part] = SKY_NO_BONE;
    for (int i = 0; i < skeleton->count; i++) {
        const int part = part_named(skeleton->bones[i].name);
        if (part < SKY_BODY_PARTS && bones[part] == SKY_NO_BONE)
            bones[part] = i;
        else if (part == SKY_SPINE)
            top_of_spine = i;
    }
    if (bones[SKY_CHEST] == SKY_NO_BONE)
        bones[SKY_CHEST] = top_of_spine;
    for (int part = SKY_UPPER_ARM; part < SKY_TOES; part++)
        anatomy.is_humanoid &= bones[part] != SKY_NO_BONE;
    if (bones[SKY_HIPS] == SKY_NO_BONE)
        bones[SKY_HIPS] = first_fork(skeleton);
    measure(skeleton, &anatomy);
    return anatomy;
}

int sky_anatomy_part(const sky_anatomy *anatomy, int bone)
{
    int part = 0;
    while (part < SKY_BODY_PARTS && anatomy->bones[part] != bone)
        part++;
    return part;
}

/* The next joint of an arm or a leg toward the body, or else the parent. */
static int joint_above(const sky_skeleton *skeleton, const sky_anatomy *anatomy, int bone)
{
    for (int part = SKY_LOWER_ARM; part < SKY_TOES; part++) {
        const int above = anatomy->bones[part - SKY_BODY_SIDES];
        if (anatomy->bones[part] == bone && above != SKY_NO_BONE && sky_bone_is_within(skeleton, bone, above))
            return above;
    }
    return skeleton->bones[bone].parent;
}

bool sky_limb_ending_in(const sky_skeleton *skeleton, const sky_anatomy *anatomy, int end, sky_limb *limb)
{
    limb->end = end;
    limb->lower = end == SKY_NO_BONE ? SKY_NO_BONE : joint_above(skeleton, anatomy, end);
    limb->upper = limb->lower == SKY_NO_BONE ? SKY_NO_BONE : joint_above(skeleton, anatomy, limb->lower);
    return limb->upper != SKY_NO_BONE;
}
