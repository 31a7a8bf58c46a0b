#include "systems/animation/tools/presets.h"

#include "base/number.h"
#include "media/rig/names.h"

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define MOVING "Locomotion"

enum { MOST_CLIPS = SKY_MOST_ANIM_PARAMETERS - 16 }; /* each gets a trigger */

typedef enum role {
    IDLE,
    WALK,
    RUN,
    SPRINT,
    BACK,
    LEFT,
    RIGHT,
    RUN_BACK,
    RUN_LEFT,
    RUN_RIGHT,
    JUMP,
    FALL,
    ROLES
} role;
static const char *const role_names[] = {"idle",    "walk",    "run",      "sprint", "back", "left", "right",
                                         "runBack", "runLeft", "runRight", "jump",   "fall", NULL};

/* To the right and forward, in meters a second, for a clip that does not travel. */
static const float usual_velocities[JUMP][2] = {{0, 0},     {0, 1.5f}, {0, 4},  {0, 6.5f}, {0, -1.5f},
                                                {-1.5f, 0}, {1.5f, 0}, {0, -4}, {-4, 0},   {4, 0}};

typedef struct draft {
    sky_arena *arena;
    const sky_rig *rig;
    const char *clips[MOST_CLIPS];
    size_t clip_count;
    const char *roles[ROLES]; /* some of the clips, or NULL */
    sky_json *parameters, *drive, *states, *transitions;
} draft;

/* Choosing clips */

static sky_str short_name(const char *clip)
{
    sky_str name = sky_str_of(clip);
    const char *mark = strrchr(clip, '#');
    return sky_rig_bare_name(mark && mark[1] ? sky_str_of(mark + 1) : name);
}

static bool mentions(const char *clip, const char *const *words)
{
    const sky_str name = short_name(clip);
    for (; *words; words++) {
        const sky_str word = sky_str_of(*words);
        for (size_t at = 0; at + word.size <= name.size; at++) {
            if (sky_str_equal_ignoring_case(sky_str_slice(name, at, at + word.size), word))
                return true;
        }
    }
    return false;
}

static role role_of(const char *clip)
{
    const bool runs = mentions(clip, WORDS("run", "jog", "trot")),
               moves = runs || mentions(clip, WORDS("walk", "strafe"));
    if (mentions(clip, WORDS("jump", "fall")))
        return mentions(clip, WORDS("jump")) ? JUMP : FALL;
    if (!moves)
        return mentions(clip, WORDS("sprint", "gallop"))          ? SPRINT
               : mentions(clip, WORDS("idle", "stand", "survey")) ? IDLE
                                                                  : ROLES;
    if (mentions(clip, WORDS("back")))
        return runs ? RUN_BACK : BACK;
    if (mentions(clip, WORDS("left")))
        return runs ? RUN_LEFT : LEFT;
    if (mentions(clip, WORDS("right")))
        return runs ? RUN_RIGHT : RIGHT;
    return runs ? RUN : WALK;
}

/* Of "Walk" and "Walk_Injured", the plainer gets the role. */
static void add_clip(draft *d, const char *clip)
{
    const role its = role_of(clip);
    if (d->clip_count == MOST_CLIPS)
        return;
    d->clips[d->clip_count++] = clip;
    if (its < ROLES && (!d->roles[its] || short_name(clip).size < short_name(d->roles[its]).size))
        d->roles[its] = clip;
}

static bool assign(draft *d, const sky_json *choice, sky_error *err)
{
    const size_t its = sky_name_index(role_names, sky_json_key(choice));
    if (its == SKY_NOT_FOUND) {
        sky_error_set(err, SKY_ERR_INVALID_ARGUMENTS, "`clips` has no role \"%s\"", choice->key);
        return sky_hint_names(role_names, sky_json_key(choice), err);
    }
    d->roles[its] = choice->size > 0 ? choice->string : NULL;
    return true;
}

static bool choose(draft *d, const sky_json *choice, sky_error *err)
{
    const bool is_list = sky_json_is(choice, SKY_JSON_ARRAY);
    if (choice && !is_list && choice->kind != SKY_JSON_OBJECT)
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS,
                        "`clips` must be a list of clips, or an object like {\"walk\": \"Stroll\"}");
    for (sky_reel reel = {0}; !is_list && sky_rig_next_reel(d->rig, &reel);)
        add_clip(d, reel.clip->name);
    SKY_JSON_EACH(item, choice) {
        if (item->kind != SKY_JSON_STRING)
            return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "`clips` must hold the names of clips, not %s",
                            sky_json_kind_name(item));
        if (!sky_rig_require(d->rig, sky_json_str(item), err) || (!is_list && !assign(d, item, err)))
            return false;
        if (is_list)
            add_clip(d, item->string);
    }
    return true;
}

