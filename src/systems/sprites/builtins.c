/* What scripts can do in 2D. */
#include "render/camera.h"
#include "sim/play.h"
#include "systems/sprites/animation.h"
#include "systems/sprites/autotile.h"
#include "systems/sprites/cells.h"
#include "systems/sprites/sprites.h"
#include "wander/library/library.h"

/* NULL unless the argument is an entity with this component. */
static sky_entity *holder_of(sky_vm *vm, sky_value value, const sky_component_def *def)
{
    sky_entity *entity = sky_vm_entity(vm, value);
    if (!entity || sky_entity_component(entity, def))
        return entity;
    sky_error_set(&vm->error, SKY_ERR_MISSING_COMPONENT, "\"%s\" has no %s component",
                  sky_string_text(entity->name), def->name);
    return NULL;
}

static sky_2d_state *state_of(const sky_vm *vm)
{
    return sky_2d_state_of(sky_sim_of(vm));
}

/* `entity` is NULL after a failure. */
static sky_figure *aging_figure_of(sky_vm *vm, const sky_entity *entity)
{
    sky_figure *figure = entity ? sky_aging_figure_of(state_of(vm), entity) : NULL;
    return entity && sky_vm_allocated(vm, figure) ? figure : NULL;
}

/* NaN gives `least`. */
static float clamped(double number, float least, float most)
{
    return number > least ? (float)SKY_MIN(number, most) : least;
}

/* Sprites */

static bool check_clip(sky_vm *vm, const sky_entity *entity, sky_string *name)
{
    const sky_clip *clip =
        sky_clips_get(&state_of(vm)->clips, sky_scene_of(vm), sky_sim_of(vm), entity, name);
    if (clip && clip->fault)
        vm->error = *clip->fault;
    return sky_vm_allocated(vm, clip) && !clip->fault;
}

SKY_BUILTIN(play_anim)
{
    sky_entity *entity = holder_of(vm, args[0], &sky_sprite_anim_def);
    sky_figure *figure = entity ? sky_figure_of(state_of(vm), entity) : NULL;
    sky_str text;
    if (!entity || !sky_vm_allocated(vm, figure) || !sky_vm_text(vm, args[1], &text))
        return false;
    sky_string *name = sky_string_intern(vm->heap, text);
    sky_sprite_anim *anim =
        sky_vm_allocated(vm, name) && check_clip(vm, entity, name)
            ? sky_entity_edit_component(sky_scene_of(vm), entity, &sky_sprite_anim_def, &vm->error)
            : NULL;
    if (!anim) {
        sky_string_release(vm->heap, name);
        return false;
    }
    if (anim->clip != name || figure->playhead.has_ended || (count > 2 && sky_vm_truth(vm, args[2])))
        figure->playhead = (sky_playhead){0};
    sky_string_release(vm->heap, anim->clip);
    anim->clip = name;
    anim->playing = true;
    return true;
}

SKY_BUILTIN(flash)
{
    sky_figure *figure = aging_figure_of(vm, holder_of(vm, args[0], &sky_sprite_def));
    const float seconds = count > 1 ? clamped(args[1].number, 0.01f, 10) : 0.12f;
    if (figure)
        figure->flash =
            (sky_flash){seconds, seconds, count > 2 ? args[2].color->rgba : (sky_color){1, 1, 1, 1}};
    return figure;
}

static const sky_entity *usual_camera(sky_scene *scene)
{
    const sky_entity_list all = sky_scene_with_component(scene, &sky_camera2d_def);
    const sky_entity *primary = all.count > 1 ? sky_primary_camera(scene) : NULL;
    if (primary && sky_entity_component(primary, &sky_camera2d_def))
        return primary;
    return all.count > 0 ? all.items[0] : NULL;
}

SKY_BUILTIN(camera_shake)
{
    const sky_entity *camera =
        count > 1 ? holder_of(vm, args[1], &sky_camera2d_def) : usual_camera(sky_scene_of(vm));
    if (!camera)
        return count == 1;
    sky_figure *figure = aging_figure_of(vm, camera);
    if (figure)
        figure->trauma = SKY_MIN(figure->trauma + clamped(args[0].number, 0, 1), 1);
    return figure;
}

/* Tiles */

/* What the arguments `map`, `at` and `layer` point to. */
typedef struct spot {
    sky_open_map *map;
    sky_cell cell;
    sky_tile_layer *layer; /* NULL unless one is named */
} spot;

/* Whether a map is decoded already must not show in a script's budget. So the first decoding in a tick is
 * free, and a script pays when it changes a map that it has used in that tick. */
