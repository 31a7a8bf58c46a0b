#include "systems/ui/hit.h"

#include "render/camera.h"

#define FLUSH 0.01f /* meters: a sign that lies on its wall is not behind it */

sky_ui_sight sky_ui_sight_through(sky_scene *scene, const sky_sim *sim, sky_screen viewport, float x, float y)
{
    sky_ui_sight sight = {{x, y}};
    sky_entity *camera = sky_primary_camera(scene);
    sight.has_camera =
        camera && sky_view_through(&sight.view, scene, sim, camera, viewport.width, viewport.height);
    if (sight.has_camera)
        sight.ray = sky_pixel_ray(&sight.view, x, y, viewport.width, viewport.height);
    return sight;
}

sky_ui_sight sky_ui_sight_for(const sky_ui_tree *tree, const sky_sim *sim, float x, float y)
{
    return tree->surface_count > 0 && tree->surfaces[0].in_world
               ? sky_ui_sight_through(tree->scene, sim, tree->viewport, x, y)
               : (sky_ui_sight){{x, y}};
}

sky_ui_spot sky_ui_spot_on(const sky_ui_surface *surface, const sky_ui_sight *sight)
{
    if (!surface->in_world)
        return (sky_ui_spot){
            {sight->pixel[SKY_UI_X] / surface->scale, sight->pixel[SKY_UI_Y] / surface->scale}};

    /* Cramer's rule, for origin + x * across + y * down = the ray's origin + distance * its direction. */
    const sky_vec3 way = sight->ray.direction, offset = sky_vec3_sub(sight->ray.origin, surface->origin);
    const sky_vec3 normal = sky_vec3_cross(surface->across, surface->down);
    const float facing = sky_vec3_dot(normal, way);
    if (!sight->has_camera || facing == 0)
        return (sky_ui_spot){.distance = INFINITY};
    const float distance = -sky_vec3_dot(normal, offset) / facing;
    return (sky_ui_spot){{sky_ui_tame(sky_vec3_dot(sky_vec3_cross(offset, surface->down), way) / facing),
                          sky_ui_tame(sky_vec3_dot(sky_vec3_cross(surface->across, offset), way) / facing)},
                         distance > 0 ? distance : INFINITY};
}

static bool has_face(const sky_ui_node *node)
{
    const sky_ui_style *style = &node->style;
    return style->background.a > 0 || style->background2.a > 0 || style->background_image.size > 0 ||
           sky_string_str(node->element->image).size > 0 || node->element->widget == SKY_UI_SCROLL;
}

bool sky_ui_is_solid(const sky_ui_tree *tree, const sky_ui_node *node)
{
    const sky_sim *sim = tree->reader.ticking;
    if (!node->visible || !sky_ui_takes_input(node->surface->root) || node->opacity == 0)
        return false;
    return sky_ui_is_control(node->element) ||
           (node->interactable &&
            (has_face(node) || (sim && node->parent && sky_ui_hears_clicks(sim, node->entity))));
}

static bool is_behind_a_mesh(const sky_ui_tree *tree, const sky_ui_sight *sight, float distance)
{
    sky_hit hit;
    return sky_pick_mesh(tree->scene, tree->reader.ticking, &sight->view, sight->ray, &hit) && hit.entity &&
           hit.distance < distance - FLUSH;
}

static sky_ui_node *whole_of(sky_ui_node *part)
{
    for (sky_ui_node *node = part; node; node = node->parent)
        if (sky_ui_is_control(node->element))
            return node;
    return part;
}

sky_ui_node *sky_ui_hit(const sky_ui_tree *tree, const sky_ui_sight *sight)
{
    sky_ui_node *found = NULL;
    float nearest = INFINITY;
    for (sky_ui_node *node = tree->last; node && nearest > 0; node = node->previous) {
        if (found && node->surface->canvas->sort_order < found->surface->canvas->sort_order)
            break;
        const sky_ui_spot spot = sky_ui_spot_on(node->surface, sight);
        if (spot.distance < nearest && sky_ui_contains(sky_ui_overlap(node->box, node->clip), spot.point) &&
            sky_ui_is_solid(tree, node)) {
            found = node;
            nearest = spot.distance;
        }
    }
    return found && !(nearest > 0 && is_behind_a_mesh(tree, sight, nearest)) ? whole_of(found) : NULL;
}
