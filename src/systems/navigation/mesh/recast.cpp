/* The engine's only C++. It is built without exceptions, as the two libraries throw none. */
#include "systems/navigation/mesh/recast.h"

#include <memory>
#include <stdlib.h>
#include <string.h>

#include <DetourCommon.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <DetourNode.h>
#include <Recast.h>

struct sky_detour {
    dtNavMesh *tiles;
    dtNavMeshQuery *query;

    /* Each has room for the longest route. */
    int capacity;
    dtPolyRef *corridor, *entered;
    sky_vec3 *points;
    sky_nav_spot *corners;
};

namespace
{

const unsigned short WALKABLE = 1;

/* The libraries use some of their allocations unchecked, and their allocator can be replaced only for the
 * whole process. So work begins only when far more memory can be had than it will take. */
bool has_room(size_t bytes)
{
    void *volatile trial = malloc(bytes + (size_t{4} << 20));
    const bool found = trial != nullptr;
    free(trial);
    return found;
}

/* Baking */

struct DetailDeleter {
    void operator()(rcPolyMeshDetail *detail) const
    {
        rcFreePolyMeshDetail(detail);
    }
};

struct Oven {
    const sky_nav_recipe &recipe;
    int side = recipe.tile_size + 2 * sky_nav_border(&recipe); /* in cells, with the border */
    rcContext context{false};
    rcHeightfield world{}, scratch{}; /* the second takes one run at a time */
    rcCompactHeightfield floors{};
    rcContourSet contours{};
    rcPolyMesh polygons{};
    std::unique_ptr<rcPolyMeshDetail, DetailDeleter> detail{rcAllocPolyMeshDetail()};
};

/* In place of rcMarkWalkableTriangles, which calls cosf. */
bool is_walkable(const sky_nav_recipe &recipe, const sky_nav_triangle &t, sky_nav_matter matter)
{
    const sky_vec3 normal = sky_vec3_cross(sky_vec3_sub(t.b, t.a), sky_vec3_sub(t.c, t.a));
    return matter != SKY_NAV_OBSTACLE && normal.y > 0 &&
           normal.y >= recipe.least_upness * sky_vec3_length(normal);
}

/* Heights have 13 bits, which are best spent from here upward. Infinite when there is no floor. */
float lowest_floor(const sky_nav_recipe &recipe, const sky_nav_tile_input &input)
{
    float lowest = INFINITY;
    const sky_nav_triangle *t = input.triangles;
    for (const sky_nav_run *run = input.runs; run < input.runs + input.run_count; run++) {
        for (const sky_nav_triangle *end = t + run->count; t < end; t++) {
            if (is_walkable(recipe, *t, run->matter))
                lowest = rcMin(rcMin(lowest, t->a.y), rcMin(t->b.y, t->c.y));
        }
    }
    return lowest;
}

bool create_fields(Oven &oven, const sky_nav_tile_input &input, float lowest)
{
    const sky_nav_recipe &recipe = oven.recipe;
    const float size = recipe.cell_size, height = recipe.cell_height;
    const int border = sky_nav_border(&recipe);
    /* A little off the round heights that floors have, where rounding would decide. */
    const float low[3] = {float(input.x * recipe.tile_size - border) * size,
                          (floorf(lowest / height) - 2.25f) * height,
                          float(input.z * recipe.tile_size - border) * size};
    const float high[3] = {low[0] + float(oven.side) * size, low[1] + (RC_SPAN_MAX_HEIGHT - 1) * height,
                           low[2] + float(oven.side) * size};
    return rcCreateHeightfield(&oven.context, oven.world, oven.side, oven.side, low, high, size, height) &&
           rcCreateHeightfield(&oven.context, oven.scratch, oven.side, oven.side, low, high, size, height);
}

/* What stands so little over a floor is walked on, such as the side of a step that has a cell to itself. */
int highest_sill(const Oven &oven)
{
    return rcMax(oven.recipe.max_climb, 1);
}

/* Recast would let a buried floor make whatever is above it walkable. */
bool add_span(Oven &oven, int x, int z, unsigned bottom, const rcSpan &top)
{
    unsigned char area = top.area;
    for (const rcSpan *there = oven.world.spans[x + z * oven.side]; there; there = there->next) {
        if (there->smin <= top.smax && there->smax > top.smax + highest_sill(oven))
            area = RC_NULL_AREA;
    }
    return rcAddSpan(&oven.context, oven.world, x, z, bottom, top.smax, area, highest_sill(oven));
}

void clear_floors(Oven &oven, int x, int z, int bottom, int top)
{
    const rcCompactCell &cell = oven.floors.cells[x + z * oven.side];
    for (int i = cell.index; i < cell.index + cell.count; i++) {
        const int height = oven.floors.spans[i].y;
        if (height < top && height + oven.recipe.head_room > bottom)
            oven.floors.areas[i] = RC_NULL_AREA;
    }
}

/* Moves one column out of the scratch field. */
bool take_column(Oven &oven, int x, int z, sky_nav_matter matter)
{
    rcSpan *&first = oven.scratch.spans[x + z * oven.side], *last = first;
    if (!first)
        return true;
    bool ok = true;
    for (; last->next; last = last->next)
        ok = ok && (matter != SKY_NAV_SHELL || add_span(oven, x, z, last->smin, *last));
    if (matter == SKY_NAV_OBSTACLE)
        clear_floors(oven, x, z, first->smin, last->smax);
    else
        ok = ok && add_span(oven, x, z, matter == SKY_NAV_SOLID ? first->smin : last->smin, *last);
    last->next = oven.scratch.freelist;
    oven.scratch.freelist = first;
    first = nullptr;
    return ok;
}

int cell_at(const Oven &oven, float meters, int axis, int margin)
{
    const float cell = floorf((meters - oven.world.bmin[axis]) / oven.world.cs) + float(margin);
    return int(rcClamp(cell, 0.0f, float(oven.side - 1)));
}

/* So that a solid stays filled where it reaches beyond the heights of the field, far corners are drawn in. */
sky_vec3 within_heights(const Oven &oven, sky_vec3 corner, bool is_level)
{
    const float step = oven.recipe.cell_height;
    if (is_level)
        corner.y = rcClamp(corner.y, oven.world.bmin[1] + step / 2, oven.world.bmax[1] - step / 2);
    return corner;
}

bool draw_run(Oven &oven, const sky_nav_triangle *triangles, const sky_nav_run &run)
{
    sky_bounds bounds = SKY_BOUNDS_EMPTY;
    for (const sky_nav_triangle *t = triangles; t < triangles + run.count; t++) {
        const bool is_lid = run.matter != SKY_NAV_SHELL && t->a.y == t->b.y && t->a.y == t->c.y;
        const sky_vec3 a = within_heights(oven, t->a, is_lid), b = within_heights(oven, t->b, is_lid),
                       c = within_heights(oven, t->c, is_lid);
        const bool walkable = a.y == t->a.y && is_walkable(oven.recipe, *t, run.matter);
        if (!rcRasterizeTriangle(&oven.context, &a.x, &b.x, &c.x, walkable ? RC_WALKABLE_AREA : RC_NULL_AREA,
                                 oven.scratch, highest_sill(oven)))
            return false;
        sky_bounds_add(&bounds, a);
        sky_bounds_add(&bounds, b);
        sky_bounds_add(&bounds, c);
    }
    const int left = cell_at(oven, bounds.min.x, 0, -1), right = cell_at(oven, bounds.max.x, 0, 1);
    for (int z = cell_at(oven, bounds.min.z, 2, -1), end = cell_at(oven, bounds.max.z, 2, 1); z <= end; z++) {
        for (int x = left; x <= right; x++) {
            if (!take_column(oven, x, z, run.matter))
                return false;
        }
    }
    return true;
}

bool draw_runs(Oven &oven, const sky_nav_tile_input &input, bool obstacles)
{
    const sky_nav_triangle *triangles = input.triangles;
    for (size_t i = 0; i < input.run_count; triangles += input.runs[i++].count) {
        const sky_nav_run &run = input.runs[i];
        if ((run.matter == SKY_NAV_OBSTACLE) == obstacles && !draw_run(oven, triangles, run))
            return false;
    }
    return true;
}

/* The filter for ledges is left out: it refuses ramps that maxSlope allows, and erosion keeps off an edge. */
bool find_floors(Oven &oven, const sky_nav_tile_input &input)
{
    const sky_nav_recipe &recipe = oven.recipe;
    rcContext *context = &oven.context;
    if (!draw_runs(oven, input, false))
        return false;
    rcFilterLowHangingWalkableObstacles(context, recipe.max_climb, oven.world);
    rcFilterWalkableLowHeightSpans(context, recipe.head_room, oven.world);
    return rcBuildCompactHeightfield(context, recipe.head_room, recipe.max_climb, oven.world, oven.floors) &&
           draw_runs(oven, input, true) && rcErodeWalkableArea(context, recipe.radius, oven.floors);
}

/* A compact span names its neighbors by their layer, in six bits. */
bool has_few_layers(const Oven &oven)
{
    for (int i = 0; i < oven.side * oven.side; i++) {
        int layers = 0;
        for (const rcSpan *span = oven.world.spans[i]; span; span = span->next)
            layers += span->area != RC_NULL_AREA;
        if (layers >= RC_NOT_CONNECTED)
            return false;
    }
    return true;
}

bool trace_polygons(Oven &oven)
{
    const int smallest_island = 8 * 8, smallest_region = 20 * 20; /* in cells */
    const float wall_error = 1.1f, sample_spacing = 6;            /* likewise */
    rcContext *context = &oven.context;
    return rcBuildDistanceField(context, oven.floors) &&
           rcBuildRegions(context, oven.floors, sky_nav_border(&oven.recipe), smallest_island,
                          smallest_region) &&
           rcBuildContours(context, oven.floors, wall_error, 0, oven.contours) &&
           (oven.contours.nconts == 0 ||
            (rcBuildPolyMesh(context, oven.contours, SKY_NAV_POLYGON_CORNERS, oven.polygons) &&
             rcBuildPolyMeshDetail(context, oven.polygons, oven.floors,
                                   sample_spacing * oven.recipe.cell_size, oven.recipe.cell_height,
                                   *oven.detail)));
}

dtNavMeshCreateParams describe_tile(const Oven &oven, const sky_nav_tile_input &input)
{
    const rcPolyMesh &polygons = oven.polygons;
    dtNavMeshCreateParams tile = {};
    tile.verts = polygons.verts;
    tile.vertCount = polygons.nverts;
    tile.polys = polygons.polys;
    tile.polyFlags = polygons.flags;
    tile.polyAreas = polygons.areas;
    tile.polyCount = polygons.npolys;
    tile.nvp = polygons.nvp;
    tile.detailMeshes = oven.detail->meshes;
    tile.detailVerts = oven.detail->verts;
    tile.detailVertsCount = oven.detail->nverts;
    tile.detailTris = oven.detail->tris;
    tile.detailTriCount = oven.detail->ntris;
    tile.tileX = input.x;
    tile.tileY = input.z;
    rcVcopy(tile.bmin, polygons.bmin);
    rcVcopy(tile.bmax, polygons.bmax);
    tile.cs = oven.recipe.cell_size;
    tile.ch = oven.recipe.cell_height;
    tile.walkableClimb = float(oven.recipe.max_climb + 1) * tile.ch;
    return tile;
}

/* Recast may leave a sliver without a marked edge, and Detour would then follow a null pointer. */
bool mark_boundaries(rcPolyMeshDetail &detail)
{
    for (size_t i = 0; i < size_t(detail.nmeshes); i++) {
        const size_t first = detail.meshes[i * 4 + 2], count = detail.meshes[i * 4 + 3];
        if (count == 0)
            return false;
        unsigned flags = 0;
        for (size_t k = first; k < first + count; k++)
            flags |= detail.tris[k * 4 + 3];
        if (flags == 0)
            detail.tris[first * 4 + 3] = DT_DETAIL_EDGE_BOUNDARY;
    }
    return true;
}

sky_recast_outcome pack_tile(Oven &oven, const sky_nav_tile_input &input, sky_nav_bytes *tile)
{
    for (int i = 0; i < oven.polygons.npolys; i++)
        oven.polygons.flags[i] = WALKABLE;
    dtNavMeshCreateParams description = describe_tile(oven, input);
    unsigned char *data = nullptr;
    int size = 0;
    if (!mark_boundaries(*oven.detail) || !dtCreateNavMeshData(&description, &data, &size))
        return SKY_RECAST_TOO_INTRICATE;
    tile->data = static_cast<unsigned char *>(malloc(size));
    if (tile->data)
        memcpy(tile->data, data, tile->size = size);
    dtFree(data);
    return tile->data ? SKY_RECAST_DONE : SKY_RECAST_NO_MEMORY;
}

/* Checking a tile from a file */

/* Hands out the arrays of a tile in their order. */
struct Cursor {
    const unsigned char *next;
    size_t left;
    bool overran;

