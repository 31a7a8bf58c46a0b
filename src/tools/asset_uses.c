#include "tools/asset_uses.h"

#include "assets/catalog.h"
#include "assets/settings.h"
#include "tools/describe.h"
#include "tools/request.h"
#include "wander/module_path.h"

/* A look through the scene for one file. */
typedef struct search {
    sky_call *call;
    const char *path;
    bool takes_guids;
    sky_index verdicts; /* a text's hash to the path it names, since few texts fill many fields */
} search;

static const char *named_path(search *s, sky_str text)
{
    sky_asset_reference reference = sky_asset_reference_parse(text);
    if (reference.is_guid ? !s->takes_guids : !memchr(reference.target.data, '.', reference.target.size))
        return "";
    sky_error problem;
    const char *path = sky_asset_path(&s->call->workspace->project, s->call->arena, text, &problem);
    s->call->arena->failed |= !path && problem.code == SKY_ERR_OUT_OF_MEMORY;
    return path ? path : "";
}

static bool names_the_file(search *s, sky_str text)
{
    if (text.size == 0)
        return false;
    uint64_t key = sky_hash_text(text) | 1;
    const char *path = sky_index_get(&s->verdicts, key);
    if (!path) {
        path = named_path(s, text);
        s->call->arena->failed |= !sky_index_put(&s->verdicts, key, (void *)path);
    }
    return strcmp(path, s->path) == 0;
}

static bool field_names_the_file(search *s, const sky_field *field, const void *data)
{
    return field->type == SKY_FIELD_STRING && names_the_file(s, sky_field_text(field, data));
}

static bool any_field_names_the_file(search *s, const sky_component_def *def, const void *data)
{
    for (size_t i = 0; i < def->field_count; i++)
        if (field_names_the_file(s, &def->fields[i], data))
            return true;
    return false;
}

static bool behavior_names_the_file(search *s, const sky_behavior *behavior)
{
    return names_the_file(s, sky_string_str(behavior->path));
}

static bool is_user(search *s, const sky_entity *entity)
{
    SKY_EACH(component, entity->components)
        if (any_field_names_the_file(s, component->def, component->data))
            return true;
    for (size_t i = 0; i < entity->behaviors.count; i++)
        if (behavior_names_the_file(s, &entity->behaviors.items[i]))
            return true;
    return names_the_file(s, sky_string_str(entity->prefab.source));
}

bool sky_asset_users(sky_call *call, const char *path, sky_entity_list *users, sky_error *err)
{
    sky_entity **found = sky_arena_array(call->arena, sky_entity *, call->scene->count + 1);
    search s = {call, path, .takes_guids = true};
    size_t count = 0;
    for (sky_entity *entity = call->scene->first; found && entity; entity = entity->next)
        if (is_user(&s, entity))
            found[count++] = entity;
    sky_index_free(&s.verdicts);
    *users = (sky_entity_list){found, count};
    return !call->arena->failed || sky_fail_memory(err);
}

/* Repointing */

/* `data` has passed the write barrier. */
static bool repoint_fields(search *s, const sky_component_def *def, void *data, const char *to, size_t *count,
                           sky_error *err)
{
    for (size_t i = 0; i < def->field_count; i++) {
        const sky_field *field = &def->fields[i];
        if (!field_names_the_file(s, field, data))
            continue;
        sky_asset_reference old = sky_asset_reference_parse(sky_field_text(field, data));
        const char *text = sky_arena_printf(s->call->arena, "%.*s%s%.*s", SKY_STR_ARG(old.scheme), to,
                                            SKY_STR_ARG(old.part));
        if (!sky_field_set_text(s->call->scene->heap, field, data, sky_str_of(text), err))
            return false;
        ++*count;
    }
    return true;
}

static bool repoint_entity(search *s, sky_entity *entity, const char *to, size_t *count, sky_error *err)
{
    SKY_EACH(component, entity->components) {
        if (!any_field_names_the_file(s, component->def, component->data))
            continue;
        void *data = sky_entity_edit_component(s->call->scene, entity, component->def, err);
        if (!data || !repoint_fields(s, component->def, data, to, count, err))
            return false;
    }
    for (size_t i = 0; i < entity->behaviors.count; i++) {
        if (!behavior_names_the_file(s, &entity->behaviors.items[i]))
            continue;
        if (!sky_entity_set_behavior_path(s->call->scene, entity, i, sky_str_of(to), err))
            return false;
        ++*count;
    }
    return true;
}

