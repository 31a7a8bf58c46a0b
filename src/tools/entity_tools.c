/* Reading, making, changing and removing entities. */
#include "scene/record.h"
#include "tools/describe.h"
#include "tools/families.h"
#include "tools/pointing.h"

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

static void label_edit(sky_call *call, const char *verb, const sky_entity *entity)
{
    sky_label(call, "%s %s", verb, sky_excerpt(call, sky_string_str(entity->name)));
}

/* An object of those arguments that were given, out of `names`. */
static sky_json *given_arguments(sky_call *call, const char *const *names)
{
    sky_json *object = sky_json_object(call->arena);
    for (const char *const *name = names; *name; name++)
        if (sky_arg_given(call, *name))
            sky_json_add(object, *name, sky_json_copy(call->arena, sky_arg_json(call, *name)));
    return object;
}

static bool apply(sky_call *call, sky_entity *entity, const sky_json *patch, sky_error *err)
{
    if (call->arena->failed)
        return sky_fail_memory(err);
    return sky_entity_patch(call->scene, entity, patch, call->warnings, err);
}

static bool entity_get(sky_call *call, sky_error *err)
{
    (void)err;
    call->json = sky_entity_to_json(call->arena, call->scene, sky_arg_entity(call, "entity"));
    return true;
}

/* The shorthand arguments of entity_create, as a patch. */
static sky_json *shorthands(sky_call *call)
{
    sky_json *patch = sky_json_object(call->arena);
    sky_json *components = sky_json_add(patch, "components", sky_json_object(call->arena));
    sky_json_add(components, "transform", given_arguments(call, NAMES("position", "rotation", "scale")));
    sky_json *mesh =
        given_arguments(call, sky_arg_string(call, "color").size ? NAMES("mesh", "color") : NAMES("mesh"));
    if (sky_json_first(mesh))
        sky_json_add(components, "mesh", mesh);
    return patch;
}

static bool entity_create(sky_call *call, sky_error *err)
{
    sky_str name = sky_arg_string(call, "name");
    if (name.size == 0)
        return sky_fail(err, SKY_ERR_INVALID_VALUE, "name must not be empty");
    sky_entity *entity = sky_entity_create(call->scene, name, err);
    const sky_json *patch = given_arguments(call, NAMES("parent", "tags", "vars", "components"));
    if (!entity || !apply(call, entity, patch, err) || !apply(call, entity, shorthands(call), err))
        return false;

    call->json = sky_entity_to_json(call->arena, call->scene, entity);
    label_edit(call, "Create", entity);
    sky_say(call, "created %s", sky_entity_line(call, entity));
    return true;
}

static void report_rename(sky_call *call, sky_json *old_name, sky_rename_effect effect)
{
    sky_json *renamed = sky_json_add(call->json, "renamed", sky_json_object(call->arena));
    sky_json_add(renamed, "from", old_name);
    sky_json_add(renamed, "links_following", sky_json_uint(call->arena, effect.following));
    sky_json_add(renamed, "links_broken", sky_json_uint(call->arena, effect.broken));
    if (effect.following)
        sky_say(call, "%s the new name", sky_counted(call, effect.following, "link follows", "links follow"));
    if (effect.broken)
        sky_say(call, "%s only the old name, and cannot find it any more",
                sky_counted(call, effect.broken, "link holds", "links hold"));
}

static bool entity_update(sky_call *call, sky_error *err)
{
    sky_entity *entity = sky_arg_entity(call, "entity");
    sky_json *old_name = sky_json_string(call->arena, sky_string_str(entity->name));
    label_edit(call, "Edit", entity);
    const sky_json *patch =
        given_arguments(call, NAMES("name", "parent", "enabled", "unique", "tags", "vars", "components"));
    if (!apply(call, entity, patch, err))
        return false;

    sky_rename_effect effect = {0};
    bool renamed = !sky_str_equal(sky_json_str(old_name), sky_string_str(entity->name));
    if (renamed && !sky_links_follow_rename(call->scene, entity, sky_json_str(old_name), &effect, err))
        return false;

    call->json = sky_entity_to_json(call->arena, call->scene, entity);
    sky_say(call, "updated %s", sky_entity_line(call, entity));
    if (renamed)
        report_rename(call, old_name, effect);
    sky_say_patched(call, given_arguments(call, NAMES("parent", "vars", "components")), call->json);
    return true;
}