    template <typename T> const T *take(int64_t count)
    {
        const T *items = reinterpret_cast<const T *>(next);
        overran = overran || count < 0 || uint64_t(count) > left / sizeof(T);
        const size_t size = overran ? 0 : size_t(count) * sizeof(T);
        next += size;
        left -= size;
        return items;
    }
};

bool are_near(const float *numbers, int64_t count)
{
    for (int64_t i = 0; i < count; i++) {
        if (!(fabsf(numbers[i]) < 1e8f))
            return false;
    }
    return true;
}

bool polygon_is_sound(const dtMeshHeader &header, const dtPoly &polygon)
{
    bool ok = polygon.vertCount >= 3 && polygon.vertCount <= DT_VERTS_PER_POLYGON &&
              polygon.getType() == DT_POLYTYPE_GROUND;
    for (int i = 0; ok && i < polygon.vertCount; i++)
        ok = polygon.verts[i] < header.vertCount &&
             (polygon.neis[i] & DT_EXT_LINK || polygon.neis[i] <= header.polyCount);
    return ok;
}

/* Detour looks for the nearest point of a polygon among the edges that are marked as its boundary. */
bool detail_is_sound(const dtMeshHeader &header, const dtPoly &polygon, const dtPolyDetail &detail,
                     const unsigned char *triangles)
{
    if (int64_t{detail.vertBase} + detail.vertCount > header.detailVertCount ||
        int64_t{detail.triBase} + detail.triCount > header.detailTriCount)
        return false;
    const unsigned char *triangle = triangles + size_t{detail.triBase} * 4, boundary_edges = 0x15;
    bool has_boundary = false;
    for (int i = 0; i < detail.triCount; i++, triangle += 4) {
        if (rcMax(triangle[0], rcMax(triangle[1], triangle[2])) >= polygon.vertCount + detail.vertCount)
            return false;
        has_boundary = has_boundary || triangle[3] & boundary_edges;
    }
    return has_boundary;
}

/* The mesh */

const dtMeshHeader &header_of(const sky_nav_bytes &tile)
{
    return *reinterpret_cast<const dtMeshHeader *>(tile.data);
}

int bits_for(size_t count)
{
    int bits = 0;
    while (size_t{1} << bits < count)
        bits++;
    return bits;
}

bool add_tile(dtNavMesh &tiles, const sky_nav_bytes &tile)
{
    auto *copy = static_cast<unsigned char *>(dtAlloc(tile.size, DT_ALLOC_PERM));
    if (!copy)
        return false;
    memcpy(copy, tile.data, tile.size);
    if (dtStatusSucceed(tiles.addTile(copy, int(tile.size), DT_TILE_FREE_DATA, 0, nullptr)))
        return true;
    dtFree(copy);
    return false;
}

template <typename T> bool allocate(T *&items, int count)
{
    items = static_cast<T *>(malloc(sizeof(T) * count));
    return items != nullptr;
}

bool prepare_queries(sky_detour &mesh, size_t polygons)
{
    const int nodes = int(rcMin(DT_MAX_STATES_PER_NODE * polygons + 16, size_t{DT_NULL_IDX}));
    mesh.capacity = nodes + 2;
    return has_room(0) && (mesh.query = dtAllocNavMeshQuery()) != nullptr &&
           dtStatusSucceed(mesh.query->init(mesh.tiles, nodes)) && allocate(mesh.corridor, mesh.capacity) &&
           allocate(mesh.entered, mesh.capacity) && allocate(mesh.points, mesh.capacity) &&
           allocate(mesh.corners, mesh.capacity);
}

int copy_corners(const dtMeshTile &tile, const dtPoly &polygon, sky_vec3 *corners)
{
    for (int i = 0; i < polygon.vertCount; i++)
        memcpy(&corners[i], &tile.verts[polygon.verts[i] * 3], sizeof corners[i]);
    return polygon.vertCount;
}

sky_nav_spot spot_on(const sky_detour &mesh, dtPolyRef polygon, sky_vec3 near)
{
    sky_nav_spot spot = {near, polygon};
    mesh.query->closestPointOnPoly(polygon, &near.x, &spot.position.x, nullptr);
    return spot;
}

/* Keeps the nearest of the polygons that it is shown. */
struct Nearest {
    const sky_detour &mesh;
    sky_vec3 point;
    float height_weight, lowest, highest;
    sky_nav_spot best;
    float least;
};

void consider(Nearest &nearest, dtPolyRef polygon)
{
    const sky_nav_spot spot = spot_on(nearest.mesh, polygon, nearest.point);
    sky_vec3 gap = sky_vec3_sub(spot.position, nearest.point);
    gap.y *= nearest.height_weight;
    const float distance = sky_vec3_dot(gap, gap);
    if (distance < nearest.least && spot.position.y >= nearest.lowest && spot.position.y <= nearest.highest) {
        nearest.least = distance;
        nearest.best = spot;
    }
}

bool overlaps_from_above(const dtMeshTile &tile, const dtPoly &polygon, const sky_bounds &box)
{
    sky_bounds bounds = SKY_BOUNDS_EMPTY;
    for (int i = 0; i < polygon.vertCount; i++) {
        const float *corner = &tile.verts[polygon.verts[i] * 3];
        sky_bounds_add(&bounds, {corner[0], corner[1], corner[2]});
    }
    return bounds.min.x <= box.max.x && bounds.max.x >= box.min.x && bounds.min.z <= box.max.z &&
           bounds.max.z >= box.min.z;
}

/* Of a straight walk through one polygon. */
struct Passage {
    float share;    /* of the whole walk, at which it leaves; infinite when it ends inside */
    dtPolyRef next; /* 0 at a wall */
};

/* At the side of a tile, a link may have only a stretch of its edge. */
bool is_on_link(const dtLink &link, sky_vec3 start, sky_vec3 end, sky_vec3 point)
{
    if (link.side == 0xff || (link.bmin == 0 && link.bmax == 255))
        return true;
    const auto axis = link.side % 4 == 0 ? &sky_vec3::z : &sky_vec3::x;
    const float length = end.*axis - start.*axis, unit = 1.0f / 255;
    const float one = start.*axis + length * (float(link.bmin) * unit),
                other = start.*axis + length * (float(link.bmax) * unit);
    return point.*axis >= rcMin(one, other) && point.*axis <= rcMax(one, other);
}

/* False when the walk misses the polygon. */
bool pass_through(const sky_detour &mesh, dtPolyRef reference, sky_vec3 from, sky_vec3 to, Passage &passage)
{
    const dtMeshTile *tile = nullptr;
    const dtPoly *polygon = nullptr;
    if (dtStatusFailed(mesh.tiles->getTileAndPolyByRef(reference, &tile, &polygon)))
        return false;
    sky_vec3 corners[SKY_NAV_POLYGON_CORNERS];
    const int count = copy_corners(*tile, *polygon, corners);
    float enters = 0, leaves = 0;
    int entrance = 0, edge = 0;
    if (!dtIntersectSegmentPoly2D(&from.x, &to.x, &corners->x, count, enters, leaves, entrance, edge))
        return false;
    passage = {edge < 0 ? INFINITY : rcMax(passage.share, leaves), 0};
    const sky_vec3 point = sky_vec3_add(from, sky_vec3_scale(sky_vec3_sub(to, from), leaves));
    for (unsigned i = polygon->firstLink; i != DT_NULL_LINK && !passage.next; i = tile->links[i].next) {
        const dtLink &link = tile->links[i];
        if (link.edge == edge &&
            is_on_link(link, corners[edge], corners[edge + 1 < count ? edge + 1 : 0], point))
            passage.next = link.ref;
    }
    return true;
}

/* Detour ends a partial route by the middles of edges, which may be far from the best in large polygons. */
sky_nav_spot nearest_searched(const sky_detour &mesh, sky_vec3 goal)
{
    Nearest nearest = {mesh, goal, 1, -INFINITY, INFINITY, {}, INFINITY};
    const dtNodePool &searched = *mesh.query->getNodePool();
    for (int i = 1; i <= searched.getNodeCount(); i++)
        consider(nearest, searched.getNodeAtIdx(i)->id);
    return nearest.best;
}

/* The number of polygons in the corridor, or 0 when it does not get there. */
int find_corridor(sky_detour &mesh, sky_nav_spot from, sky_nav_spot goal)
{
    const dtQueryFilter filter;
    int count = 0;
    mesh.query->findPath(from.polygon, goal.polygon, &from.position.x, &goal.position.x, &filter,
                         mesh.corridor, &count, mesh.capacity);
    return count > 0 && mesh.corridor[count - 1] == goal.polygon ? count : 0;
}

/* Visits all that can be reached, for a goal that has no polygon to search for. */
void flood(sky_detour &mesh, sky_nav_spot from)
{
    const dtQueryFilter filter;
    int count = 0;
    mesh.query->findPolysAroundCircle(from.polygon, &from.position.x, 1e9f, &filter, mesh.corridor, nullptr,
                                      nullptr, &count, mesh.capacity);
}

} // namespace

