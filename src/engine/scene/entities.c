/* Making an entity, reading it, and changing what it holds. */
#include "base/utf8.h"
#include "engine/scene/handles.h"
#include "scene/link.h"
#include "scene/pausing.h"
#include "scene/record.h"
#include "scene/tree.h"

static bool check_text(sky_str text, sky_error *err)
{
    return sky_utf8_valid_size(text) == text.size ||
           sky_fail(err, SKY_ERR_INVALID_ENCODING, "the text is not UTF-8");
}

/* The id comes off the counter of the engine's scene, so no tool or script gives it to another. */
static SkyEntity *make_entity(SkyEngine *engine, sky_str name, sky_error *err)
{
    sky_scene *current = sky_require_content(sky_engine_scene(engine), err);
    if (!current || !check_text(name, err) || !sky_workspace_check_not_held(engine->workspace, err))
        return NULL;
    SkyScene *hidden = sky_public_scene_open(engine, SKY_SCENE_HIDDEN);
    sky_fail_memory(err); /* unless the creation has another reason to fail */
    if (!hidden)
        return NULL;

    hidden->content->next_id = SKY_MAX(current->next_id, engine->next_entity_id);
    hidden->top = sky_handle_of(hidden, sky_entity_create(hidden->content, name, err));
    if (!hidden->top) {
        sky_public_scene_close(hidden);
        return NULL;
    }
    current->next_id = engine->next_entity_id = hidden->content->next_id;
    if (sky_workspace_is_playing(engine->workspace))
        sky_sim_record_change(engine->workspace->sim,
                              &(sky_direct_change){SKY_DIRECT_NEXT_ID, current->next_id});
    return sky_entity_retain(hidden->top);
}

SkyEntity *sky_entity_new(SkyEngine *engine, const char *name, SkyError *error)
{
    sky_error err;
    SkyEntity *entity = make_entity(engine, sky_str_of(name), &err);
    return sky_conclude(entity, &err, error) ? entity : NULL;
}

/* Reading */

uint64_t sky_entity_id(SkyEntity *entity)
{
    return entity ? entity->id : 0;
}

bool sky_entity_exists(SkyEntity *entity)
{
    return sky_handle_target(entity);
}

SkyScene *sky_entity_scene(SkyEntity *entity)
{
    return sky_handle_target(entity) && entity->home->kind != SKY_SCENE_HIDDEN ? entity->home : NULL;
}

const char *sky_entity_name(SkyEntity *entity)
{
    const sky_entity *target = sky_handle_target(entity);
    return target ? sky_string_text(target->name) : "";
}

bool sky_entity_is_enabled(SkyEntity *entity)
{
    const sky_entity *target = sky_handle_target(entity);
    return target && target->enabled;
}

bool sky_entity_is_active(SkyEntity *entity)
{
    const sky_entity *target = sky_handle_target(entity);
    return target && target->active;
}

bool sky_entity_is_paused(SkyEntity *entity)
{
    const sky_entity *target = sky_handle_target(entity);
    return target && sky_entity_is_held(entity->home->content, target);
}

SkyEntity *sky_entity_parent(SkyEntity *entity)
{
    const sky_entity *target = sky_handle_target(entity);
    return target ? sky_handle_of(entity->home, target->parent) : NULL;
}

size_t sky_entity_child_count(SkyEntity *entity)
{
    const sky_entity *target = sky_handle_target(entity);
    return target ? sky_child_count(entity->home->content, target) : 0;
}

SkyEntity *sky_entity_child(SkyEntity *entity, size_t index)
{
    const sky_entity *target = sky_handle_target(entity);
    return target ? sky_handle_of(entity->home, sky_child_at(entity->home->content, target, index)) : NULL;
}

char *sky_entity_json(SkyEntity *entity)
{
    const sky_entity *target = sky_handle_target(entity);
    if (!target)
        return NULL;
    sky_arena arena = {0};
    sky_buf text = {0};
    sky_json_write(&text, sky_entity_to_json(&arena, entity->home->content, target));
    text.failed |= arena.failed;
    sky_arena_free(&arena);
    return sky_buf_take(&text);
}

bool sky_entity_has(SkyEntity *entity, const SkyComponentType *type)
{
    const sky_entity *target = sky_handle_target(entity);
    for (size_t i = 0; target && type && i < type->kind_count; i++)
        if (sky_entity_component(target, type->kinds[i]->def))
            return true;
    return false;
}

const void *sky_entity_get(SkyEntity *entity, const SkyComponentType *type)
{
    const sky_entity *target = sky_handle_target(entity);
    return target && type && type->has_public_struct ? sky_entity_component(target, type->def) : NULL;
}

const char *sky_text_chars(const SkyText *text)
{
    return sky_string_text((const sky_string *)text);
}

/* Simple changes */

typedef struct change {
    sky_entity *entity;
    const sky_component_def *def;
    const void *value;
} change;

static bool apply_enabled(void *context, sky_scene *content, sky_error *err)
{
    const change *c = context;
    return sky_entity_set_enabled(content, c->entity, *(const bool *)c->value, err);
}

bool sky_entity_enable(SkyEntity *entity, bool enabled, SkyError *error)
{
    sky_error err;
    change c = {sky_require_target(entity, &err), .value = &enabled};
    const sky_direct_change direct = {enabled ? SKY_DIRECT_ENABLE : SKY_DIRECT_DISABLE,
                                      sky_entity_id(entity)};
    return sky_conclude(
        c.entity && sky_run_simple_edit(entity->home, "sky_entity_enable", apply_enabled, &c, direct, &err),
        &err, error);
}