static bool set_transform(sky_call *call, sky_entity *entity, sky_transform value, sky_error *err)
{
    if (!sky_vec3_is_finite(value.position) || !sky_vec3_is_finite(value.rotation))
        return sky_fail(err, SKY_ERR_INVALID_VALUE, "the position or rotation of %s would not be finite",
                        sky_entity_title(call, entity));
    sky_transform *transform = sky_entity_edit_transform(call->scene, entity, err);
    if (!transform)
        return false;
    *transform = value;
    return true;
}

static bool to_parent_space(sky_call *call, const sky_entity *entity, sky_vec3 *position, sky_error *err)
{
    if (!entity->parent)
        return true;
    sky_affine inverse;
    if (!sky_affine_invert(sky_entity_world(entity->parent), &inverse))
        return sky_fail(err, SKY_ERR_INVALID_VALUE,
                        "a world position is out of reach: the parent, %s, has a "
                        "world scale of zero",
                        sky_entity_title(call, entity->parent));
    *position = sky_affine_point(&inverse, *position);
    return true;
}

static bool transform(sky_call *call, sky_error *err)
{
    sky_entity *entity = sky_arg_entity(call, "entity");
    sky_transform value = entity->transform;
    if (sky_arg_given(call, "position")) {
        value.position = sky_arg_vec3(call, "position");
        if (sky_str_is(sky_arg_string(call, "space"), "world") &&
            !to_parent_space(call, entity, &value.position, err))
            return false;
    }
    if (sky_arg_given(call, "rotation"))
        value.rotation = sky_arg_vec3(call, "rotation");
    if (sky_arg_given(call, "scale"))
        value.scale = sky_arg_vec3(call, "scale");
    if (sky_arg_given(call, "translate"))
        value.position = sky_vec3_add(value.position, sky_arg_vec3(call, "translate"));
    if (sky_arg_given(call, "rotate"))
        value.rotation = sky_vec3_add(value.rotation, sky_arg_vec3(call, "rotate"));
    if (!set_transform(call, entity, value, err))
        return false;

    sky_json_add(call->json, "entity", sky_json_uint(call->arena, entity->id));
    sky_json_add(call->json, "position", sky_json_vec3(call->arena, value.position));
    sky_json_add(call->json, "rotation", sky_json_vec3(call->arena, value.rotation));
    sky_json_add(call->json, "scale", sky_json_vec3(call->arena, value.scale));
    label_edit(call, "Transform", entity);
    sky_say(call, "ok: %s", sky_entity_line(call, entity));
    return true;
}

static bool entity_delete(sky_call *call, sky_error *err)
{
    sky_entity *entity = sky_arg_entity(call, "entity");
    size_t count = sky_subtree_count(entity);
    sky_json_add(call->json, "entity", sky_json_uint(call->arena, entity->id));
    sky_json_add(call->json, "deleted", sky_json_uint(call->arena, count));
    label_edit(call, "Delete", entity);
    if (count == 1)
        sky_say(call, "deleted %s", sky_entity_title(call, entity));
    else
        sky_say(call, "deleted %s and its %s", sky_entity_title(call, entity),
                sky_counted(call, count - 1, "descendant", "descendants"));
    return sky_entity_destroy(call->scene, entity, err);
}

/* entity_duplicate */

/* The named entities, each once, without those that are copied along with an ancestor. */
static sky_entity_list gather_sources(sky_call *call)
{
    sky_entity *single = sky_arg_entity(call, "entity");
    const sky_entity_list listed = sky_arg_distinct_entities(call, "entities");
    sky_entity **all = sky_arena_array(call->arena, sky_entity *, listed.count + 1);
    size_t count = 0;
    if (all && single)
        all[count++] = single;
    for (size_t i = 0; all && i < listed.count; i++)
        if (listed.items[i] != single)
            all[count++] = listed.items[i];
    return sky_topmost_entities((sky_entity_list){all, count}, call->arena);
}