/* Writing */

static void declare(const draft *d, const char *name, const char *type, bool is_driven)
{
    sky_json_add(d->parameters, name, sky_json_text(d->arena, type));
    if (is_driven)
        sky_json_add(d->drive, name, sky_json_text(d->arena, name));
}

static void add_state(const draft *d, const char *name, const char *clip, bool loops)
{
    sky_json *state = sky_json_add(d->states, name, sky_json_object(d->arena));
    sky_json_add(state, "clip", sky_json_text(d->arena, clip));
    if (!loops)
        sky_json_add(state, "loop", sky_json_bool(d->arena, false));
}

static sky_json *add_transition(const draft *d, const char *from, const char *to, const char *when)
{
    sky_json *transition = sky_json_push(d->transitions, sky_json_object(d->arena));
    sky_json_add(transition, "from", sky_json_text(d->arena, from));
    sky_json_add(transition, "to", sky_json_text(d->arena, to));
    if (when)
        sky_json_add(transition, "when", sky_json_text(d->arena, when));
    return transition;
}

/* The state's name in lower case, as one word that no parameter has yet. */
static const char *trigger_for(const draft *d, const char *state)
{
    char word[64] = "";
    for (size_t i = 0; state[i] && i + 1 < sizeof word; i++)
        word[i] =
            (char)(sky_lower(state[i]) != sky_upper(state[i]) || sky_is_digit(state[i]) ? sky_lower(state[i])
                                                                                        : '_');
    const char *name = sky_arena_text(d->arena, sky_str_of(word[0] ? word : "play"));
    for (int number = 2; sky_json_get(d->parameters, name) && !d->arena->failed; number++)
        name = sky_arena_printf(d->arena, "%s_%d", word, number);
    return name;
}

/* A state with a trigger. Unless it loops or is a death, it leads back `home`. */
static void add_action(const draft *d, const char *name, const char *clip, bool loops, const char *home)
{
    if (sky_json_get(d->states, name))
        return;
    const char *trigger = trigger_for(d, name);
    declare(d, trigger, "trigger", false);
    add_state(d, name, clip, loops);
    add_transition(d, "any", name, trigger);
    if (!loops && strcmp(name, home) != 0 && !mentions(clip, WORDS("death", "die", "dying", "dead")))
        add_transition(d, name, home, NULL);
}

static const char *state_name(const draft *d, const char *clip)
{
    return sky_arena_text(d->arena, short_name(clip));
}

static const char *write_clips(const draft *d)
{
    const char *first = d->roles[IDLE] ? d->roles[IDLE] : d->clips[0], *home = state_name(d, first);
    add_action(d, home, first, true, home);
    for (size_t i = 0; i < d->clip_count; i++) {
        const bool plays_once =
            mentions(d->clips[i], WORDS("jump", "land", "attack", "hit", "hurt", "punch", "kick", "throw",
                                        "shoot", "wave", "cheer", "roll", "death", "die", "dying", "dead"));
        add_action(d, state_name(d, d->clips[i]), d->clips[i], !plays_once, home);
    }
    return home;
}

/* A clip's own speed keeps its feet from sliding. */
static void add_motion(const draft *d, sky_json *motions, role its, bool is_2d)
{
    const sky_vec3 travel = sky_rig_velocity(d->rig, sky_rig_find(d->rig, sky_str_of(d->roles[its])));
    const float speed = sky_vec3_length(sky_affine_direction(sky_entity_world(d->rig->wearer), travel));
    const float *usual = usual_velocities[its], usual_speed = fabsf(usual[0]) + fabsf(usual[1]);
    const float scale = its != IDLE && speed > 0 && speed < 1e6f ? speed / usual_speed : 1;
    const float place[] = {(float)sky_round_decimals(usual[0] * scale, 2),
                           (float)sky_round_decimals(usual[1] * scale, 2)};
    sky_json *motion = sky_json_push(motions, sky_json_object(d->arena));
    sky_json_add(motion, "clip", sky_json_text(d->arena, d->roles[its]));
    sky_json_add(motion, is_2d ? "pos" : "at",
                 is_2d ? sky_json_floats(d->arena, place, 2) : sky_json_float(d->arena, place[1]));
}

