#include "systems/physics/world/form.h"

#include "assets/primitive.h"

#define SMALLEST 5e-4 /* of a radius, or half a side */
#define LARGEST 1e6
#define SLAB 0.2  /* beneath a plane */
#define PANE 0.02 /* a quad's thickness */

const sky_collider *sky_collider_of(const sky_entity *entity)
{
    const sky_collider *collider = sky_entity_component(entity, &sky_collider_def);
    return collider ? collider : sky_collider_def.defaults;
}

bool sky_is_in_the_world(const sky_affine *matrix)
{
    return length(widen(matrix->origin)) <= SKY_EDGE_OF_THE_WORLD && sky_vec3_is_finite(matrix->x) &&
           sky_vec3_is_finite(matrix->y) && sky_vec3_is_finite(matrix->z);
}

static double sane(double size)
{
    return fabs(size) >= SMALLEST ? SKY_MIN(fabs(size), LARGEST) : SMALLEST;
}

static dvec sane_sizes(dvec size)
{
    return vec(sane(size.x), sane(size.y), sane(size.z));
}

/* A model in millimeters has a small scale, and a mirror a negative one. */
static dvec sane_scale(dvec scale)
{
    for (int i = 0; i < 3; i++)
        scale.at[i] = (scale.at[i] < 0 ? -1 : 1) *
                      (fabs(scale.at[i]) >= 1e-6 ? SKY_MIN(fabs(scale.at[i]), LARGEST) : 1e-6);
    return scale;
}

/* These find the entity's scale in `size`. Round shapes stay round, at their largest scale. */

static void make_box(sky_convex *shape, dvec sides)
{
    shape->size = sane_sizes(times(stretch(shape->size, sides), 0.5));
}

static void make_round(sky_convex *shape, int32_t kind, double radius, double height)
{
    const dvec scale = magnitudes(shape->size);
    const double wide = sane(radius * SKY_MAX(scale.x, scale.z)), half = sane(height * scale.y / 2);
    if (kind == SKY_COLLIDER_CYLINDER) {
        shape->kind = SKY_CYLINDER;
        shape->size = vec(wide, half, wide);
        return;
    }
    shape->radius = kind == SKY_COLLIDER_SPHERE ? SKY_MAX(wide, sane(radius * scale.y)) : wide;
    shape->size = vec(0, kind == SKY_COLLIDER_SPHERE ? 0 : SKY_MAX(half - wide, 0), 0);
}

/* False for a mesh that no plain shape fits. */
static bool fit_primitive(sky_convex *shape, sky_str mesh)
{
    switch (sky_name_index(sky_primitive_names, mesh)) {
    case SKY_PRIMITIVE_CUBE:
        make_box(shape, vec(1, 1, 1));
        return true;
    case SKY_PRIMITIVE_SPHERE:
        make_round(shape, SKY_COLLIDER_SPHERE, 0.5, 1);
        return true;
    case SKY_PRIMITIVE_CAPSULE:
        make_round(shape, SKY_COLLIDER_CAPSULE, 0.25, 1);
        return true;
    case SKY_PRIMITIVE_CYLINDER:
        make_round(shape, SKY_COLLIDER_CYLINDER, 0.5, 1);
        return true;
    case SKY_PRIMITIVE_PLANE:
        shape->size.y = 1;
        make_box(shape, vec(1, SLAB, 1));
        shape->frame.origin = point_out(&shape->frame, vec(0, -SLAB / 2, 0));
        return true;
    case SKY_PRIMITIVE_QUAD:
        shape->size.z = 1;
        make_box(shape, vec(1, 1, PANE));
        return true;
    default:
        return false;
    }
}

static sky_shape_source source_of(const sky_collider *collider, sky_str mesh, bool is_dynamic)
{
    const sky_str heightmap = sky_string_str(collider->heightmap);
    sky_shape_source source = {SKY_FROM_MESH, mesh};
    if (collider->shape == SKY_COLLIDER_HEIGHTFIELD)
        source = (sky_shape_source){heightmap.size > 0 ? SKY_FROM_HEIGHTMAP : SKY_FROM_MESH_HEIGHTS,
                                    heightmap.size > 0 ? heightmap : mesh,
                                    SKY_CLAMP(collider->resolution, 8, 1024)};
    source.as_hull = is_dynamic || collider->is_trigger || collider->shape == SKY_COLLIDER_CONVEX ||
                     (collider->shape == SKY_COLLIDER_AUTO && sky_str_is(mesh, "cone"));
    return source;
}

