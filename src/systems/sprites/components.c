#include "systems/sprites/components.h"

#include "render/sketch.h"

#define SPRITE(key, member, kind) SKY_FIELD(key, sky_sprite, member, kind)

static const sky_field sprite_fields[] = {
    {SPRITE("texture", texture, STRING),
     .doc = "An image or an .atlas.json file. None is a plain rectangle."},
    {SPRITE("normalMap", normal_map, STRING), .doc = "Normals for 2D lights, laid out as the texture is."},
    {SPRITE("palette", palette, STRING), .doc = "A .palette.json file or a two-row image that swaps colors."},
    {SPRITE("frame", frame, STRING), .doc = "The name of an atlas's frame, or an index from \"0\"."},
    {SPRITE("columns", columns, INT),
     .doc = "Frames across a sheet, which is read by rows from the top left."},
    {SPRITE("rows", rows, INT), .doc = "Frames down a sheet."},
    {SPRITE("region", region, VEC4), .doc = "Pixels x, y, width and height to show in place of a frame."},
    {SPRITE("pivot", pivot, VEC2), .doc = "The point that lies at the entity: 0, 0 is the bottom left."},
    {SPRITE("size", size, VEC2),
     .doc = "In meters. 0 goes by pixelsPerUnit, and a single 0 keeps the shape."},
    {SPRITE("pixelsPerUnit", pixels_per_unit, FLOAT), SKY_RANGE(0.01, 1e5), .doc = "Its pixels in a meter."},
    {SPRITE("color", color, COLOR), .doc = "Multiplies the texture."},
    {SPRITE("emissive", emissive, COLOR), .doc = "Makes the texture glow. Alpha is the strength."},
    {SPRITE("flipX", flip_x, BOOL), .doc = "Mirrors it from left to right, about the pivot."},
    {SPRITE("flipY", flip_y, BOOL), .doc = "Mirrors it from top to bottom, about the pivot."},
    {SPRITE("castShadows", cast_shadows, BOOL), .doc = "Whether its outline blocks 2D lights."},
    {SPRITE("sortingLayer", sorting_layer, ENUM), .choices = sky_sorting_layer_names,
     .doc = "A later layer is drawn over an earlier one."},
    {SPRITE("order", order, INT), .doc = "Within the layer, higher is in front."},
    {SPRITE("filter", filter, ENUM), SKY_CHOICES("linear", "nearest"),
     .doc = "Nearest keeps pixel art crisp."},
    {SPRITE("billboard", billboard, ENUM), SKY_CHOICES("none", "y", "full"),
     .doc = "Turns it toward the viewer: about the vertical only, or wholly."},
    {SPRITE("lit", lit, BOOL), .doc = "Whether 2D lights act on it, once the scene has one."},
    {SPRITE("visible", visible, BOOL), .doc = "False hides it while its behaviors keep running."},
    {SPRITE("alphaCutoff", alpha_cutoff, FLOAT), SKY_RANGE(0, 1),
     .doc = "Above 0, pixels with less alpha are left out and the rest are opaque."},
    {SPRITE("ySort", y_sort, BOOL),
     .doc = "At equal layer and order, what is lower in the world is in front."},
};

const sky_component_def sky_sprite_def = {
    .name = "sprite",
    .doc = "A picture in the entity's XY plane.",
    .size = sizeof(sky_sprite),
    .defaults = &(const sky_sprite){.pivot = {0.5f, 0.5f},
                                    .color = {1, 1, 1, 1},
                                    .emissive = {0, 0, 0, 1},
                                    .pixels_per_unit = 100,
                                    .columns = 1,
                                    .rows = 1,
                                    .sorting_layer = SKY_DEFAULT_SORTING_LAYER,
                                    .lit = true,
                                    .visible = true},
    .fields = sprite_fields,
    .field_count = SKY_COUNT(sprite_fields),
    .cosmetic = true,
    .gives_color = true,
};

#define ANIM(key, member, kind) SKY_FIELD(key, sky_sprite_anim, member, kind)

