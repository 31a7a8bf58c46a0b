#include "media/model.h"

#include "base/bounds.h"
#include "media/model_file.h"
#include "media/nature/nature.h"
#include "scene/components.h"

const char *const sky_model_map_names[] = {"texture", "normalMap", "ormMap", "emissiveMap"};

const sky_texture *sky_model_surface_map(const sky_model_surface *surface, int map)
{
    const sky_texture *maps[] = {surface->texture, surface->normal_map, surface->orm_map,
                                 surface->emissive_map};
    return maps[map];
}

sky_model sky_model_of_parts(const sky_model_part *parts, size_t count)
{
    sky_bounds bounds = SKY_BOUNDS_EMPTY;
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < parts[i].levels[0].vertices.count; j++)
            sky_bounds_add(&bounds, parts[i].levels[0].vertices.items[j].position);
    return (sky_model){parts, count, sky_bounds_center(&bounds),
                       sky_vec3_scale(sky_bounds_size(&bounds), 0.5f)};
}

/* Those that are built in, in the order of sky_primitive_names: the plain shapes, and then nature. */

_Static_assert((int)SKY_SHAPE_COUNT == (int)SKY_PRIMITIVE_COUNT, "the first names are those of the shapes");
enum { BUILT_IN_COUNT = SKY_PRIMITIVE_COUNT + SKY_NATURE_COUNT };

typedef struct built_in {
    sky_model model;
    sky_model_part part;
} built_in;

static void free_part(sky_model_part *part)
{
    for (int level = 0; level < SKY_DETAIL_LEVELS; level++) {
        sky_mesh_data_free(&part->levels[level]);
        free(part->colors[level]);
    }
    *part = (sky_model_part){0};
}

static void free_built_ins(void *made)
{
    for (int i = 0; i < BUILT_IN_COUNT; i++)
        free_part(&((built_in *)made)[i].part);
}

static bool build_shape(sky_model_part *part, sky_primitive primitive)
{
    *part = (sky_model_part){.errors = {0, 0.0046f, 0.018f, 0.045f}};
    part->level_count = sky_primitive_is_round(primitive) ? SKY_DETAIL_LEVELS : 1;
    bool ok = true;
    for (int level = 0; ok && level < part->level_count; level++)
        ok = sky_primitive_build(&part->levels[level], primitive, level);
    return ok;
}

static bool build(built_in *made, size_t number, const sky_project *project)
{
    sky_model_part *part = &made->part;
    const bool is_plain = number < SKY_PRIMITIVE_COUNT;
    if (!(is_plain ? build_shape(part, number) : sky_nature_build(part, number - SKY_PRIMITIVE_COUNT))) {
        free_part(part);
        return false;
    }
    part->name = sky_primitive_names[number];
    part->serial = sky_shelf_serial(project);
    made->model =
        is_plain ? (sky_model){part, 1, .extent = sky_primitive_extent(number)} : sky_model_of_parts(part, 1);
    return true;
}

static const sky_model *get_built_in(const sky_project *project, size_t number, sky_error *err)
{
    static const sky_loader locker = {BUILT_IN_COUNT * sizeof(built_in), .free = free_built_ins};
    if (!project) {
        sky_error_set(err, SKY_ERR_NOT_FOUND, "the scene has no project to keep its meshes");
        return NULL;
    }
    built_in *all = sky_shelf_locker(project, &locker);
    if (all && (all[number].model.parts || build(&all[number], number, project)))
        return &all[number].model;
    (void)sky_fail_memory(err);
    return NULL;
}

const sky_model *sky_model_get(const sky_project *project, sky_str name, sky_error *err)
{
    size_t number = sky_name_index(sky_primitive_names, name);
    if (number != SKY_NOT_FOUND)
        return get_built_in(project, number, err);
    if (sky_str_starts_with(name, sky_str_of("asset:")))
        return sky_model_file_part(project, name, err);
    sky_error_set(err, SKY_ERR_INVALID_VALUE, "mesh \"%.*s\" is neither a primitive nor asset:PATH",
                  SKY_STR_ARG(name));
    (void)sky_hint_names(sky_primitive_names, name, err);
    return NULL;
}

sky_model sky_model_outline(const sky_project *project, sky_str name)
{
    size_t number = sky_name_index(sky_primitive_names, name);
    if (number < SKY_PRIMITIVE_COUNT)
        return (sky_model){.extent = sky_primitive_extent(number)};
    sky_error unused; /* a picture warns of it */
    const sky_model *model = sky_model_get(project, name, &unused);
    return model ? *model : (sky_model){.extent = sky_primitive_extent(SKY_PRIMITIVE_CUBE)};
}
