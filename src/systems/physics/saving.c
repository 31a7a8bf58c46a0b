/* Physics in a saved game. Each record is an array of its members in the order of a table. A touch is saved
 * with both of its parties, since only one of them may be in the game. */
#include "systems/physics/state.h"

#define LARGEST_NUMBER 1e30 /* in a record that makes sense */

typedef enum cell_kind { UINT, INT, FLAG, FLOATS, DOUBLES } cell_kind;

typedef struct cell {
    cell_kind kind;
    size_t offset, size;
} cell;

typedef struct layout {
    const char *key;
    size_t size;
    int (*order)(const void *, const void *);
    bool has_two_ids; /* at its start; else one */
    cell cells[9];
} layout;

#define CELL(kind, type, member) \
    { \
        kind, offsetof(type, member), sizeof(((type *)NULL)->member) \
    }

static const layout body_layout = {"body",
                                   sizeof(sky_body_state),
                                   sky_by_leading_id,
                                   false,
                                   {CELL(UINT, sky_body_state, id), CELL(INT, sky_body_state, motion),
                                    CELL(FLOATS, sky_body_state, still), CELL(FLOATS, sky_body_state, anchor),
                                    CELL(FLOATS, sky_body_state, force), CELL(FLOATS, sky_body_state, torque),
                                    CELL(UINT, sky_body_state, mark), CELL(UINT, sky_body_state, island)}};

static const layout tie_layout = {"joint",
                                  sizeof(sky_tie),
                                  sky_by_leading_id,
                                  false,
                                  {CELL(UINT, sky_tie, id), CELL(UINT, sky_tie, ends),
                                   CELL(UINT, sky_tie, layout), CELL(UINT, sky_tie, mark),
                                   CELL(DOUBLES, sky_tie, rest), CELL(DOUBLES, sky_tie, length)}};

static const layout load_layout = {"loads",
                                   sizeof(sky_load),
                                   sky_by_load,
                                   true,
                                   {CELL(UINT, sky_load, key), CELL(FLOATS, sky_load, seconds),
                                    CELL(FLOATS, sky_load, offsets), CELL(FLOATS, sky_load, impulses)}};

static const layout pairing_layout = {
    "touching",
    sizeof(sky_pairing),
    sky_by_pairing,
    true,
    {CELL(UINT, sky_pairing, a), CELL(UINT, sky_pairing, b), CELL(FLAG, sky_pairing, is_trigger)}};

static const layout touch_layout = {"news",
                                    sizeof(sky_touch),
                                    sky_by_touch,
                                    true,
                                    {CELL(UINT, sky_touch, a), CELL(UINT, sky_touch, b),
                                     CELL(FLAG, sky_touch, is_trigger), CELL(FLAG, sky_touch, has_ended),
                                     CELL(FLOATS, sky_touch, point), CELL(FLOATS, sky_touch, normal),
                                     CELL(FLOATS, sky_touch, speed), CELL(FLOATS, sky_touch, impulse)}};

static const size_t widths[] = {sizeof(uint64_t), sizeof(int32_t), sizeof(bool), sizeof(float),
                                sizeof(double)};

static bool concerns(const layout *form, const void *record, sky_id id)
{
    sky_id ids[2];
    memcpy(ids, record, sizeof ids);
    return ids[0] == id || (form->has_two_ids && ids[1] == id);
}

/* Saving */

static sky_json *json_of(sky_arena *arena, cell_kind kind, const void *value)
{
    switch (kind) {
    case UINT:
        return sky_json_uint(arena, *(const uint64_t *)value);
    case INT:
        return sky_json_number(arena, *(const int32_t *)value);
    case FLAG:
        return sky_json_bool(arena, *(const bool *)value);
    case FLOATS:
        return sky_json_number(arena, *(const float *)value);
    default:
        return sky_json_number(arena, *(const double *)value);
    }
}