static const sky_field anim_fields[] = {
    {ANIM("clips", clips, JSON), .default_text = "{}",
     .doc =
         "Names to {frames, fps, loop, events, texture, columns, rows}. Frames are like \"0-3,6\", a list, "
         "or \"run_*\"; events are like {\"2\": \"step\"}."},
    {ANIM("clip", clip, STRING), .doc = "The one that is playing."},
    {ANIM("playing", playing, BOOL), .doc = "False holds the frame."},
    {ANIM("speed", speed, FLOAT), SKY_RANGE(0, 100), .doc = "Multiplies the clip's frames a second."},
};

const sky_component_def sky_sprite_anim_def = {
    .name = "sprite_anim",
    .doc = "Steps the entity's sprite through the frames of a clip.",
    .size = sizeof(sky_sprite_anim),
    .defaults = &(const sky_sprite_anim){.speed = 1, .playing = true},
    .fields = anim_fields,
    .field_count = SKY_COUNT(anim_fields),
};

#define MAP(key, member, kind) SKY_FIELD(key, sky_tilemap, member, kind)

static const sky_field tilemap_fields[] = {
    {MAP("tileset", tileset, STRING), .doc = "An image or a .tileset.json file. None gives each id a color."},
    {MAP("palette", palette, STRING), .doc = "A .palette.json file or a two-row image that swaps colors."},
    {MAP("tileSize", tile_size, INT), .doc = "The side of a tile in pixels, unless the tileset gives it."},
    {MAP("width", width, INT), .doc = "Cells toward +X."},
    {MAP("height", height, INT), .doc = "Cells toward -Y."},
    {MAP("cellSize", cell_size, FLOAT), SKY_RANGE(0.001, 1000), .doc = "The side of a cell in meters."},
    {MAP("layers", layers, JSON), .default_text = "[]",
     .doc = "Bottom first: {name, data, solid, visible, z, tint, sortingLayer, order, ySort}. The data is "
            "width x height ids from the top row, as an array or like \"rle:4*0,2,2\"; 0 is empty."},
    {MAP("solidTiles", solid_tiles, JSON), .default_text = "[]",
     .doc = "The ids, like [2, \"8-11\"], that are solid in a layer whose solid is \"tiles\"."},
    {MAP("autotile", autotile, JSON), .default_text = "{}",
     .doc = "Terrains, as names to {mode, first or tiles, count, weights}. The modes are blob47, wang16, "
            "random and single."},
    {MAP("color", color, COLOR), .doc = "Multiplies every tile."},
    {MAP("sortingLayer", sorting_layer, ENUM), .choices = sky_sorting_layer_names,
     .doc = "A later layer is drawn over an earlier one."},
    {MAP("order", order, INT), .doc = "Within the sorting layer. Each of the map's layers adds its index."},
    {MAP("filter", filter, ENUM), SKY_CHOICES("nearest", "linear"), .doc = "Nearest keeps pixel art crisp."},
    {MAP("lit", lit, BOOL), .doc = "Whether 2D lights act on it, once the scene has one."},
    {MAP("castShadows", cast_shadows, BOOL),
     .doc = "Whether its solid cells block 2D lights; all its tiles do if no layer is solid."},
};

const sky_component_def sky_tilemap_def = {
    .name = "tilemap",
    .doc = "Layers of tiles on a grid whose top left corner is at the entity.",
    .size = sizeof(sky_tilemap),
    .defaults =
        &(const sky_tilemap){
            .color = {1, 1, 1, 1}, .cell_size = 1, .tile_size = 16, .width = 16, .height = 16, .lit = true},
    .fields = tilemap_fields,
    .field_count = SKY_COUNT(tilemap_fields),
};

#define LIGHT(key, member, kind) SKY_FIELD(key, sky_light2d, member, kind)