static sky_open_map *open_map(sky_vm *vm, const sky_entity *entity)
{
    sky_maps *maps = &state_of(vm)->maps;
    const sky_tilemap *component = sky_entity_component(entity, &sky_tilemap_def);
    const sky_open_map *known = sky_maps_peek(maps, entity->id);
    const bool is_redone =
        known && known->used_in == vm->frame + 1 && !sky_open_map_is_fresh(known, component);
    sky_open_map *map = sky_maps_get(maps, sky_scene_of(vm), entity, &vm->error);
    if (!map || vm != &sky_sim_of(vm)->vm)
        return map;
    map->used_in = vm->frame + 1;
    const size_t cells = (size_t)map->grid.width * (size_t)map->grid.height * map->grid.count;
    return !is_redone || sky_vm_charge(vm, cells * SKY_ITEM_SIZE) ? map : NULL;
}

static bool find_spot(sky_vm *vm, const sky_value *args, const sky_value *layer, spot *found)
{
    sky_entity *entity = holder_of(vm, args[0], &sky_tilemap_def);
    sky_vec3 point;
    *found = (spot){entity && sky_vm_point(vm, args[1], &point) ? open_map(vm, entity) : NULL};
    if (!found->map)
        return false;
    found->cell = sky_cell_at(entity, &found->map->seen, point);
    const sky_str name = sky_string_str(layer ? layer->string : NULL);
    return name.size == 0 || (found->layer = sky_grid_layer(&found->map->grid, name, &vm->error));
}

SKY_BUILTIN(tile_at)
{
    spot at;
    if (!find_spot(vm, args, count > 2 ? &args[2] : NULL, &at))
        return false;
    const sky_grid *grid = &at.map->grid;
    const uint32_t tile = at.layer ? sky_grid_get(grid, at.layer, at.cell) : sky_grid_top(grid, at.cell);
    return sky_give_number(result, tile & SKY_TILE_ID);
}

SKY_BUILTIN(set_tile)
{
    spot at;
    if (!find_spot(vm, args, count > 3 ? &args[3] : NULL, &at))
        return false;
    const sky_tileset *rules = sky_open_map_rules(at.map, sky_sim_of(vm), &vm->error);
    sky_tile_choice choice;
    if (!rules || !(args[2].kind == SKY_STRING
                        ? sky_choose_by_name(rules, sky_string_str(args[2].string), &choice, &vm->error)
                        : sky_choose_by_id(args[2].number, &choice, &vm->error)))
        return false;
    sky_lay_tile(&at.map->grid, at.layer ? at.layer : at.map->grid.layers, rules, at.cell, choice);
    return true;
}

static const sky_builtin builtins[] = {
    {"play_anim",
     play_anim,
     {{"e", SKY_ENTITY}, {"clip", SKY_STRING}, {"restart", SKY_BOOL, true}},
     SKY_NONE,
     0,
     "Plays a clip of its sprite_anim. One that is under way goes on, unless restart is true. Frame events "
     "and "
     "\"finished\" arrive through `on anim`, with the clip's name as their data."},
    {"flash",
     flash,
     {{"e", SKY_ENTITY}, {"seconds", SKY_NUMBER, true}, {"c", SKY_COLOR, true}},
     SKY_NONE,
     0,
     "Fills its sprite with a color, white unless given, that fades in 0.01 to 10 seconds: 0.12 unless "
     "given."},
    {"camera_shake",
     camera_shake,
     {{"trauma", SKY_NUMBER}, {"camera", SKY_ENTITY, true}},
     SKY_NONE,
     0,
     "Shakes a camera2d: the one that the game is seen through, or else the first. Trauma adds up to at most "
     "1, "
     "which takes two thirds of a second to wear off."},
    {"tile_at",
     tile_at,
     {{"map", SKY_ENTITY}, {"at", SKY_POINT}, {"layer", SKY_STRING, true}},
     SKY_NUMBER,
     SKY_READS_ONLY,
     "The id of the tile at a place in the world, or 0: in that layer, or else in the highest that has one."},
    {"set_tile",
     set_tile,
     {{"map", SKY_ENTITY}, {"at", SKY_POINT}, {"tile", SKY_NUMBER | SKY_STRING}, {"layer", SKY_STRING, true}},
     SKY_NONE,
     0,
     "Puts an id, a named tile or a terrain at a place in the world, in that layer or else the first. 0 "
     "erases. "
     "Does nothing outside the map."},
};

const sky_builtin_group sky_2d_builtins = {"2D", builtins, SKY_COUNT(builtins)};