static bool check_sources(sky_call *call, const sky_entity_list *sources, size_t copies, sky_error *err)
{
    if (sources->count == 0)
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "entity or entities is required");
    if (sources->count > 1 && sky_arg_string(call, "name").size > 0)
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "name needs a single source, and there are %zu",
                        sources->count);
    size_t total = call->scene->count;
    for (size_t i = 0; i < sources->count; i++)
        total += copies * sky_subtree_count(sources->items[i]);
    return total <= SKY_MAX_ENTITIES ||
           sky_fail(err, SKY_ERR_LIMIT_EXCEEDED, "that would make %zu entities, and a scene holds at most %d",
                    total, SKY_MAX_ENTITIES);
}

/* `number` counts from 1. */
static sky_entity *make_copy(sky_call *call, sky_entity *source, size_t number, sky_error *err)
{
    sky_buf name = {0};
    sky_buf_append(&name, sky_arg_string(call, "name"));
    if (name.size == 0)
        sky_buf_printf(&name, "%s copy", sky_string_text(source->name));
    if (sky_arg_int(call, "count") > 1)
        sky_buf_printf(&name, " %zu", number);
    sky_entity *copy =
        sky_entity_duplicate(call->scene, source, sky_str_of(sky_call_keep_text(call, &name)), err);
    if (!copy || !sky_arg_given(call, "offset"))
        return copy;

    sky_transform moved = copy->transform;
    moved.position =
        sky_vec3_add(moved.position, sky_vec3_scale(sky_arg_vec3(call, "offset"), (float)number));
    return set_transform(call, copy, moved, err) ? copy : NULL;
}

static bool make_copies(sky_call *call, const sky_entity_list *sources, size_t copies, sky_error *err)
{
    size_t unlisted = copies * sources->count;
    sky_json *created = sky_json_add(call->json, "created", sky_json_array(call->arena));
    sky_entity **round = sky_arena_array(call->arena, sky_entity *, sources->count);
    if (!round)
        return sky_fail_memory(err);
    label_edit(call, "Duplicate", sources->items[0]);
    for (size_t number = 1; number <= copies; number++) {
        for (size_t i = 0; i < sources->count; i++) {
            const sky_entity *copy = round[i] = make_copy(call, sources->items[i], number, err);
            if (!copy)
                return false;
            sky_json_push(created, sky_json_uint(call->arena, copy->id));
            if (!call->list_is_full)
                unlisted -= sky_say_item(call, "created %s", sky_entity_line(call, copy));
        }
        if (sources->count > 1 &&
            !sky_copies_link_up(call->scene, sources->items, round, sources->count, err))
            return false;
    }
    if (unlisted > 0)
        sky_say(call, "and %zu more of %zu; scene_query finds them by name", unlisted,
                copies * sources->count);
    return true;
}

static bool entity_duplicate(sky_call *call, sky_error *err)
{
    const sky_entity_list sources = gather_sources(call);
    size_t copies = (size_t)sky_arg_int(call, "count");
    return (!call->arena->failed || sky_fail_memory(err)) && check_sources(call, &sources, copies, err) &&
           make_copies(call, &sources, copies, err);
}

static const sky_param entity_params[] = {SKY_ENTITY_PARAM, {0}};

static const sky_param create_params[] = {
    {"name", SKY_ARG_STRING,
     "What to call it. Names need not be unique, but tools and scripts find entities by them.",
     .required = true},
    {"parent", SKY_ARG_ENTITY,
     "The id or name of its parent. Its transform is then relative to the parent's."},
    {"mesh", SKY_ARG_STRING,
     "A built-in shape. The first eight are centered and fit a 1 m cube; a plane lies flat, and a quad faces "
     "+Z.",
     .choices = sky_primitive_names},
    {"color", SKY_ARG_STRING, "The mesh's color, as `#rrggbb`. Without `mesh` it makes a cube."},
    {"position", SKY_ARG_VEC3, "[x, y, z] in meters; +Y is up."},
    {"rotation", SKY_ARG_VEC3, "[pitch, yaw, roll] in degrees; forward is -Z."},
    {"scale", SKY_ARG_VEC3, "[x, y, z]; [1, 1, 1] is the natural size."},
    {"tags", SKY_ARG_STRING, "Labels to find it by.", .list = true},
    {"vars", SKY_ARG_OBJECT, "Any JSON values by name. Its behaviors share them."},
    {"components", SKY_ARG_OBJECT,
     "Fields by component, such as `{\"light\": {\"kind\": \"spot\"}, \"mesh\": {\"metallic\": 1}}`. The "
     "arguments above win over these."},
    {0},
};