sky_recast_outcome sky_recast_bake(const sky_nav_recipe *recipe, const sky_nav_tile_input *input,
                                   sky_nav_bytes *tile)
{
    *tile = {};
    const float lowest = lowest_floor(*recipe, *input);
    if (lowest == INFINITY)
        return SKY_RECAST_DONE;
    if (!has_room(0))
        return SKY_RECAST_NO_MEMORY;
    Oven oven{*recipe};
    if (!create_fields(oven, *input, lowest) || !find_floors(oven, *input) ||
        !has_room(size_t{256} * oven.floors.spanCount))
        return SKY_RECAST_NO_MEMORY;
    if (!has_few_layers(oven) || !trace_polygons(oven))
        return SKY_RECAST_TOO_INTRICATE;
    return oven.polygons.npolys == 0 ? SKY_RECAST_DONE : pack_tile(oven, *input, tile);
}

bool sky_recast_tile_is_sound(sky_nav_bytes tile, int32_t x, int32_t z)
{
    Cursor cursor = {tile.data, tile.size, false};
    const dtMeshHeader *header = cursor.take<dtMeshHeader>(1);
    if (cursor.overran || header->magic != DT_NAVMESH_MAGIC || header->version != DT_NAVMESH_VERSION ||
        header->x != x || header->y != z || header->layer != 0 || header->polyCount < 1 ||
        header->maxLinkCount < 1 || header->detailMeshCount != header->polyCount ||
        header->bvNodeCount != 0 || header->offMeshConCount != 0)
        return false;
    const int64_t numbers = int64_t{header->vertCount} * 3,
                  fine_numbers = int64_t{header->detailVertCount} * 3;
    const float *corners = cursor.take<float>(numbers);
    const dtPoly *polygons = cursor.take<dtPoly>(header->polyCount);
    cursor.take<dtLink>(header->maxLinkCount);
    const dtPolyDetail *details = cursor.take<dtPolyDetail>(header->polyCount);
    const float *fine_corners = cursor.take<float>(fine_numbers);
    const unsigned char *triangles = cursor.take<unsigned char>(int64_t{header->detailTriCount} * 4);
    bool ok = !cursor.overran && cursor.left == 0 && are_near(corners, numbers) &&
              are_near(fine_corners, fine_numbers);
    for (int i = 0; ok && i < header->polyCount; i++)
        ok = polygon_is_sound(*header, polygons[i]) &&
             detail_is_sound(*header, polygons[i], details[i], triangles);
    return ok;
}