static void write_blend(const draft *d, bool is_2d)
{
    sky_json *state = sky_json_add(d->states, MOVING, sky_json_object(d->arena));
    sky_json *blend = sky_json_add(state, is_2d ? "blend2d" : "blend", sky_json_object(d->arena));
    for (const char *const *name = is_2d ? WORDS("x", "y") : WORDS("speed"); *name; name++) {
        declare(d, *name, "float", true);
        sky_json_add(blend, is_2d ? *name : "parameter", sky_json_text(d->arena, *name));
    }
    sky_json *motions = sky_json_add(blend, "motions", sky_json_array(d->arena));
    for (role its = IDLE; its < (is_2d ? JUMP : BACK); its++) {
        if (d->roles[its])
            add_motion(d, motions, its, is_2d);
    }
}

/* A character that leaves the ground is in the air until it lands, however long the clip is. */
static void write_air(const draft *d)
{
    declare(d, "rise", "float", true);
    declare(d, "grounded", "bool", true);
    add_state(d, "Air", d->roles[JUMP] ? d->roles[JUMP] : d->roles[FALL], !d->roles[JUMP]);
    if (d->roles[FALL]) {
        add_state(d, "Fall", d->roles[FALL], true);
        add_transition(d, "Fall", MOVING, "grounded");
    }
    sky_json_add(add_transition(d, MOVING, "Air", "!grounded and rise > 1"), "duration",
                 sky_json_float(d->arena, 0.1f));
    add_transition(d, MOVING, d->roles[FALL] ? "Fall" : "Air", "!grounded and rise < -4");
    sky_json_add(add_transition(d, "Air", MOVING, "grounded"), "interruptible",
                 sky_json_bool(d->arena, true));
    if (d->roles[FALL])
        add_transition(d, "Air", "Fall", "rise < -4");
    if (d->roles[JUMP])
        add_action(d, "Jump", d->roles[JUMP], false, MOVING);
}

static bool is_cast(const draft *d, const char *clip, bool is_2d)
{
    for (role its = IDLE; its < ROLES; its++) {
        if (d->roles[its] && (is_2d || its < BACK || its >= JUMP) &&
            sky_rig_find(d->rig, sky_str_of(d->roles[its])).clip ==
                sky_rig_find(d->rig, sky_str_of(clip)).clip)
            return true;
    }
    return false;
}

static const char *write_locomotion(const draft *d, bool is_2d)
{
    write_blend(d, is_2d);
    if (d->roles[JUMP] || d->roles[FALL])
        write_air(d);
    for (size_t i = 0; i < d->clip_count; i++) {
        if (!is_cast(d, d->clips[i], is_2d))
            add_action(d, state_name(d, d->clips[i]), d->clips[i], false, MOVING);
    }
    return MOVING;
}

static bool check_choice(const draft *d, sky_controller_preset preset, sky_error *err)
{
    if (preset == SKY_PRESET_CLIPS ? d->clip_count > 0 : d->roles[IDLE] || d->roles[WALK] || d->roles[RUN])
        return true;
    sky_error_set(err, SKY_ERR_NOT_FOUND, "\"%s\" has no clip%s", sky_string_text(d->rig->entity->name),
                  d->clip_count > 0 ? " that is named like idle, walk or run" : "s");
    return sky_hint(err, d->clip_count > 0 ? "say which is which, as in clips: {\"idle\": \"A\", \"walk\": "
                                             "\"B\"}, or use the preset \"clips\""
                                           : "name a `library` that has some");
}

sky_json *sky_preset_controller(sky_arena *arena, const sky_rig *rig, sky_controller_preset preset,
                                const sky_json *choice, sky_error *err)
{
    draft d = {arena,
               rig,
               .parameters = sky_json_object(arena),
               sky_json_object(arena),
               sky_json_object(arena),
               sky_json_array(arena)};
    if (!choose(&d, choice, err) || !check_choice(&d, preset, err))
        return NULL;
    const char *home =
        preset == SKY_PRESET_CLIPS ? write_clips(&d) : write_locomotion(&d, preset == SKY_PRESET_DIRECTIONAL);
    sky_json *json = sky_json_object(arena);
    sky_json_add(json, "parameters", d.parameters);
    if (sky_json_first(d.drive))
        sky_json_add(json, "drive", d.drive);
    sky_json *layer =
        sky_json_push(sky_json_add(json, "layers", sky_json_array(arena)), sky_json_object(arena));
    sky_json_add(layer, "name", sky_json_text(arena, "Base"));
    sky_json_add(layer, "default", sky_json_text(arena, home));
    sky_json_add(layer, "states", d.states);
    sky_json_add(layer, "transitions", d.transitions);
    return !arena->failed || sky_fail_memory(err) ? json : NULL;
}
