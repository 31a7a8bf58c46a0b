#include "systems/navigation/mesh/piece.h"

#include "systems/navigation/mesh/shape.h"

enum { LEAF_TRIANGLES = 16 };

static sky_bounds bounds_of(const sky_nav_triangle *triangle)
{
    sky_bounds bounds = {triangle->a, triangle->a};
    sky_bounds_add(&bounds, triangle->b);
    sky_bounds_add(&bounds, triangle->c);
    return bounds;
}

/* Empty for one that is not finite, or lies wholly outside the world. */
static sky_bounds usable_bounds(const sky_mesh_data *surface)
{
    sky_bounds bounds = SKY_BOUNDS_EMPTY;
    for (size_t i = 0; i < surface->vertices.count; i++) {
        if (!sky_vec3_is_finite(surface->vertices.items[i].position))
            return SKY_BOUNDS_EMPTY;
        sky_bounds_add(&bounds, surface->vertices.items[i].position);
    }
    const float low = SKY_MAX(bounds.min.x, SKY_MAX(bounds.min.y, bounds.min.z)),
                high = SKY_MIN(bounds.max.x, SKY_MIN(bounds.max.y, bounds.max.z));
    return low > SKY_NAV_WORLD_EDGE || high < -SKY_NAV_WORLD_EDGE ? SKY_BOUNDS_EMPTY : bounds;
}

/* Adding 0 makes -0 into 0, which would have another digest. */
static float snap(float meters, float step)
{
    return fabsf(meters) < SKY_NAV_WORLD_EDGE ? roundf(meters / step) * step + 0.0f : meters;
}

/* An obstacle is rounded, so that one which trembles has nothing baked again. A flat one is raised to stand
 * out of the floor that it lies on. */
static void coarsen(sky_mesh_data *surface, const sky_nav_recipe *recipe)
{
    const float flattest = 0.25f, across = recipe->cell_size / 3, up = recipe->cell_height / 2;
    const sky_bounds bounds = usable_bounds(surface);
    const float raise = bounds.max.y - bounds.min.y < flattest ? 2 * recipe->cell_height : 0;
    for (size_t i = 0; i < surface->vertices.count; i++) {
        sky_vec3 *p = &surface->vertices.items[i].position;
        *p = (sky_vec3){snap(p->x, across), snap(p->y + raise, up), snap(p->z, across)};
    }
}

static bool take_triangles(sky_nav_piece *piece, const sky_mesh_data *surface, float cell_size)
{
    const size_t count = surface->indices.count / 3;
    piece->bounds = usable_bounds(surface);
    if (count == 0 || sky_bounds_is_empty(&piece->bounds))
        return true;
    if (!(piece->triangles = malloc(count * sizeof *piece->triangles)))
        return false;
    const sky_vertex *vertices = surface->vertices.items;
    for (const uint32_t *index = surface->indices.items; piece->count < count; index += 3) {
        const sky_nav_triangle triangle = {vertices[index[0]].position, vertices[index[1]].position,
                                           vertices[index[2]].position};
        const sky_bounds bounds = bounds_of(&triangle);
        const sky_vec3 size = sky_bounds_size(&bounds);
        piece->cells += ((double)size.x / cell_size + 1) * ((double)size.z / cell_size + 1);
        piece->triangles[piece->count++] = triangle;
    }
    const uint64_t parts[] = {piece->matter,
                              sky_digest_of(piece->triangles, count * sizeof *piece->triangles)};
    piece->digest = sky_digest_of(parts, sizeof parts);
    return true;
}

/* Neighbors in a mesh's list are mostly neighbors in space, so there is no need to sort. */
static bool grow_tree(sky_nav_piece *piece)
{
    if (piece->count <= LEAF_TRIANGLES)
        return true;
    size_t leaves = 2;
    while (leaves * LEAF_TRIANGLES < piece->count)
        leaves *= 2;
    sky_bounds *tree = piece->tree = malloc(2 * leaves * sizeof *tree);
    if (!tree)
        return false;
    piece->leaves = leaves;
    for (size_t i = 0; i < 2 * leaves; i++)
        tree[i] = SKY_BOUNDS_EMPTY;
    for (size_t i = 0; i < piece->count; i++)
        sky_bounds_take_in(&tree[leaves + i / LEAF_TRIANGLES], bounds_of(&piece->triangles[i]));
    for (size_t i = 2 * leaves - 1; i > 1; i--)
        sky_bounds_take_in(&tree[i / 2], tree[i]);
    return true;
}

bool sky_nav_piece_refresh(sky_nav_piece *piece, const sky_scene *scene, const sky_nav_prop *prop,
                           const sky_nav_recipe *recipe)
{
    const uint64_t signature = (sky_prop_signature(scene, prop) + sky_digest_of(recipe, sizeof *recipe)) | 1;
    if (signature == piece->signature)
        return true;
    sky_nav_piece_release(piece);
    piece->matter = sky_prop_matter(prop);
    sky_mesh_data surface = {0};
    bool ok = sky_prop_surface(scene, prop, &surface);
    if (ok && piece->matter == SKY_NAV_OBSTACLE)
        coarsen(&surface, recipe);
    ok = ok && take_triangles(piece, &surface, recipe->cell_size) && grow_tree(piece);
    sky_mesh_data_free(&surface);
    if (ok)
        piece->signature = signature;
    else
        sky_nav_piece_release(piece);
    return ok;
}

void sky_nav_piece_release(void *piece)
{
    sky_nav_piece *made = piece;
    free(made->triangles);
    free(made->tree);
    *made = (sky_nav_piece){made->entry};
}

/* Visiting */

typedef struct tour {
    const sky_nav_piece *piece;
    const sky_bounds *area;
    sky_triangle_visitor *visit;
    void *context;
} tour;

static bool overlap(const sky_bounds *a, const sky_bounds *b)
{
    return a->min.x <= b->max.x && a->max.x >= b->min.x && a->min.z <= b->max.z && a->max.z >= b->min.z;
}

static void visit_leaf(const tour *t, size_t leaf)
{
    for (size_t i = leaf * LEAF_TRIANGLES; i < SKY_MIN((leaf + 1) * LEAF_TRIANGLES, t->piece->count); i++) {
        const sky_bounds bounds = bounds_of(&t->piece->triangles[i]);
        if (overlap(&bounds, t->area))
            t->visit(t->context, &t->piece->triangles[i]);
    }
}

static void visit_node(const tour *t, size_t node)
{
    if (!overlap(&t->piece->tree[node], t->area))
        return;
    if (node >= t->piece->leaves) {
        visit_leaf(t, node - t->piece->leaves);
        return;
    }
    visit_node(t, 2 * node);
    visit_node(t, 2 * node + 1);
}

void sky_nav_piece_visit(const sky_nav_piece *piece, const sky_bounds *area, sky_triangle_visitor *visit,
                         void *context)
{
    const tour t = {piece, area, visit, context};
    if (piece->tree)
        visit_node(&t, 1);
    else if (overlap(&piece->bounds, area))
        visit_leaf(&t, 0);
}
