#include "systems/animation/controller.h"

#define LARGEST_VALUE 1e9

const char *const sky_anim_type_names[] = {"float", "int", "bool", "trigger", NULL};

int sky_controller_parameter(const sky_controller *controller, sky_str name, sky_error *err)
{
    for (size_t i = 0; i < controller->parameter_count; i++) {
        if (sky_str_is(name, controller->parameters[i].name))
            return (int)i;
    }
    const char *names[SKY_MOST_ANIM_PARAMETERS + 1] = {0};
    for (size_t i = 0; i < controller->parameter_count; i++)
        names[i] = controller->parameters[i].name;
    sky_error_set(err, SKY_ERR_NOT_FOUND, "there is no parameter \"%.*s\"", SKY_STR_ARG(name));
    if (names[0])
        sky_hint_names(names, name, err);
    else
        sky_error_hint(err, "declare it under \"parameters\" in a controller; animator_setup makes one");
    return SKY_NO_PARAMETER;
}

const sky_anim_state *sky_layer_state(const sky_anim_layer *layer, sky_str name)
{
    const sky_anim_state *alike = NULL;
    for (const sky_anim_state *state = layer->states; state < layer->states + layer->state_count; state++) {
        if (sky_str_is(name, state->name))
            return state;
        if (!alike && sky_str_equal_ignoring_case(name, sky_str_of(state->name)))
            alike = state;
    }
    return alike;
}

float sky_anim_value(sky_anim_type type, double number)
{
    const double bounded = isnan(number) ? 0 : SKY_CLAMP(number, -LARGEST_VALUE, LARGEST_VALUE);
    return (float)(type == SKY_ANIM_FLOAT ? bounded : type == SKY_ANIM_INT ? trunc(bounded) : bounded != 0);
}

/* Blends */

static void share_along_line(const sky_anim_state *state, float x, float *shares)
{
    size_t above = 0;
    while (above < state->motion_count && state->motions[above].x <= x)
        above++;
    if (above == 0 || above == state->motion_count) {
        shares[above == 0 ? 0 : above - 1] = 1;
        return;
    }
    const float low = state->motions[above - 1].x, high = state->motions[above].x;
    shares[above] = (x - low) / (high - low);
    shares[above - 1] = 1 - shares[above];
}

/* Gradient bands: a motion fades out on the way to each of the others, and the lowest of these counts. */
static float band_of(const sky_anim_state *state, const sky_motion *own, float x, float y)
{
    double least = 1;
    for (const sky_motion *other = state->motions; other < state->motions + state->motion_count; other++) {
        const double dx = (double)other->x - own->x, dy = (double)other->y - own->y, far = dx * dx + dy * dy;
        if (far > 0)
            least = SKY_MIN(least, 1 - (((double)x - own->x) * dx + ((double)y - own->y) * dy) / far);
    }
    return (float)SKY_MAX(least, 0);
}

/* The nearest motion always has a band of a half or more, so the sum is never zero. */
static void share_over_plane(const sky_anim_state *state, float x, float y, float *shares)
{
    float sum = 0;
    for (size_t i = 0; i < state->motion_count; i++)
        sum += shares[i] = band_of(state, &state->motions[i], x, y);
    for (size_t i = 0; i < state->motion_count; i++)
        shares[i] /= sum;
}

void sky_blend_shares(const sky_anim_state *state, float x, float y, float *shares)
{
    memset(shares, 0, state->motion_count * sizeof *shares);
    if (state->motion_count == 0)
        return;
    if (state->y == SKY_NO_PARAMETER)
        share_along_line(state, x, shares);
    else
        share_over_plane(state, x, y, shares);
}

/* A bare clip */

const sky_controller *sky_bare_clip_init(sky_bare_clip *bare, const char *clip)
{
    const int none = SKY_NO_PARAMETER;
    *bare = (sky_bare_clip){
        {"", .layers = &bare->layer, .layer_count = 1, .drive = {none, none, none, none, none, none}},
        {"Base", &bare->state, &bare->state, 1, .weight = 1, .weight_parameter = none},
        {clip, &bare->motion, 1, none, none, .speed = 1, .speed_parameter = none, .is_bare = true},
        {clip},
    };
    return &bare->controller;
}

static const void *parse_bare_clip(sky_arena *arena, sky_str text, sky_error *err)
{
    sky_bare_clip *bare = sky_arena_new(arena, sky_bare_clip);
    return bare || sky_fail_memory(err) ? sky_bare_clip_init(bare, sky_arena_text(arena, text)) : NULL;
}

const sky_controller *sky_sim_bare_clip(sky_sim *sim, sky_str clip, sky_error *err)
{
    static const sky_text_format format = {"", parse_bare_clip};
    sky_heap *heap = sky_sim_scene(sim)->heap;
    sky_string *name = sky_string_intern(heap, clip);
    const sky_controller *made =
        name || sky_fail_memory(err) ? sky_sim_read_text(sim, &format, name, err) : NULL;
    sky_string_release(heap, name);
    return made;
}