static const sky_param update_params[] = {
    SKY_ENTITY_PARAM,
    {"name", SKY_ARG_STRING, "A new name."},
    {"parent", SKY_ARG_ENTITY,
     "The id or name of a new parent, or 0 for none. The local transform stays as it is."},
    {"enabled", SKY_ARG_BOOL, "A disabled entity and its descendants are not drawn and run no behaviors."},
    {"unique", SKY_ARG_BOOL, "Marks it as the one that scripts mean by its name."},
    {"tags", SKY_ARG_STRING, "Replaces all of its tags.", .list = true},
    {"vars", SKY_ARG_OBJECT, "Merged into its vars, at every depth; null removes a key."},
    {"components", SKY_ARG_OBJECT,
     "Fields to set by component, such as `{\"mesh\": {\"color\": \"#2080ff\"}}`. A missing component is "
     "added, and null removes one."},
    {0},
};

static const sky_param transform_params[] = {
    SKY_ENTITY_PARAM,
    {"position", SKY_ARG_VEC3, "Sets [x, y, z], in meters; +Y is up."},
    {"rotation", SKY_ARG_VEC3, "Sets [pitch, yaw, roll], in degrees; forward is -Z."},
    {"scale", SKY_ARG_VEC3, "Sets the scale, [x, y, z]."},
    {"translate", SKY_ARG_VEC3, "Adds to the position, along the parent's axes."},
    {"rotate", SKY_ARG_VEC3, "Adds to the rotation."},
    {"space", SKY_ARG_STRING,
     "What `position` is relative to: the parent (`local`, the default) or the world.",
     SKY_CHOICES("local", "world")},
    {0},
};

static const sky_param duplicate_params[] = {
    {"entity", SKY_ARG_ENTITY, "The id or name of the entity to copy."},
    {"entities", SKY_ARG_ENTITY, "The ids or names of several.", .list = true},
    {"name", SKY_ARG_STRING,
     "The copy's name, for a single source. Default: the source's, followed by `copy`."},
    {"offset", SKY_ARG_VEC3, "How far each copy lies from the one before, [x, y, z]."},
    {"count", SKY_ARG_INTEGER, "How many copies; several are numbered from 1.", .fallback = 1, .min = 1,
     .max = 100},
    {0},
};

static const sky_tool tools[] = {
    {"entity_get", "Read an entity",
     "Gives all of one entity as JSON: parent, tags, vars, every field of every component, and its behaviors "
     "with their source. During a play these are the live values, so use it to see what scripts did.",
     "entity", SKY_TOOL_SHOWS_JSON | SKY_TOOL_LONG_TEXT, entity_params, .run = entity_get},
    {"entity_create", "Create an entity",
     "Adds an entity and tells its id. Give `mesh` or `color` to make it visible, or `components` to make a "
     "light or a camera; component_schema lists their fields. To create many at once, use batch.",
     "entity", SKY_TOOL_EDITS, create_params, .run = entity_create},
    {"entity_update", "Edit an entity",
     "Changes an entity's name, parent, tags, vars or components, or turns it on or off. What you leave out "
     "stays as it is. component_schema lists the fields of components.",
     "entity", SKY_TOOL_EDITS, update_params, .run = entity_update},
    {"transform", "Move, turn or scale an entity",
     "Sets an entity's position, rotation or scale, or shifts them. Values that are set apply before "
     "`translate` and `rotate`. Children move with their parent.",
     "entity", SKY_TOOL_EDITS, transform_params, .run = transform},
    {"entity_delete", "Delete an entity",
     "Removes an entity and all of its descendants. Their ids are never used again. history can undo it.",
     "entity", SKY_TOOL_EDITS | SKY_TOOL_DESTRUCTIVE, entity_params, .run = entity_delete},
    {"entity_duplicate", "Copy entities",
     "Copies entities with their components, vars, behaviors and descendants, under the same parent, and "
     "tells the new ids. Links among them lead to the copies. `count` with `offset` makes a row.",
     "entity", SKY_TOOL_EDITS, duplicate_params, .run = entity_duplicate},
};

const sky_tool_family sky_entity_tools = {tools, SKY_COUNT(tools)};
