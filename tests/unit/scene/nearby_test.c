/* Searches by place find what a look at every entity finds, whatever has happened to the scene. */
#include "base/random.h"
#include "fixture.h"
#include "scene/nearby.h"
#include "scene/store.h"

enum { CROWD = 300, SEEDS = 8, ROUNDS = 40, CHANGES = 12, SEARCHES = 100, ENOUGH_TO_RENUMBER = 30 };

static const char *const tags[] = {"ant", "bee"};

static uint32_t below(sky_random *random, size_t bound)
{
    return sky_random_next(random) % (uint32_t)bound;
}

/* Mostly on a coarse grid, where ties are common. */
static float any_number(sky_random *random)
{
    static const float odd[] = {NAN, INFINITY, -INFINITY, 3e38f, -3e38f, 1e19f, 1e12f, -1e12f, 1e-30f, -0.0f};
    uint32_t kind = below(random, 100);
    if (kind < 2)
        return odd[below(random, SKY_COUNT(odd))];
    return kind < 80 ? (float)below(random, 7) - 3 : sky_random_unit(random) * 20 - 10;
}

static sky_vec3 any_point(sky_random *random)
{
    float x = any_number(random), y = any_number(random), z = any_number(random);
    return (sky_vec3){x, y, z};
}

static sky_entity *any_entity(fixture *f, sky_random *random)
{
    sky_entity_list all = sky_scene_with_component(f->scene, &sky_transform_def);
    return all.items[below(random, all.count)];
}

static sky_transform *transform_of(fixture *f, sky_entity *entity)
{
    sky_transform *transform = sky_entity_edit_transform(f->scene, entity, &f->err);
    assert_ok(transform, &f->err);
    return transform;
}

static sky_entity *add_ant(fixture *f, sky_vec3 position)
{
    sky_entity *ant = create(f, "Ant", NULL);
    transform_of(f, ant)->position = position;
    assert_ok(sky_entity_add_tag(f->scene, ant, S("ant"), &f->err), &f->err);
    return ant;
}

static void change_something(fixture *f, sky_random *random)
{
    sky_scene *scene = f->scene;
    sky_entity *entity = any_entity(f, random), *other = any_entity(f, random);
    sky_str tag = S(tags[below(random, SKY_COUNT(tags))]);
    switch (below(random, 12)) {
    case 0:
        add_ant(f, any_point(random));
        break;
    case 1:
        assert_true(sky_entity_destroy(scene, entity, &f->err));
        break;
    case 2:
        assert_true(sky_entity_add_tag(scene, entity, tag, &f->err));
        break;
    case 3:
        assert_true(sky_entity_remove_tag(scene, entity, tag, &f->err));
        break;
    case 4:
        assert_true(sky_entity_set_enabled(scene, entity, !entity->enabled, &f->err));
        break;
    case 5:
        assert_true(sky_entity_is_within(other, entity) ||
                    sky_entity_set_parent(scene, entity, other, &f->err));
        break;
    case 6:
        for (int i = below(random, 25) ? 1 : ENOUGH_TO_RENUMBER; i > 0; i--, entity = any_entity(f, random))
            assert_true(entity == other || sky_entity_place_before(scene, entity, other, &f->err));
        break;
    case 7:
        transform_of(f, entity->parent ? entity->parent : entity)->rotation.y += 30;
        break;
    case 8:
        transform_of(f, entity)->position.x += 0.01f;
        break;
    default:
        transform_of(f, entity)->position = any_point(random);
    }
}

static void compare_with_a_scan(fixture *f, const sky_vicinity *vicinity)
{
    sky_entity_list found;
    sky_entity *answer = sky_scene_nearest(f->scene, vicinity), *nearest = NULL;
    assert_true(sky_scene_within(f->scene, vicinity, &found));
    size_t count = 0;
    float least = 0;
    SKY_SCENE_EACH(entity, f->scene) {
        float distance = sky_vec3_distance(vicinity->center, sky_entity_world_position(entity));
        if (!(distance <= vicinity->radius) || !entity->active || entity == vicinity->except ||
            !sky_entity_has_tag(entity, vicinity->tag))
            continue;
        assert_true(count < found.count);
        assert_ptr_equal(found.items[count++], entity);
        if (!nearest || distance < least) {
            nearest = entity;
            least = distance;
        }
    }
    assert_int_equal(found.count, count);
    assert_ptr_equal(answer, nearest);
}

