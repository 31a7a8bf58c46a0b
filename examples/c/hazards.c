/* A game system written in C: two component types of its own, one loop over both, and a room that pauses.
 *
 *   cc hazards.c $(pkg-config --cflags --libs skywalker) */
#include <skywalker/host.h>
#include <skywalker/scene.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct Hazard {
    float damage;
} Hazard;

static const SkyMember hazard_members[] = {
    {"damage", SKY_MEMBER_FLOAT, offsetof(Hazard, damage), "Health lost in a step.", .max = 100},
};

static SkyError error;

static void check(bool ok)
{
    if (!ok) {
        fprintf(stderr, "%s: %s\n", error.code ? error.code : "failed", error.message);
        exit(1);
    }
}

static const SkyComponentType *register_hazard(SkyEngine *engine, const char *name, float damage)
{
    SkyComponentInfo info = {name, "Hurts the hero.", sizeof(Hazard), hazard_members, 1, &(Hazard){damage}};
    const SkyComponentType *type = sky_component_register(engine, &info, &error);
    check(type);
    return type;
}

static SkyEntity *add(SkyEngine *engine, const char *name, const SkyComponentType *type, SkyEntity *parent)
{
    SkyEntity *entity = sky_entity_new(engine, name, &error);
    check(entity && sky_entity_set(entity, type, NULL, &error) &&
          sky_scene_add(sky_engine_scene(engine), entity, parent, SKY_INDEX_LAST, &error));
    sky_entity_release(entity); /* the scene has it now */
    return entity;
}

static void take_step(SkyEngine *engine, const SkyComponentType *any_hazard)
{
    SkyScene *scene = sky_engine_scene(engine);
    sky_update(engine, 1.0 / 60);

    const SkyList *hazards = sky_scene_running_now(scene, any_hazard);
    check(hazards);
    printf("step %d:", (int)sky_scene_step(scene));
    for (size_t i = 0; i < hazards->count; i++) {
        const Hazard *hazard = sky_entity_get(hazards->entities[i], hazards->types[i]);
        printf(" %s %g", sky_entity_name(hazards->entities[i]), hazard->damage);
    }
    putchar('\n');
}

int main(void)
{
    SkyEngine *engine = sky_engine_create(NULL);
    check(engine);
    const SkyComponentType *fire = register_hazard(engine, "fire", 2);
    const SkyComponentType *spikes = register_hazard(engine, "spikes", 5);
    const SkyComponentType *any_hazard =
        sky_component_family(engine, (const SkyComponentType *[]){fire, spikes}, 2, &error);
    check(any_hazard);

    SkyEntity *cellar = add(engine, "Cellar", sky_component_type(engine, "pause_group"), NULL);
    add(engine, "Pit", spikes, cellar);
    add(engine, "Hearth", fire, NULL);

    sky_reply_free(sky_run_tool(engine, "sim_control", "{\"action\": \"play\"}", NULL));
    take_step(engine, any_hazard);
    check(sky_entity_update(cellar, "{\"components\": {\"pause_group\": {\"paused\": true}}}", &error));
    take_step(engine, any_hazard);

    sky_engine_destroy(engine);
    return 0;
}
