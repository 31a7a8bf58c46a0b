/* What it costs to move an entity that has many children. */
#include "fixture.h"

enum { CHILDREN = 20000, MOVES = 500000 };

/* Were each move to visit all the children, this would take minutes. */
static void a_move_visits_only_the_children_that_were_looked_at(void **state)
{
    fixture *f = *state;
    sky_entity *ship = create(f, "Ship", NULL), *sailor = NULL;
    for (int i = 0; i < CHILDREN; i++)
        sailor = create(f, "Sailor", ship);
    for (int i = 1; i <= MOVES; i++) {
        sky_entity_edit_transform(f->scene, ship, &f->err)->position.x = (float)i;
        assert_true(sky_affine_point(sky_entity_world(sailor), (sky_vec3){0}).x == (float)i);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {SCENE_TEST(a_move_visits_only_the_children_that_were_looked_at)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