static void save_list(sky_arena *arena, sky_json **saved, const layout *form, const void *items, size_t count,
                      sky_id id)
{
    sky_json *list = NULL;
    for (size_t i = 0; i < count; i++) {
        const char *record = (const char *)items + i * form->size;
        if (!concerns(form, record, id))
            continue;
        *saved = *saved ? *saved : sky_json_object(arena);
        list = list ? list : sky_json_add(*saved, form->key, sky_json_array(arena));
        sky_json *values = sky_json_push(list, sky_json_array(arena));
        for (const cell *each = form->cells; each->size > 0; each++)
            for (size_t at = 0; at < each->size; at += widths[each->kind])
                sky_json_push(values, json_of(arena, each->kind, record + each->offset + at));
    }
}

sky_json *sky_physics_state_save(const sky_physics_state *state, sky_id id, sky_arena *arena)
{
    const sky_body_state *body = sky_body_state_of(state, id);
    const sky_tie *tie = sky_tie_of(&state->ties, id);
    sky_json *saved = NULL;
    save_list(arena, &saved, &body_layout, body, body != NULL, id);
    save_list(arena, &saved, &tie_layout, tie, tie != NULL, id);
    save_list(arena, &saved, &load_layout, state->loads.items, state->loads.count, id);
    save_list(arena, &saved, &pairing_layout, state->touching.items, state->touching.count, id);
    save_list(arena, &saved, &touch_layout, state->news.items, state->news.count, id);
    return saved;
}

/* Loading */

static bool read_value(const sky_json *json, cell_kind kind, void *value)
{
    if (kind == UINT)
        return sky_json_is(json, SKY_JSON_NUMBER) && sky_json_to_uint64(json, value);
    if (kind == FLAG)
        return sky_json_is(json, SKY_JSON_BOOL) && (*(bool *)value = json->boolean, true);
    if (!sky_json_is(json, SKY_JSON_NUMBER) ||
        !(fabs(json->number) <= (kind == INT ? INT32_MAX : LARGEST_NUMBER)))
        return false;
    if (kind == INT)
        *(int32_t *)value = (int32_t)json->number;
    else if (kind == FLOATS)
        *(float *)value = (float)json->number;
    else
        *(double *)value = json->number;
    return true;
}

static bool read_record(const layout *form, const sky_json *values, char *record)
{
    const sky_json *value = sky_json_first(values);
    for (const cell *each = form->cells; each->size > 0; each++)
        for (size_t at = 0; at < each->size; at += widths[each->kind], value = value->next)
            if (!read_value(value, each->kind, record + each->offset + at))
                return false;
    sky_id ids[2];
    memcpy(ids, record, sizeof ids);
    return ids[0] > 0 && (!form->has_two_ids || ids[0] < ids[1]);
}

static void drop(const layout *form, char *items, size_t *count, sky_id id)
{
    size_t kept = 0;
    for (size_t i = 0; i < *count; i++)
        if (!concerns(form, items + i * form->size, id) && kept++ != i)
            memcpy(items + (kept - 1) * form->size, items + i * form->size, form->size);
    *count = kept;
}

/* The list has room for all that was saved. */
static void load_list(const layout *form, void *items, size_t *count, sky_id id, const sky_json *saved)
{
    drop(form, items, count, id);
    SKY_JSON_EACH(values, sky_json_get(saved, form->key)) {
        union {
            sky_body_state body;
            sky_tie tie;
            sky_load load;
            sky_touch touch;
        } record = {0};
        if (read_record(form, values, (char *)&record) && concerns(form, &record, id) &&
            (*count == 0 || !bsearch(&record, items, *count, form->size, form->order)))
            sky_sorted_insert(items, count, form->size, &record, form->order);
    }
}

static size_t count_in(const sky_json *saved, const layout *form)
{
    const sky_json *list = sky_json_get(saved, form->key);
    return sky_json_first(list) ? list->size : 0;
}

#define LOAD(form, array) \
    (sky_array_reserve(array, (array)->count + count_in(saved, form)) && \
     (load_list(form, (array)->items, &(array)->count, id, saved), true))

bool sky_physics_state_load(sky_physics_state *state, sky_id id, const sky_json *saved)
{
    return LOAD(&body_layout, &state->bodies) && LOAD(&tie_layout, &state->ties) &&
           LOAD(&load_layout, &state->loads) && LOAD(&pairing_layout, &state->touching) &&
           LOAD(&touch_layout, &state->news);
}
