#include "media/model.h"

#include "scene/components.h"

typedef struct built_in {
    sky_model model;
    sky_model_part part;
} built_in;

static void free_built_ins(void *made)
{
    built_in *all = made;
    for (int i = 0; i < SKY_PRIMITIVE_COUNT * SKY_DETAIL_LEVELS; i++)
        sky_mesh_data_free(&all[i / SKY_DETAIL_LEVELS].part.levels[i % SKY_DETAIL_LEVELS]);
}

static bool build(built_in *shape, sky_primitive primitive, uint64_t serial)
{
    sky_model_part *part = &shape->part;
    *part =
        (sky_model_part){sky_primitive_names[primitive], .errors = {0, 0.0046f, 0.018f}, .serial = serial};
    part->level_count = sky_primitive_is_round(primitive) ? SKY_DETAIL_LEVELS : 1;
    bool ok = true;
    for (int level = 0; ok && level < part->level_count; level++)
        ok = sky_primitive_build(&part->levels[level], primitive, level);
    for (int level = 0; !ok && level < part->level_count; level++)
        sky_mesh_data_free(&part->levels[level]);
    if (ok)
        shape->model = (sky_model){part, 1, .extent = sky_primitive_extent(primitive)};
    return ok;
}

const sky_model *sky_model_get(const sky_project *project, sky_str name, sky_error *err)
{
    static const sky_loader locker = {SKY_PRIMITIVE_COUNT * sizeof(built_in), .free = free_built_ins};
    size_t primitive = sky_name_index(sky_primitive_names, name);
    if (primitive >= SKY_PRIMITIVE_COUNT) {
        sky_error_set(err, SKY_ERR_UNSUPPORTED, "\"%.*s\" cannot be drawn", SKY_STR_ARG(name));
        return NULL;
    }
    built_in *all = sky_shelf_locker(project, &locker);
    if (all && (all[primitive].model.parts || build(&all[primitive], primitive, sky_shelf_serial(project))))
        return &all[primitive].model;
    (void)sky_fail_memory(err);
    return NULL;
}