sky_recast_outcome sky_detour_create(const sky_nav_recipe *recipe, const sky_nav_bytes *tiles, size_t count,
                                     sky_detour **made)
{
    dtNavMeshParams layout = {};
    layout.tileWidth = layout.tileHeight = float(recipe->tile_size) * recipe->cell_size;
    layout.maxTiles = int(count);
    size_t polygons = 0;
    for (size_t i = 0; i < count; i++) {
        layout.maxPolys = rcMax(layout.maxPolys, header_of(tiles[i]).polyCount);
        polygons += header_of(tiles[i]).polyCount;
    }
    const int bits_in_a_reference = 22;
    if (bits_for(count) + bits_for(layout.maxPolys) > bits_in_a_reference)
        return SKY_RECAST_TOO_INTRICATE;

    auto *mesh = static_cast<sky_detour *>(calloc(1, sizeof(sky_detour)));
    bool ok = mesh && (mesh->tiles = dtAllocNavMesh()) != nullptr && has_room(count * sizeof(dtMeshTile)) &&
              dtStatusSucceed(mesh->tiles->init(&layout));
    for (size_t i = 0; ok && i < count; i++)
        ok = add_tile(*mesh->tiles, tiles[i]);
    if (!ok || !prepare_queries(*mesh, polygons)) {
        sky_detour_destroy(mesh);
        return SKY_RECAST_NO_MEMORY;
    }
    *made = mesh;
    return SKY_RECAST_DONE;
}