static sky_form_outcome take_from_stock(sky_form *form, const sky_stocked *stocked, sky_error *err)
{
    if (!stocked) {
        (void)sky_fail_memory(err);
        return SKY_FORM_MISSING;
    }
    if (stocked->flaw.code != SKY_ERR_NONE) {
        *err = stocked->flaw;
        sky_error_prefix(err, "its collider is a box for now: ");
        make_box(&form->convex, vec(1, 1, 1));
        return SKY_FORM_MAKESHIFT;
    }
    form->source = stocked->key;
    form->soup = stocked->hull ? NULL : &stocked->soup;
    form->convex =
        (sky_convex){SKY_HULL, form->convex.frame, sane_scale(form->convex.size), .hull = stocked->hull};
    return SKY_FORM_MADE;
}

static sky_form_outcome makeshift(sky_error *err, const char *what, const char *hint)
{
    sky_error_set(err, SKY_ERR_INVALID_VALUE, "%s", what);
    sky_error_hint(err, "%s", hint);
    return SKY_FORM_MAKESHIFT;
}

static bool place(sky_convex *shape, sky_entity *entity, const sky_collider *collider)
{
    sky_affine matrix = *sky_entity_world(entity);
    if (!is_zero(widen(collider->offset)) || !is_zero(widen(collider->rotation))) {
        const sky_affine own = sky_affine_compose(collider->offset, collider->rotation, (sky_vec3){1, 1, 1});
        matrix = sky_affine_multiply(&matrix, &own);
    }
    shape->frame = sky_frame_of(&matrix, &shape->size);
    return sky_is_in_the_world(&matrix);
}

sky_form_outcome sky_form_of(sky_form *form, sky_stock *stock, const sky_project *project, sky_entity *entity,
                             bool is_dynamic, sky_error *err)
{
    const sky_collider *collider = sky_collider_of(entity);
    const int32_t shape = collider->shape;
    *form = (sky_form){{SKY_BOX}};
    if (!place(&form->convex, entity, collider)) {
        sky_error_set(err, SKY_ERR_INVALID_VALUE,
                      "it takes no part in physics: it is over 10,000 km from the "
                      "origin, or its transform is not finite");
        return SKY_FORM_MISSING;
    }
    if (shape == SKY_COLLIDER_SPHERE || shape == SKY_COLLIDER_CAPSULE || shape == SKY_COLLIDER_CYLINDER) {
        make_round(&form->convex, shape, collider->radius, collider->height);
        return SKY_FORM_MADE;
    }

    const sky_mesh *mesh = sky_entity_component(entity, &sky_mesh_def);
    const sky_str name = sky_string_str(mesh ? mesh->mesh : NULL);
    if (shape == SKY_COLLIDER_AUTO && fit_primitive(&form->convex, name))
        return SKY_FORM_MADE;
    const sky_shape_source source = source_of(collider, name, is_dynamic);
    if (shape == SKY_COLLIDER_BOX || source.name.size == 0) {
        make_box(&form->convex, widen(collider->size));
        return shape <= SKY_COLLIDER_BOX
                   ? SKY_FORM_MADE
                   : makeshift(err, "its collider is a box: it has no mesh to take a shape from",
                               "give it a mesh, or choose another shape");
    }
    if (source.kind == SKY_FROM_HEIGHTMAP)
        form->convex.size = stretch(form->convex.size, sane_sizes(widen(collider->size)));
    const sky_form_outcome outcome = take_from_stock(form, sky_stock_get(stock, project, &source), err);
    if (outcome == SKY_FORM_MADE && is_dynamic && shape >= SKY_COLLIDER_MESH)
        return makeshift(err, "its collider is a convex hull: a dynamic body cannot be made of triangles",
                         "set the shape to convex, or build it of several colliders on children");
    return outcome;
}

sky_span sky_form_span(const sky_form *form)
{
    return form->soup ? sky_span_out(&form->convex.frame, form->convex.size, sky_soup_span(form->soup))
                      : sky_convex_span(&form->convex);
}

bool sky_form_search(const sky_form *form, const sky_beam *beam, sky_convex_visitor *visit, void *context)
{
    return form->soup
               ? sky_soup_search(form->soup, &form->convex.frame, form->convex.size, beam, visit, context)
               : visit(context, &form->convex);
}
