#include "systems/navigation/components.h"

const char *const sky_nav_geometry_names[] = {"both", "colliders", "meshes", NULL};

#define SETTING(key, member, kind) SKY_FIELD(key, sky_nav_settings, member, kind)

static const sky_field settings_fields[] = {
    {SETTING("agentRadius", agent_radius, FLOAT), SKY_RANGE(0, 20),
     .doc = "How far paths keep from walls and edges."},
    {SETTING("agentHeight", agent_height, FLOAT), SKY_RANGE(0.1, 50), .doc = "The head room that they need."},
    {SETTING("maxClimb", max_climb, FLOAT), SKY_RANGE(0, 20), .doc = "The highest step that they take."},
    {SETTING("maxSlope", max_slope, FLOAT), SKY_RANGE(0, 89), .doc = "The steepest ground, in degrees."},
    {SETTING("cellSize", cell_size, FLOAT), SKY_RANGE(0.01, 5),
     .doc =
         "The width of the cells that the scene is sampled in. Halving it makes a bake four times as long."},
    {SETTING("cellHeight", cell_height, FLOAT), SKY_RANGE(0.01, 5), .doc = "Their height."},
    {SETTING("tileSize", tile_size, INT), SKY_RANGE(16, 256),
     .doc = "Cells along a tile. A change in the scene has only the tiles around it baked again."},
    {SETTING("geometry", geometry, ENUM), .choices = sky_nav_geometry_names,
     .doc = "What is baked. With both, an entity's collider stands for its mesh."},
    {SETTING("data", data, STRING),
     .doc = "The file that nav_build has saved. It only saves time: what it lacks is baked."},
    {SETTING("autoBuild", auto_build, BOOL), .doc = "Whether a play has a navmesh while `data` is empty."},
};

const sky_component_def sky_nav_settings_def = {
    .name = "navmesh",
    .doc =
        "How the scene's walkable surface is found. The first active one counts; without any, the defaults "
        "do.",
    .size = sizeof(sky_nav_settings),
    .defaults = &(const sky_nav_settings){.agent_radius = 0.4f,
                                          .agent_height = 1.8f,
                                          .max_climb = 0.4f,
                                          .max_slope = 45,
                                          .cell_size = 0.2f,
                                          .cell_height = 0.1f,
                                          .tile_size = 64,
                                          .auto_build = true},
    .fields = settings_fields,
    .field_count = SKY_COUNT(settings_fields),
};

#define AGENT(key, member, kind) SKY_FIELD(key, sky_nav_agent, member, kind)

static const sky_field agent_fields[] = {
    {AGENT("speed", speed, FLOAT), SKY_RANGE(0, 100), .doc = "Its top speed, in meters a second."},
    {AGENT("acceleration", acceleration, FLOAT), SKY_RANGE(0.01, 1000),
     .doc = "How quickly it starts, swerves and brakes."},
    {AGENT("radius", radius, FLOAT), SKY_RANGE(0.05, 20), .doc = "The room that it takes among agents."},
    {AGENT("height", height, FLOAT), SKY_RANGE(0.1, 50), .doc = "Agents above this are not in its way."},
    {AGENT("stoppingDistance", stopping_distance, FLOAT), SKY_RANGE(0, 100),
     .doc = "It has arrived when this much of its path is left."},
    {AGENT("turnSpeed", turn_speed, FLOAT), SKY_RANGE(0, 1e5),
     .doc = "Degrees a second of yaw toward its walk; 0 is off. A character turns by its own."},
    {AGENT("destination", destination, VEC3), .doc = "Where it goes, in the world."},
    {AGENT("navigating", navigating, BOOL), .doc = "Whether it is on its way. Arrival clears it."},
    {AGENT("autoRepath", auto_repath, BOOL), .doc = "Whether it finds a new path when the navmesh changes."},
    {AGENT("avoidance", avoidance, ENUM), SKY_CHOICES("none", "low", "medium", "high"),
     .doc = "How many other agents it minds, and how early."},
};

const sky_component_def sky_nav_agent_def = {
    .name = "nav_agent",
    .doc =
        "Walks the entity to a destination, through its character if it has one, and then sends it the event "
        "`arrived`.",
    .size = sizeof(sky_nav_agent),
    .defaults = &(const sky_nav_agent){.speed = 3.5f,
                                       .acceleration = 8,
                                       .radius = 0.4f,
                                       .height = 1.8f,
                                       .stopping_distance = 0.3f,
                                       .turn_speed = 540,
                                       .avoidance = SKY_AVOID_MEDIUM,
                                       .auto_repath = true},
    .fields = agent_fields,
    .field_count = SKY_COUNT(agent_fields),
};

#define OBSTACLE(key, member, kind) SKY_FIELD(key, sky_nav_obstacle, member, kind)

static const sky_field obstacle_fields[] = {
    {OBSTACLE("enabled", enabled, BOOL), .doc = "Whether it blocks."},
    {OBSTACLE("size", size, VEC3),
     .doc = "Its full size, in the entity's space. Zero takes the collider, or else the bounds of the mesh."},
    {OBSTACLE("shape", shape, ENUM), SKY_CHOICES("box", "cylinder"),
     .doc = "What fills that size or those bounds. A cylinder stands along y."},
    {OBSTACLE("offset", offset, VEC3), .doc = "Shifts it, in the entity's space."},
};

const sky_component_def sky_nav_obstacle_def = {
    .name = "nav_obstacle",
    .doc = "Blocks paths while it is active, also as it moves. The entity's own mesh and collider are not "
           "baked.",
    .size = sizeof(sky_nav_obstacle),
    .defaults = &(const sky_nav_obstacle){.enabled = true},
    .fields = obstacle_fields,
    .field_count = SKY_COUNT(obstacle_fields),
};

sky_entity *sky_nav_settings_holder(sky_scene *scene)
{
    const sky_entity_list holders = sky_scene_with_component(scene, &sky_nav_settings_def);
    for (size_t i = 0; i < holders.count; i++) {
        if (holders.items[i]->active)
            return holders.items[i];
    }
    return NULL;
}

const sky_nav_settings *sky_nav_settings_of(sky_scene *scene)
{
    const sky_entity *holder = sky_nav_settings_holder(scene);
    return holder ? sky_entity_component(holder, &sky_nav_settings_def) : sky_nav_settings_def.defaults;
}