void sky_detour_destroy(sky_detour *mesh)
{
    if (!mesh)
        return;
    dtFreeNavMeshQuery(mesh->query);
    dtFreeNavMesh(mesh->tiles);
    free(mesh->corridor);
    free(mesh->entered);
    free(mesh->points);
    free(mesh->corners);
    free(mesh);
}

/* The visitor is a C function, which has no type for that check to look at. */
#ifdef __clang__
__attribute__((no_sanitize("function")))
#endif
void sky_detour_each_polygon(const sky_detour *mesh, sky_polygon_visitor *visit, void *context)
{
    const dtNavMesh &tiles = *mesh->tiles;
    for (int i = 0; i < tiles.getMaxTiles(); i++) {
        const dtMeshTile &tile = *tiles.getTile(i);
        for (const dtPoly *polygon = tile.polys; polygon < tile.polys + tile.header->polyCount; polygon++) {
            sky_vec3 corners[SKY_NAV_POLYGON_CORNERS];
            visit(context, corners, copy_corners(tile, *polygon, corners));
        }
    }
}

/* Detour's own search would need the tiles' trees, whose order is that of the C library's qsort. */
sky_nav_spot sky_detour_nearest(const sky_detour *mesh, sky_vec3 point, const sky_bounds *within,
                                float height_weight)
{
    const dtNavMesh &tiles = *mesh->tiles;
    Nearest nearest = {*mesh, point, height_weight, within->min.y, within->max.y, {}, INFINITY};
    int left = 0, right = 0, near = 0, far = 0;
    tiles.calcTileLoc(&within->min.x, &left, &near);
    tiles.calcTileLoc(&within->max.x, &right, &far);
    for (int z = near; z <= far; z++) {
        for (int x = left; x <= right; x++) {
            const dtMeshTile *tile = tiles.getTileAt(x, z, 0);
            for (int i = 0; tile && i < tile->header->polyCount; i++) {
                if (overlaps_from_above(*tile, tile->polys[i], *within))
                    consider(nearest, tiles.getPolyRefBase(tile) | dtPolyRef(i));
            }
        }
    }
    const sky_vec3 found = nearest.best.position;
    const bool is_inside = found.x >= within->min.x && found.x <= within->max.x && found.z >= within->min.z &&
                           found.z <= within->max.z;
    return is_inside ? nearest.best : sky_nav_spot{};
}

