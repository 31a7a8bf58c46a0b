/* A play goes the same way however many frames are shown of it. */
#include <inttypes.h>

#include "support/random_program.h"
#include "world.h"

#include "sim/display/display.h"

enum { SEEDS = 60, TICKS = 25, PUPPETS = 6 };

/* The ticks read back all that a frame can write, so a write that outlived its frame would spread. */
static const char puppet[] =
    "var seen = [] var friend: entity = self var bag = {items: [1]}\n"
    "on start self.color = #888 self.light.range = 5 add_tag(self, 'puppet') end\n"
    "on tick\n"
    "  friend = pick(find_all('puppet'))\n"
    "  seen = [world_position(friend), forward(self), self.color, self.light.range, self.mesh.texture, dt]\n"
    "  move self toward friend at random(0, 60) rotate self by (random(0, 90), random(0, 90), 0)\n"
    "  if chance(0.1) teleport(friend, (random(), random(), 0)) end\n"
    "  if chance(0.2) set_parent(self, none) elif chance(0.2) and not friend.parent and friend != self\n"
    "    and children(self).length == 0 set_parent(self, friend, chance(0.5)) end\n"
    "  if chance(0.1) let spark = spawn('cube', self) move spark by (1, 0, 0) if chance(0.5) destroy spark "
    "end end\n"
    "  if chance(0.05) time_scale(random(0, 2)) end\n"
    "end\n"
    "fn grown(items) items.push(time) return items end\n"
    "fn meddle(e) if noise(time * 50 + e.id) > 0.9 e.bag.items.push(1) end end\n"
    "on frame\n"
    "  let copy = bag copy.items = grown(copy.items) copy.items[0] = dt\n"
    "  self.position += (sin(time), dt, 0) friend.rotation.y += 10 friend.scale *= 1.5\n"
    "  self.color = hsv(time, 1, 1) self.light.range *= 2 self.mesh.texture = \"{time}.png\"\n"
    "  meddle(friend)\n"
    "end";

static world *make_world(uint64_t seed)
{
    world *w = world_create();
    sky_scene_set_seed(w->scene, seed);
    for (int i = 0; i < PUPPETS; i++)
        world_add(w, "Puppet", puppet);
    sky_buf source = {0};
    random_program(&source, seed, 0);
    world_add(w, "Subject", source.data);
    sky_buf_free(&source);
    return w;
}

static size_t show_some_frames(world *w, sky_random *random)
{
    const sky_display *display = sky_sim_display(w->sim);
    size_t work = 0;
    for (uint32_t frames = sky_random_next(random) % 4; frames > 0; frames--) {
        const sky_moment moment = {sky_random_unit(random), sky_random_unit(random) / 30, true};
        assert_ok(sky_display_begin_frame(w->sim, moment, &w->err), &w->err);
        SKY_SCENE_EACH(entity, world_scene(w))
            sky_entity_world(entity); /* as drawing does */
        sky_display_end_frame(w->sim);
        work += SKY_MIN(display->blended, display->handler_runs);
    }
    return work;
}

static void the_hash_is_the_same_however_many_frames_are_shown(void **state)
{
    (void)state;
    size_t work = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        sky_random random = sky_random_seeded(seed);
        world *blind = make_world(seed), *watched = make_world(seed);
        for (int tick = 0; tick < TICKS; tick++) {
            if (sky_random_next(&random) % 4 > 0)
                sky_display_expect_tick(watched->sim);
            world_step(blind, 1);
            world_step(watched, 1);
            work += show_some_frames(watched, &random);
            if (sky_sim_hash(watched->sim) != sky_sim_hash(blind->sim))
                fail_msg("seed %" PRIu64 " differs after tick %d", seed, tick);
        }
        world_destroy(blind);
        world_destroy(watched);
    }
    assert_true(work > (size_t)SEEDS * TICKS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hash_is_the_same_however_many_frames_are_shown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
