/* The scene's indexes against a search of the whole scene. */
#include "fixture.h"

static void check_order(sky_scene *scene)
{
    size_t count = 0, in_slots = 0;
    const sky_entity *previous = NULL;
    SKY_SCENE_EACH(entity, scene) {
        assert_ptr_equal(entity->previous, previous);
        assert_true(!previous || previous->order < entity->order);
        assert_true(entity->id < scene->next_id);
        assert_ptr_equal(sky_scene_get(scene, entity->id), entity);
        assert_ptr_equal(scene->slots.items[entity->slot], entity);
        previous = entity;
        count++;
    }
    for (size_t slot = 0; slot < scene->slots.count; slot++)
        in_slots += scene->slots.items[slot] != NULL;
    assert_ptr_equal(scene->last, previous);
    assert_int_equal(scene->count, count);
    assert_int_equal(in_slots, count);
}

static sky_affine world_of(const sky_entity *entity)
{
    const sky_transform *t = &entity->transform;
    sky_affine local = sky_affine_compose(t->position, t->rotation, t->scale);
    if (!entity->parent)
        return local;
    sky_affine above = world_of(entity->parent);
    return sky_affine_multiply(&above, &local);
}

static void check_family(sky_scene *scene, sky_entity *entity)
{
    const sky_entity *parent = entity->parent, *child = entity->first_child;
    assert_int_equal(entity->depth, parent ? parent->depth + 1 : 1);
    assert_int_equal(entity->active, entity->enabled && (!parent || parent->active));
    assert_true(!parent || sky_scene_get(scene, parent->id) == parent);
    assert_true(!parent || !parent->world_stale || entity->world_stale);

    SKY_SCENE_EACH(other, scene) {
        if (other->parent == entity) {
            assert_ptr_equal(other, child);
            child = other->next_sibling;
        }
    }
    assert_null(child);

    /* Asking for the matrix would leave nothing stale for the next check. */
    if (!entity->world_stale) {
        sky_affine expected = world_of(entity);
        assert_memory_equal(&entity->world, &expected, sizeof(expected));
    }
}

static void check_name(sky_scene *scene, const sky_entity *entity)
{
    sky_str name = sky_string_str(entity->name);
    char shouted[64] = "";
    for (size_t i = 0; i < SKY_MIN(name.size, sizeof(shouted) - 1); i++)
        shouted[i] = sky_upper(name.data[i]);

    const sky_entity *first = NULL, *first_unique = NULL, *first_shouted = NULL, *first_folded = NULL;
    size_t namesakes = 0;
    for (const sky_entity *other = scene->last; other; other = other->previous) {
        if (other->name == entity->name) {
            first = other;
            first_unique = other->unique ? other : first_unique;
            namesakes++;
        }
        if (sky_str_is(sky_string_str(other->name), shouted))
            first_shouted = other;
        if (sky_str_equal_ignoring_case(sky_string_str(other->name), S(shouted)))
            first_folded = other;
    }
    assert_ptr_equal(sky_scene_find(scene, name), first);
    assert_int_equal(sky_scene_find_all(scene, name, NULL, 0), namesakes);
    assert_ptr_equal(sky_scene_find_unique(scene, name), first_unique);
    assert_ptr_equal(sky_scene_find(scene, S(shouted)), first_shouted ? first_shouted : first_folded);
}

static void check_tag(sky_scene *scene, sky_str tag)
{
    sky_entity_list list = sky_scene_tagged(scene, tag);
    size_t count = 0;
    SKY_SCENE_EACH(entity, scene)
        if (sky_entity_has_tag(entity, tag))
            assert_true(count < list.count && list.items[count++] == entity);
    assert_int_equal(list.count, count);
    assert_int_equal(sky_scene_count_tagged(scene, tag), count);
}

static void check_component(sky_scene *scene, const sky_component_def *def)
{
    sky_entity_list list = sky_scene_with_component(scene, def);
    size_t count = 0;
    SKY_SCENE_EACH(entity, scene)
        if (sky_entity_component(entity, def))
            assert_true(count < list.count && list.items[count++] == entity);
    assert_int_equal(list.count, count);
}

void assert_consistent(sky_scene *scene)
{
    check_order(scene);
    SKY_SCENE_EACH(entity, scene) {
        check_family(scene, entity);
        check_name(scene, entity);
        for (size_t i = 0; i < entity->tags.count; i++)
            check_tag(scene, sky_string_str(entity->tags.items[i]));
    }
    for (size_t i = 0; i < scene->components->count; i++)
        check_component(scene, scene->components->defs[i]);
}