bool sky_asset_repoint(sky_call *call, const char *from, const char *to, size_t *count, sky_error *err)
{
    sky_scene *scene = call->scene;
    search s = {call, from};
    bool ok = !any_field_names_the_file(&s, &sky_environment_def, &scene->environment) ||
              repoint_fields(&s, &sky_environment_def, sky_scene_edit_environment(scene), to, count, err);
    for (sky_entity *entity = scene->first; ok && entity; entity = entity->next)
        ok = repoint_entity(&s, entity, to, count, err);
    sky_index_free(&s.verdicts);
    return ok && (!call->arena->failed || sky_fail_memory(err));
}

/* Mentions */

/* After a quote or a scheme, so that the end of a longer path does not count. */
static bool starts_a_path(sky_str text, size_t at)
{
    while (sky_str_ends_with(sky_str_slice(text, 0, at), sky_str_of("./")))
        at -= 2;
    return at > 0 && (text.data[at - 1] == '"' || text.data[at - 1] == '\'' || text.data[at - 1] == ':');
}

/* Whether `use` and a quote, which JSON may have escaped, are all that stands before `at`. */
static bool follows_use(sky_str text, size_t at)
{
    while (at > 0 && strchr("./\"'\\ \t", text.data[at - 1]))
        at--;
    return sky_str_ends_with(sky_str_slice(text, 0, at), sky_str_of("use"));
}

/* A `use` may leave out the ending of a module. */
static bool mentions(sky_str text, const char *path)
{
    sky_str whole = sky_str_of(path), bare = sky_module_bare_path(whole);
    for (size_t at = 0; (at = sky_str_find(text, bare, at)) != SKY_NOT_FOUND; at++) {
        sky_str rest = sky_str_slice(text, at, text.size);
        bool ends_bare = rest.size > bare.size && strchr("\"'\\", rest.data[bare.size]);
        if (starts_a_path(text, at) &&
            (sky_str_starts_with(rest, whole) || (ends_bare && follows_use(text, at))))
            return true;
    }
    return false;
}

static bool entity_mentions(const sky_entity *entity, const char *path)
{
    for (size_t i = 0; i < entity->behaviors.count; i++)
        if (mentions(sky_string_str(entity->behaviors.items[i].source), path))
            return true;
    return mentions(sky_string_str(entity->kept_components), path);
}

static bool vars_mention(sky_call *call, const sky_entity *entity, const char *path)
{
    sky_arena scratch = {0};
    sky_buf text = {0};
    for (uint32_t slot = 0; slot < entity->vars.slots; slot++)
        if (entity->vars.keys[slot])
            sky_json_write(&text, sky_entity_var_to_json(&scratch, call->scene, entity,
                                                         sky_string_str(entity->vars.keys[slot])));
    bool found = mentions(sky_buf_str(&text), path);
    call->arena->failed |= scratch.failed || text.failed;
    sky_buf_free(&text);
    sky_arena_free(&scratch);
    return found;
}

static void warn_if_file_mentions(sky_call *call, const char *file, const char *path)
{
    sky_buf text = {0};
    sky_error problem;
    if (!sky_project_read_text(&call->workspace->project, sky_str_of(file), SKY_JSON_MAX_SIZE, &text,
                               &problem))
        call->arena->failed |= problem.code == SKY_ERR_OUT_OF_MEMORY;
    else if (mentions(sky_buf_str(&text), path))
        sky_warn(call->warnings, "", "%s still names %s", file, path);
    sky_buf_free(&text);
}

static bool may_name_files(const char *file)
{
    return sky_path_has_ending(sky_str_of(file), ".json") ||
           sky_asset_type_of(sky_str_of(file)) == SKY_ASSET_SCRIPT;
}

bool sky_warn_of_mentions(sky_call *call, const char *path, sky_error *err)
{
    SKY_SCENE_EACH(entity, call->scene)
        if (entity_mentions(entity, path) || vars_mention(call, entity, path))
            sky_warn(call->warnings, sky_entity_title(call, entity),
                     "a behavior, a var or an unknown component still names %s", path);
    warn_if_file_mentions(call, SKY_SETTINGS_FILE, path);

    /* A batch of moves would read the whole project for each. */
    sky_asset_paths files = {0};
    if (!call->request->in_batch && !sky_asset_scan(&call->workspace->project, call->arena, &files, err))
        return false;
    for (size_t i = 0; i < files.count; i++)
        if (may_name_files(files.items[i]) &&
            strcmp(files.items[i], sky_workspace_path(call->workspace)) != 0)
            warn_if_file_mentions(call, files.items[i], path);
    return true;
}
