#include "render/pieces.h"

#include "render/budget.h"
#include "render/gather.h"
#include "render/radiance.h"

/* Fainter surfaces cast no shadow, since a shadow map knows no half measures. */
#define SHADOW_OPACITY 0.5f

static const sky_color white = {1, 1, 1, 1}, clay = {0.72f, 0.72f, 0.72f, 1};

/* What an entity asks of all the parts of its model. */
typedef struct outfit {
    const sky_mesh *mesh;
    const sky_material *material; /* or NULL */
    const sky_texture *maps[SKY_MAP_COUNT];
} outfit;

static bool find_outfit(outfit *worn, const sky_shape *shape, const sky_sketch *sketch)
{
    static const char *const lacking[SKY_MAP_COUNT] = {"without its texture", "without its normalMap",
                                                       "without its ormMap", "without its emissiveMap"};
    const sky_project *project = sketch->scene->project;
    const sky_mesh *mesh = shape->mesh;
    const sky_string *paths[SKY_MAP_COUNT] = {mesh->texture, mesh->normal_map, mesh->orm_map,
                                              mesh->emissive_map};
    sky_error fault;
    *worn = (outfit){mesh};
    if (sky_string_str(mesh->material).size > 0)
        worn->material = sky_material_get(project, sky_string_str(mesh->material), &fault);
    for (int i = 0; i < SKY_MAP_COUNT; i++) {
        if (sky_string_str(paths[i]).size == 0)
            continue;
        worn->maps[i] = sky_texture_get(project, sky_string_str(paths[i]), &fault);
        if (!worn->maps[i] && !sky_warn_of_stand_in(sketch->warnings, shape->entity, lacking[i], &fault))
            return false;
    }
    return true;
}

/* Surfaces */

/* The default grey is there for meshes that have no color of their own. */
static sky_color tint_of(const sky_mesh *mesh)
{
    const sky_mesh *usual = sky_mesh_def.defaults;
    sky_color tint = mesh->color;
    bool is_usual = tint.r == usual->color.r && tint.g == usual->color.g && tint.b == usual->color.b;
    return is_usual ? (sky_color){1, 1, 1, tint.a} : tint;
}

/* Where the entity has left a field as it was, the model's file decides. */
static sky_model_surface merge(sky_model_surface asked, const sky_model_surface *own)
{
    const sky_mesh *usual = sky_mesh_def.defaults;
    bool glows = asked.emissive.r > 0 || asked.emissive.g > 0 || asked.emissive.b > 0;
    return (sky_model_surface){
        .color = asked.color,
        .emissive = glows ? asked.emissive : own->emissive,
        .metallic = asked.metallic == usual->metallic ? own->metallic : asked.metallic,
        .roughness = asked.roughness == usual->roughness ? own->roughness : asked.roughness,
        .alpha_cutoff = asked.alpha_cutoff > 0 ? asked.alpha_cutoff : own->alpha_cutoff,
        .double_sided = asked.double_sided || own->double_sided,
        .unlit = asked.unlit || own->unlit,
        .texture = asked.texture ? asked.texture : own->texture,
        .normal_map = asked.normal_map ? asked.normal_map : own->normal_map,
        .orm_map = asked.orm_map ? asked.orm_map : own->orm_map,
        .emissive_map = asked.emissive_map ? asked.emissive_map : own->emissive_map,
    };
}

/* Its color is still to be multiplied by that of the part's own surface. */
static sky_model_surface surface_of(const outfit *worn, const sky_shape *shape, const sky_model_part *part)
{
    const sky_mesh *mesh = worn->mesh;
    sky_model_surface asked = {
        .color = !worn->material && (part->surface || part->colors[0]) ? tint_of(mesh) : mesh->color,
        .emissive = mesh->emissive,
        .metallic = mesh->metallic,
        .roughness = mesh->roughness,
        .alpha_cutoff = mesh->alpha_cutoff,
        .double_sided = mesh->double_sided,
        .unlit = sky_shape_is_unlit(shape),
        .texture = worn->maps[SKY_COLOR_MAP],
        .normal_map = worn->maps[SKY_NORMAL_MAP],
        .orm_map = worn->maps[SKY_ORM_MAP],
        .emissive_map = worn->maps[SKY_EMISSIVE_MAP],
    };
    return part->surface && !worn->material ? merge(asked, part->surface) : asked;
}