static const sky_field light_fields[] = {
    {LIGHT("kind", kind, ENUM), SKY_CHOICES("point", "spot", "global"),
     .doc = "A spot shines along its +Y, and a global light is the same everywhere."},
    {LIGHT("color", color, COLOR), .doc = "Tint of the light."},
    {LIGHT("intensity", intensity, FLOAT), SKY_RANGE(0, 1000), .doc = "At 1, sprites have their own colors."},
    {LIGHT("radius", radius, FLOAT), SKY_RANGE(0.01, 1e5), .doc = "Reach in meters."},
    {LIGHT("falloff", falloff, FLOAT), SKY_RANGE(0.1, 16), .doc = "1 fades evenly, and more fades sooner."},
    {LIGHT("innerAngle", inner_angle, FLOAT), SKY_RANGE(0, 180),
     .doc = "Degrees from a spot's axis at which it starts to fade."},
    {LIGHT("outerAngle", outer_angle, FLOAT), SKY_RANGE(0, 180), .doc = "Degrees at which it has faded."},
    {LIGHT("height", height, FLOAT), SKY_RANGE(0, 100),
     .doc = "Meters in front of sprites, for normal maps."},
    {LIGHT("shadows", shadows, BOOL), .doc = "Whether sprites and tiles with castShadows block it."},
    {LIGHT("shadowSoftness", shadow_softness, FLOAT), SKY_RANGE(0, 1), .doc = "Blurs the edges of shadows."},
    {LIGHT("flicker", flicker, FLOAT), SKY_RANGE(0, 1), .doc = "How much it wavers, as a flame does."},
    {LIGHT("halo", halo, FLOAT), SKY_RANGE(0, 10), .doc = "Strength of a glow in the air around it."},
    {LIGHT("bands", bands, INT), .doc = "Fades in this many dithered steps; 0 is smooth."},
};

const sky_component_def sky_light2d_def = {
    .name = "light2d",
    .doc = "Lights sprites and tiles. Once a scene has one, they are dark where none reaches.",
    .size = sizeof(sky_light2d),
    .defaults = &(const sky_light2d){.color = {1, 0.92f, 0.8f, 1},
                                     .intensity = 1,
                                     .radius = 6,
                                     .falloff = 2,
                                     .inner_angle = 25,
                                     .outer_angle = 45,
                                     .height = 1,
                                     .shadow_softness = 0.4f},
    .fields = light_fields,
    .field_count = SKY_COUNT(light_fields),
    .cosmetic = true,
};

#define CAMERA(key, member, kind) SKY_FIELD(key, sky_camera2d, member, kind)

static const sky_field camera_fields[] = {
    {CAMERA("pixelsPerUnit", pixels_per_unit, FLOAT), SKY_RANGE(0.01, 1e5),
     .doc = "The game's pixels in a meter."},
    {CAMERA("zoom", zoom, FLOAT), SKY_RANGE(0.01, 100), .doc = "Above 1 is closer."},
    {CAMERA("referenceHeight", reference_height, INT),
     .doc = "The game's height in its pixels, which are enlarged by a whole number. 0 goes by orthoSize."},
    {CAMERA("pixelSnap", pixel_snap, BOOL), .doc = "Draws the view and the sprites at whole pixels."},
    {CAMERA("follow", follow, LINK), .doc = "The entity to keep in the middle."},
    {CAMERA("smoothing", smoothing, FLOAT), SKY_RANGE(0, 10), .doc = "Seconds that it lags behind."},
    {CAMERA("deadZone", dead_zone, VEC2), .doc = "How far the target may stray before the camera moves."},
    {CAMERA("offset", offset, VEC2), .doc = "From the target to the point that is followed."},
    {CAMERA("bounds", bounds, VEC4),
     .doc = "The minX, minY, maxX and maxY that the view stays in; 0 for none."},
};

const sky_component_def sky_camera2d_def = {
    .name = "camera2d",
    .doc = "Makes the entity's camera orthographic, and has it follow a target.",
    .size = sizeof(sky_camera2d),
    .defaults =
        &(const sky_camera2d){.pixels_per_unit = 16, .zoom = 1, .smoothing = 0.15f, .pixel_snap = true},
    .fields = camera_fields,
    .field_count = SKY_COUNT(camera_fields),
};
