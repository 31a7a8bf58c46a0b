#include "systems/navigation/mesh/shape.h"

#include "assets/shelf.h"
#include "media/model.h"
#include "systems/physics/physics.h"

/* Round shapes stray less than 2% at this level, with a sixteenth of the triangles. */
enum { PRIMITIVE_DETAIL = 2 };

static sky_str mesh_name(const sky_entity *entity)
{
    const sky_mesh *mesh = sky_entity_component(entity, &sky_mesh_def);
    return mesh ? sky_string_str(mesh->mesh) : sky_str_of("cube");
}

/* Signatures */

static bool note_serial(void *made, sky_loading *loading, sky_error *err)
{
    (void)err;
    *(uint64_t *)made = loading->serial;
    return true;
}

static uint64_t heightmap_serial(const sky_scene *scene, const sky_collider *collider)
{
    static const sky_loader loader = {sizeof(uint64_t), (size_t)1 << 28, note_serial};
    const sky_str path = sky_string_str(collider->heightmap);
    sky_error unused; /* physics tells of it */
    const uint64_t *serial = collider->shape == SKY_COLLIDER_HEIGHTFIELD && path.size > 0
                                 ? sky_shelf_get(scene->project, &loader, path, &unused)
                                 : NULL;
    return serial ? *serial : path.size > 0;
}

static uint64_t model_serial(const sky_scene *scene, const sky_entity *entity)
{
    const sky_mesh *mesh = sky_entity_component(entity, &sky_mesh_def);
    if (!mesh)
        return 0;
    const sky_str name = sky_string_str(mesh->mesh);
    sky_error unused; /* a picture tells of it */
    const sky_model *model =
        sky_str_starts_with(name, sky_str_of("asset:")) ? sky_model_get(scene->project, name, &unused) : NULL;
    return sky_hash_text(name) + (model && model->part_count > 0 ? model->parts[0].serial : 0);
}

uint64_t sky_prop_signature(const sky_scene *scene, const sky_nav_prop *prop)
{
    const sky_collider *collider = sky_entity_component(prop->entity, &sky_collider_def);
    const sky_nav_obstacle *obstacle =
        prop->kind == SKY_PROP_OBSTACLE ? sky_entity_component(prop->entity, &sky_nav_obstacle_def) : NULL;
    const uint64_t parts[] = {
        prop->kind,
        sky_digest_of(sky_entity_world(prop->entity), sizeof(sky_affine)),
        model_serial(scene, prop->entity),
        collider ? sky_digest_of(collider, offsetof(sky_collider, is_trigger)) : 0,
        collider ? heightmap_serial(scene, collider) : 0,
        obstacle ? sky_digest_of(obstacle, offsetof(sky_nav_obstacle, enabled)) : 0,
        obstacle && sky_collider_owner(prop->entity), /* on a dynamic body, a model becomes its hull */
    };
    return sky_digest_of(parts, sizeof parts);
}

sky_nav_matter sky_prop_matter(const sky_nav_prop *prop)
{
    static const char *const convex[] = {"cube", "sphere", "cylinder", "cone", "capsule", NULL};
    if (prop->kind == SKY_PROP_OBSTACLE)
        return SKY_NAV_OBSTACLE;
    const sky_collider *collider =
        prop->kind == SKY_PROP_COLLIDER ? sky_entity_component(prop->entity, &sky_collider_def) : NULL;
    const int32_t shape = collider ? collider->shape : SKY_COLLIDER_AUTO;
    const bool is_solid = shape == SKY_COLLIDER_AUTO || shape == SKY_COLLIDER_MESH
                              ? sky_name_index(convex, mesh_name(prop->entity)) != SKY_NOT_FOUND
                              : shape != SKY_COLLIDER_HEIGHTFIELD;
    return is_solid ? SKY_NAV_SOLID : SKY_NAV_SHELL;
}

/* Surfaces */

static bool add_placed(sky_mesh_data *surface, const sky_mesh_data *mesh, const sky_affine *place)
{
    const size_t base = surface->vertices.count;
    if (!sky_array_reserve(&surface->vertices, base + mesh->vertices.count) ||
        !sky_array_reserve(&surface->indices, surface->indices.count + mesh->indices.count))
        return false;
    for (size_t i = 0; i < mesh->vertices.count; i++)
        surface->vertices.items[surface->vertices.count++] =
            (sky_vertex){sky_affine_point(place, mesh->vertices.items[i].position)};
    const bool is_mirrored = sky_vec3_dot(sky_vec3_cross(place->x, place->y), place->z) < 0;
    for (size_t i = 0; i < mesh->indices.count; i++)
        surface->indices.items[surface->indices.count++] =
            (uint32_t)base + mesh->indices.items[is_mirrored ? mesh->indices.count - 1 - i : i];
    return true;
}

static bool add_model(sky_mesh_data *surface, const sky_scene *scene, sky_str name, const sky_affine *place)
{
    sky_error problem;
    const sky_model *model = sky_model_get(scene->project, name, &problem);
    if (!model)
        return problem.code != SKY_ERR_OUT_OF_MEMORY;
    const int detail = sky_is_primitive(name) ? PRIMITIVE_DETAIL : 0;
    for (const sky_model_part *part = model->parts; part < model->parts + model->part_count; part++) {
        if (!add_placed(surface, &part->levels[SKY_MIN(detail, part->level_count - 1)], place))
            return false;
    }
    return true;
}

static bool add_obstacle(sky_mesh_data *surface, const sky_scene *scene, sky_entity *entity)
{
    const sky_nav_obstacle *obstacle = sky_entity_component(entity, &sky_nav_obstacle_def);
    const sky_affine world = *sky_entity_world(entity);
    sky_vec3 size = obstacle->size, center = obstacle->offset;
    const bool has_size = !sky_vec3_equal(size, (sky_vec3){0, 0, 0});
    if (!has_size && sky_entity_component(entity, &sky_collider_def)) {
        const sky_vec3 shift = sky_affine_direction(&world, obstacle->offset);
        const bool ok = sky_collider_triangles(scene, entity, surface);
        for (size_t i = 0; i < surface->vertices.count; i++)
            surface->vertices.items[i].position = sky_vec3_add(surface->vertices.items[i].position, shift);
        return ok;
    }
    if (!has_size) {
        const sky_model outline = sky_model_outline(scene->project, mesh_name(entity));
        size = sky_vec3_scale(outline.extent, 2);
        center = sky_vec3_add(center, outline.center);
    }
    const sky_affine local = {{size.x, 0, 0}, {0, size.y, 0}, {0, 0, size.z}, center};
    const sky_affine place = sky_affine_multiply(&world, &local);
    return add_model(surface, scene, sky_str_of(obstacle->shape == SKY_OBSTACLE_BOX ? "cube" : "cylinder"),
                     &place);
}

bool sky_prop_surface(const sky_scene *scene, const sky_nav_prop *prop, sky_mesh_data *surface)
{
    switch (prop->kind) {
    case SKY_PROP_COLLIDER:
        return sky_collider_triangles(scene, prop->entity, surface);
    case SKY_PROP_MESH:
        return add_model(surface, scene, mesh_name(prop->entity), sky_entity_world(prop->entity));
    default:
        return add_obstacle(surface, scene, prop->entity);
    }
}
