#include "systems/screen/screen.h"

#include "render/camera.h"
#include "sim/play.h"
#include "wander/library/library.h"

/* What the game's camera sees, in a picture of the size that came in as input. */
static bool find_view(const sky_vm *vm, sky_view *view)
{
    const sky_sim *sim = sky_sim_of(vm);
    const sky_screen screen = sky_devices_viewport(&sim->input.devices);
    sky_entity *camera = sim->scene ? sky_primary_camera(sim->scene) : NULL;
    return camera && sky_view_through(view, sim->scene, sim, camera, screen.width, screen.height);
}

static bool put_vector(sky_vm *vm, sky_map *map, const char *name, sky_vec3 vector)
{
    sky_string *key = sky_string_intern(vm->heap, sky_str_of(name));
    bool ok = key && sky_map_add(vm->heap, map, key, sky_vector(vector));
    sky_string_release(vm->heap, key);
    return ok;
}

SKY_BUILTIN(cursor_ray)
{
    sky_view view;
    if (!find_view(vm, &view))
        return true;
    const float *mouse = sky_sim_of(vm)->input.devices.mouse.levels;
    const sky_vec3 through = {(2 * mouse[SKY_MOUSE_X] - 1) * view.half_width,
                              (1 - 2 * mouse[SKY_MOUSE_Y]) * view.half_height, !view.orthographic};
    const sky_vec3 way = sky_affine_direction(&(sky_affine){view.right, view.up, view.forward}, through);
    return sky_vm_allocated(vm, sky_map_new(vm->heap, 2, result) &&
                                    put_vector(vm, result->map, "origin",
                                               view.orthographic ? sky_vec3_add(view.eye, way) : view.eye) &&
                                    put_vector(vm, result->map, "direction",
                                               view.orthographic ? view.forward : sky_vec3_normalize(way)));
}

SKY_BUILTIN(screen_point)
{
    sky_view view;
    sky_vec3 point;
    if (!sky_vm_point(vm, args[0], &point))
        return false;
    if (!find_view(vm, &view))
        return true;
    const sky_vec3 seen = sky_view_from_world(&view, point);
    const float spread = 2 * fmaxf(fabsf(sky_view_spread(&view, seen.z)), SKY_SHORTEST_DIRECTION);
    return sky_give_vector(result, (sky_vec3){0.5f + seen.x / (view.half_width * spread),
                                              0.5f - seen.y / (view.half_height * spread), seen.z});
}

static const sky_builtin builtins[] = {
    {"cursor_ray",
     cursor_ray,
     {{0}},
     SKY_MAP | SKY_NONE,
     SKY_READS_ONLY,
     "The line from the game's camera through the mouse pointer, as {origin, direction}; none without a "
     "camera."},
    {"screen_point",
     screen_point,
     {{"p", SKY_POINT}},
     SKY_VECTOR | SKY_NONE,
     SKY_READS_ONLY,
     "Where the game's camera shows a point: x and y run from 0 to 1 from the top left, and z is the meters "
     "in "
     "front of the camera, negative behind it. None without a camera."},
};

const sky_system sky_screen_system = {
    .name = "screen",
    .builtins = &(const sky_builtin_group){"Screen", builtins, SKY_COUNT(builtins)},
};