static void color_instance(sky_instance *instance, const sky_model_surface *surface, const sky_color *own)
{
    instance->albedo = sky_radiance(surface->color, 1);
    if (own)
        instance->albedo = sky_vec3_mul(instance->albedo, sky_radiance(*own, 1));
    instance->opacity = fminf(surface->color.a * (own ? own : &white)->a, 1);
    instance->emission = sky_radiance(surface->emissive, surface->emissive.a);
    instance->metallic = surface->metallic;
    instance->roughness = fmaxf(surface->roughness, 0.02f);
}

/* Finishes */

static uint32_t when(bool condition, uint32_t features)
{
    return condition ? features : 0;
}

static void add_lit_features(sky_finish *finish, const outfit *worn, const sky_model_surface *surface)
{
    const sky_mesh *mesh = worn->mesh;
    const sky_material *material = worn->material ? worn->material : sky_material_def.defaults;
    finish->maps[SKY_NORMAL_MAP] = surface->normal_map;
    finish->maps[SKY_ORM_MAP] = surface->orm_map;
    finish->normal_strength = mesh->normal_strength;
    finish->occlusion_strength = material->occlusion_strength;
    finish->clearcoat = mesh->clearcoat;
    finish->clearcoat_roughness = material->clearcoat_roughness;
    finish->subsurface = mesh->subsurface;
    finish->rim = mesh->rim;
    finish->features |= when(mesh->clearcoat > 0, SKY_HAS_CLEARCOAT) |
                        when(mesh->subsurface > 0, SKY_HAS_SUBSURFACE) | when(mesh->rim > 0, SKY_HAS_RIM) |
                        when(mesh->shading == SKY_SHADING_TOON, SKY_IS_TOON) |
                        when(mesh->shading == SKY_SHADING_WATER, SKY_IS_WATER);
}

/* A texture's alpha cuts holes when there is a cutoff, and is blended when there is none. */
static void add_alpha(sky_finish *finish, const sky_model_surface *surface, const sky_piece *piece)
{
    bool is_faint = piece->instance.opacity < 1, has_alpha = surface->texture && surface->texture->has_alpha;
    bool has_holes = surface->alpha_cutoff > 0 && (is_faint || has_alpha || piece->part->colors[0]);
    finish->alpha_cutoff = has_holes ? surface->alpha_cutoff : has_alpha ? SHADOW_OPACITY : 0;
    finish->features |=
        when(has_holes, SKY_HAS_HOLES) | when(is_faint || (has_alpha && !has_holes), SKY_IS_SEE_THROUGH);
}

static sky_finish finish_of(const outfit *worn, const sky_model_surface *surface, const sky_piece *piece)
{
    const sky_mesh *mesh = worn->mesh;
    sky_finish finish = {
        .maps = {[SKY_COLOR_MAP] = surface->texture, [SKY_EMISSIVE_MAP] = surface->emissive_map},
        .features = when(surface->unlit, SKY_IS_UNLIT) | when(piece->part->colors[0], SKY_HAS_VERTEX_COLORS),
        .tiling_u = mesh->tiling,
        .tiling_v = worn->material ? worn->material->tiling_v : mesh->tiling,
        .outline = mesh->outline,
    };
    add_alpha(&finish, surface, piece);
    if (!surface->unlit)
        add_lit_features(&finish, worn, surface);
    for (int i = 0; i < SKY_MAP_COUNT; i++)
        finish.features |=
            when(finish.maps[i], SKY_HAS_TEXTURE << i | when(mesh->triplanar, SKY_IS_TRIPLANAR));
    return finish;
}