sky_nav_spot sky_detour_slide(const sky_detour *mesh, sky_nav_spot from, sky_vec3 toward)
{
    const dtQueryFilter filter;
    dtPolyRef visited[64];
    int count = 0;
    sky_vec3 end = from.position;
    mesh->query->moveAlongSurface(from.polygon, &from.position.x, &toward.x, &filter, &end.x, visited, &count,
                                  SKY_COUNT(visited));
    return count > 0 ? spot_on(*mesh, visited[count - 1], end) : from;
}

/* Detour's own ray would never end among polygons that a file has linked in a circle. */
sky_nav_spot sky_detour_beeline(const sky_detour *mesh, sky_nav_spot from, sky_vec3 toward)
{
    Passage passage = {0, from.polygon};
    dtPolyRef last = 0;
    for (int i = 0; i < mesh->capacity && passage.next; i++) {
        const dtPolyRef polygon = passage.next;
        if (!pass_through(*mesh, polygon, from.position, toward, passage))
            break;
        last = polygon;
    }
    /* A point on a wall may come out just behind it. */
    const float run = sky_vec3_distance(from.position, toward), tolerance = 0.002f;
    const bool gets_there = passage.share >= 1 || (1 - passage.share) * run < tolerance;
    return last && gets_there ? spot_on(*mesh, last, toward) : sky_nav_spot{};
}

sky_nav_route sky_detour_route(sky_detour *mesh, sky_nav_spot from, sky_nav_spot goal)
{
    if (!goal.polygon)
        flood(*mesh, from);
    int length = goal.polygon ? find_corridor(*mesh, from, goal) : 0, count = 0;
    const bool is_whole = length > 0;
    const size_t effort = from.polygon == goal.polygon ? 0 : mesh->query->getNodePool()->getNodeCount();
    if (!is_whole) {
        goal = nearest_searched(*mesh, goal.position);
        length = goal.polygon ? find_corridor(*mesh, from, goal) : 0;
    }
    if (length > 0)
        mesh->query->findStraightPath(&from.position.x, &goal.position.x, mesh->corridor, length,
                                      &mesh->points->x, nullptr, mesh->entered, &count, mesh->capacity);
    mesh->corners[0] = from;
    for (int i = 1; i < count; i++)
        mesh->corners[i] = {mesh->points[i], mesh->entered[i] ? mesh->entered[i] : goal.polygon};
    return {mesh->corners, size_t(rcMax(count, 1)), is_whole, effort};
}