static void search_a_lot(fixture *f, sky_random *random)
{
    for (int i = 0; i < SEARCHES; i++) {
        sky_entity *asker = any_entity(f, random);
        sky_vicinity vicinity = {S(tags[i % 2]), sky_entity_world_position(asker), INFINITY, asker};
        if (below(random, 2))
            vicinity.center = any_point(random);
        if (below(random, 4))
            vicinity.radius = any_number(random);
        compare_with_a_scan(f, &vicinity);
    }
}

/* Odd seeds edit as a script does, and even ones as tools do. */
static void play_round(fixture *f, sky_random *random, bool edits)
{
    if (edits)
        begin(f);
    for (int i = 0; i < CHANGES; i++)
        change_something(f, random);
    search_a_lot(f, random);
    if (!edits)
        return;
    if (below(random, 3))
        commit(f, "Change");
    else
        sky_txn_rollback(f->scene);
    if (below(random, 3) == 0)
        sky_history_undo(f->scene);
    search_a_lot(f, random);
}

static void searches_agree_with_a_scan(void **state)
{
    fixture *f = *state;
    size_t charted_rounds = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        sky_random random = sky_random_seeded(seed);
        load(f, document_with(f, ""));
        for (int i = 0; i < CROWD; i++) {
            sky_entity *ant = add_ant(f, any_point(&random));
            assert_true(i % 2 || sky_entity_add_tag(f->scene, ant, S("bee"), &f->err));
        }
        for (int round = 0; round < ROUNDS; round++) {
            play_round(f, &random, seed % 2 == 0);
            charted_rounds += f->scene->store->atlas.pin_count > 0;
        }
    }
    assert_true(charted_rounds > SEEDS * ROUNDS / 2);
}

static sky_entity *nearest_to(fixture *f, sky_entity *ant)
{
    return sky_scene_nearest(f->scene, &(sky_vicinity){S("ant"), ant->transform.position, INFINITY, ant});
}

/* Were each search to look at every ant, this would take minutes. */
static void a_multitude_can_move_and_ask_without_allocating(void **state)
{
    enum { MULTITUDE = 50000, SIDE = 250 };
    fixture *f = *state;
    for (int i = 0; i < MULTITUDE; i++)
        add_ant(f, (sky_vec3){0});
    sky_entity *first = f->scene->first;
    SKY_SCENE_EACH(ant, f->scene)
        assert_ptr_equal(nearest_to(f, ant), ant == first ? first->next : first);

    size_t allocations = test_allocation_count();
    SKY_SCENE_EACH(ant, f->scene) {
        sky_id row = ant->id / SIDE, column = ant->id % SIDE;
        transform_of(f, ant)->position = (sky_vec3){(float)column, 9, (float)row * 2};
        if (column > 1)
            assert_ptr_equal(nearest_to(f, ant), ant->previous);
    }
    assert_int_equal(test_allocation_count(), allocations);
}

static void a_search_needs_no_memory_for_the_index(void **state)
{
    fixture *f = *state;
    for (int i = 0; i < CROWD; i++)
        add_ant(f, (sky_vec3){(float)i, 0, 0});
    for (size_t nth = 1;; nth++) {
        sky_atlas_free(&f->scene->store->atlas);
        test_fail_allocation(nth);
        for (sky_entity *ant = f->scene->first->next; ant; ant = ant->next)
            assert_ptr_equal(nearest_to(f, ant), ant->previous);
        if (!test_allocation_failed())
            break;
    }
    assert_int_equal(f->scene->store->atlas.pin_count, CROWD);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(searches_agree_with_a_scan),
        SCENE_TEST(a_multitude_can_move_and_ask_without_allocating),
        SCENE_TEST(a_search_needs_no_memory_for_the_index),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