/* Only the holes stay, since they are part of the form. */
static void turn_to_clay(sky_piece *piece, sky_finish *finish)
{
    const sky_finish was = *finish;
    color_instance(&piece->instance, &(sky_model_surface){.color = clay, .roughness = 0.8f}, NULL);
    *finish = (sky_finish){0};
    if (was.alpha_cutoff > 0 && was.maps[SKY_COLOR_MAP])
        *finish = (sky_finish){{was.maps[SKY_COLOR_MAP]},
                               SKY_HAS_HOLES | (was.features & SKY_IS_TRIPLANAR),
                               was.tiling_u,
                               was.tiling_v,
                               .alpha_cutoff = was.alpha_cutoff};
}

/* Clear water must not darken its own bed. */
static bool blocks_light(const sky_piece *piece, const sky_finish *finish)
{
    return piece->instance.opacity >= (finish->features & SKY_IS_WATER ? 1 : SHADOW_OPACITY);
}

/* Detail */

static float longest_axis(const sky_affine *m)
{
    return sqrtf(fmaxf(sky_vec3_dot(m->x, m->x), fmaxf(sky_vec3_dot(m->y, m->y), sky_vec3_dot(m->z, m->z))));
}

static float radius_of(const sky_affine *box)
{
    float farthest = 0;
    for (int i = 0; i < SKY_BOX_CORNERS / 2; i++) {
        sky_vec3 corner = sky_affine_direction(box, (sky_vec3){i & 1 ? 1 : -1, i & 2 ? 1 : -1, 1});
        farthest = fmaxf(farthest, sky_vec3_dot(corner, corner));
    }
    return sqrtf(farthest);
}

static float pixels_per_meter(const sky_sketch *sketch, float distance)
{
    const sky_view *view = sketch->view;
    return (float)sketch->height /
           (2 * view->half_height * sky_view_spread(view, fmaxf(distance, view->near)));
}

static int coarsest_level(const sky_model_part *part, float allowed_error)
{
    int level = 0;
    while (level + 1 < part->level_count && part->errors[level + 1] < allowed_error)
        level++;
    return level;
}

static bool add_pieces(sky_piece_list *pieces, sky_finish_set *finishes, const sky_shape *shape,
                       int32_t index, const sky_sketch *sketch)
{
    outfit worn;
    if (!find_outfit(&worn, shape, sketch))
        return false;
    const sky_budget *budget = sky_budget_of(sketch->style.quality);
    const bool is_naive = sketch->style.is_naive;
    const float radius = radius_of(&shape->box),
                distance = sky_vec3_distance(shape->box.origin, sketch->view->eye);
    const float scale = pixels_per_meter(sketch, distance - longest_axis(&shape->box));
    const float allowed_error = is_naive ? 0 : budget->detail_error / (scale * longest_axis(&shape->world));
    const bool casts = worn.mesh->cast_shadows && (is_naive || radius * scale >= budget->smallest_caster);

    for (size_t i = 0; i < shape->model->part_count; i++) {
        const sky_model_part *part = &shape->model->parts[i];
        const sky_model_surface surface = surface_of(&worn, shape, part);
        sky_piece piece = {
            .box = shape->box,
            .radius = radius,
            .double_sided = surface.double_sided,
            .is_backdrop = radius > distance / 2,
            .part = part,
            .stance = shape->stance,
            .instance = {shape->world, .detail = (float)coarsest_level(part, allowed_error),
                         .layers = worn.mesh->layers, .shape = index},
            .outline_color = sky_radiance(worn.mesh->outline_color, 1),
        };
        color_instance(&piece.instance, &surface,
                       part->surface && !worn.material ? &part->surface->color : NULL);
        sky_finish finish = finish_of(&worn, &surface, &piece);
        if (sketch->style.clay)
            turn_to_clay(&piece, &finish);
        piece.casts_shadow = casts && blocks_light(&piece, &finish);
        piece.finish = sky_finish_share(finishes, &finish);
        if (!piece.finish || !sky_array_push(pieces, piece))
            return false;
    }
    return true;
}

bool sky_pieces_gather(sky_piece_list *pieces, sky_finish_set *finishes, const sky_shape_list *shapes,
                       const sky_sketch *sketch)
{
    bool ok = sky_array_reserve(pieces, shapes->count);
    for (size_t i = 0; ok && i < shapes->count; i++)
        ok = add_pieces(pieces, finishes, &shapes->items[i], (int32_t)i, sketch);
    return ok;
}