static bool aim_at_component(change *c, SkyEntity *entity, const SkyComponentType *type, sky_error *err)
{
    c->entity = sky_require_target(entity, err);
    if (!c->entity)
        return false;
    if (!type || type->engine != entity->home->engine)
        return sky_fail(err, SKY_ERR_UNKNOWN_COMPONENT, "the type is NULL, or belongs to another engine");
    c->def = type->def;
    return c->def || sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "a family is no single component");
}

static bool check_value(const SkyComponentType *type, const void *value, sky_error *err)
{
    if (!value)
        return true;
    if (type->has_public_struct)
        return sky_check_struct(type->def, value, err);
    sky_error_set(err, SKY_ERR_INVALID_ARGUMENTS, "the struct of %s is not public", type->def->name);
    return sky_hint(err, "set its fields with sky_entity_update");
}

static bool apply_component(void *context, sky_scene *content, sky_error *err)
{
    const change *c = context;
    void *data = sky_entity_edit_component(content, c->entity, c->def, err);
    if (data && c->value)
        sky_copy_struct(c->def, data, c->value);
    return data;
}

bool sky_entity_set(SkyEntity *entity, const SkyComponentType *type, const void *value, SkyError *error)
{
    sky_error err;
    change c = {.value = value};
    return sky_conclude(
        aim_at_component(&c, entity, type, &err) && check_value(type, value, &err) &&
            sky_run_simple_edit(entity->home, "sky_entity_set", apply_component, &c,
                                (sky_direct_change){SKY_DIRECT_SET, entity->id, c.def, value != NULL}, &err),
        &err, error);
}

static bool apply_removal(void *context, sky_scene *content, sky_error *err)
{
    const change *c = context;
    return sky_entity_remove_component(content, c->entity, c->def, err);
}

bool sky_entity_unset(SkyEntity *entity, const SkyComponentType *type, SkyError *error)
{
    sky_error err;
    change c = {0};
    return sky_conclude(aim_at_component(&c, entity, type, &err) &&
                            sky_run_simple_edit(entity->home, "sky_entity_unset", apply_removal, &c,
                                                (sky_direct_change){SKY_DIRECT_UNSET, entity->id, c.def},
                                                &err),
                        &err, error);
}

/* Changes that go through a patch, and so obey the rules of the tools */

static bool apply_patch(void *context, sky_scene *content, sky_error *err)
{
    const change *c = context;
    sky_string *former = sky_string_retain(c->entity->name);
    sky_rename_effect effect = {0};
    bool ok = sky_entity_patch(content, c->entity, c->value, NULL, err) &&
              (c->entity->name == former ||
               sky_links_follow_rename(content, c->entity, sky_string_str(former), &effect, err));
    sky_string_release(content->heap, former);
    return ok;
}

/* Frees the arena that the patch is in. */
static bool patch_with(SkyEntity *entity, const char *label, const sky_json *patch, sky_arena *arena,
                       sky_error *err)
{
    change c = {sky_require_target(entity, err), .value = patch};
    bool ok = c.entity && (arena->failed ? sky_fail_memory(err)
                                         : sky_run_edit(entity->home, label, apply_patch, &c, err));
    sky_arena_free(arena);
    return ok;
}

static bool rename_to(SkyEntity *entity, sky_str name, sky_error *err)
{
    if (!check_text(name, err))
        return false;
    sky_arena arena = {0};
    sky_json *patch = sky_json_object(&arena);
    sky_json_add(patch, "name", sky_json_string(&arena, name));
    return patch_with(entity, "sky_entity_rename", patch, &arena, err);
}

bool sky_entity_rename(SkyEntity *entity, const char *name, SkyError *error)
{
    sky_error err;
    return sky_conclude(rename_to(entity, sky_str_of(name), &err), &err, error);
}

static bool set_text(SkyEntity *entity, const SkyComponentType *type, sky_str member, sky_str text,
                     sky_error *err)
{
    change c;
    if (!aim_at_component(&c, entity, type, err) || !check_text(text, err))
        return false;
    sky_arena arena = {0};
    sky_json *patch = sky_json_object(&arena);
    sky_json *components = sky_json_add(patch, "components", sky_json_object(&arena));
    sky_json *fields = sky_json_add(components, c.def->name, sky_json_object(&arena));
    sky_json_add_copy(&arena, fields, member, sky_json_string(&arena, text));
    return patch_with(entity, "sky_entity_set_text", patch, &arena, err);
}

bool sky_entity_set_text(SkyEntity *entity, const SkyComponentType *type, const char *member,
                         const char *text, SkyError *error)
{
    sky_error err;
    return sky_conclude(set_text(entity, type, sky_str_of(member), sky_str_of(text), &err), &err, error);
}

static bool check_no_parent(const sky_json *patch, sky_error *err)
{
    if (!sky_json_get(patch, "parent"))
        return true;
    sky_error_set(err, SKY_ERR_INVALID_ARGUMENTS, "a patch cannot set the parent");
    return sky_hint(err, "call sky_scene_move");
}

static bool update(SkyEntity *entity, sky_str text, sky_error *err)
{
    sky_arena arena = {0};
    const sky_json *patch = sky_json_parse(&arena, text, err);
    if (patch && check_no_parent(patch, err))
        return patch_with(entity, "sky_entity_update", patch, &arena, err);
    sky_arena_free(&arena);
    return false;
}

bool sky_entity_update(SkyEntity *entity, const char *patch_json, SkyError *error)
{
    sky_error err;
    return sky_conclude(update(entity, sky_str_of(patch_json), &err), &err, error);
}
