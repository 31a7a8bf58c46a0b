#include "systems/sprites/sprites.h"

#include "systems/sprites/animation.h"
#include "systems/sprites/camera2d.h"
#include "systems/sprites/easel.h"

/* Tiles and flames move by the age of their entity's figure. */
static void give_figures(sky_2d_state *state, sky_scene *scene, const sky_component_def *def)
{
    const sky_entity_list holders = sky_scene_with_component(scene, def);
    for (size_t i = 0; i < holders.count; i++)
        sky_aging_figure_of(state, holders.items[i]);
}

/* Before the scripts, so that the shortest flash is still there when the tick is shown. */
static void before_scripts(sky_sim *sim, void *state)
{
    give_figures(state, sky_sim_scene(sim), &sky_tilemap_def);
    give_figures(state, sky_sim_scene(sim), &sky_light2d_def);
    sky_figures_age(state, sim);
}

static void after_scripts(sky_sim *sim, void *state)
{
    sky_maps_settle(&((sky_2d_state *)state)->maps, sky_sim_scene(sim));
    sky_animate_sprites(sim, state);
    sky_move_2d_cameras(sim);
}

static const sky_component_def *const defs[] = {&sky_sprite_def, &sky_sprite_anim_def, &sky_tilemap_def,
                                                &sky_light2d_def, &sky_camera2d_def};

const sky_system sky_sprites_system = {
    .name = "sprites",
    .components = {defs, SKY_COUNT(defs)},
    .builtins = &sky_2d_builtins,
    .tools = &sky_tilemap_tools,
    .state_size = sizeof(sky_2d_state),
    .copy = sky_2d_state_copy,
    .free = sky_2d_state_free,
    .weigh = sky_2d_state_weigh,
    .hash = sky_2d_state_hash,
    .before_scripts = before_scripts,
    .after_scripts = after_scripts,
    .paint = sky_paint_2d,
    .adjust_view = sky_adjust_2d_view,
};
