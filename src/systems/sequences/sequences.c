/* The system, its component and its builtin. */
#include "systems/sequences/sequences.h"

#include "sim/play.h"
#include "systems/sequences/playback.h"
#include "systems/sequences/staging.h"
#include "systems/sequences/tools.h"
#include "wander/library/library.h"

#define FIELD(key, member, kind) SKY_FIELD(key, sky_sequencer, member, kind)

static const sky_field fields[] = {
    {FIELD("sequence", sequence, STRING), .doc = "The path of a .sequence.json."},
    {FIELD("playOnStart", play_on_start, BOOL),
     .doc = "Whether it starts by itself, when its entity first runs."},
    {FIELD("loop", loop, BOOL), .doc = "Whether it starts again at its end."},
    {FIELD("preview", preview, BOOL), .doc = "While editing, pictures show the scene as it is at `time`."},
    {FIELD("speed", speed, FLOAT), SKY_RANGE(0, 10), .doc = "Multiplies its clock; 0 holds it."},
    {FIELD("time", time, FLOAT), SKY_RANGE(0, 3600),
     .doc = "The second that `preview` shows. A play leaves it alone."},
};

const sky_component_def sky_sequencer_def = {
    .name = "sequencer",
    .doc = "Plays a cutscene: keyed properties, camera cuts and shots, events and animations.",
    .size = sizeof(sky_sequencer),
    .defaults = &(const sky_sequencer){.play_on_start = true, .speed = 1},
    .fields = fields,
    .field_count = SKY_COUNT(fields),
};

SKY_BUILTIN(play_sequence)
{
    const sky_entity *entity = sky_vm_entity(vm, args[0]);
    const bool ok =
        entity && sky_sequencer_play(sky_sim_of(vm), entity, count > 1 ? args[1].number : 0, &vm->error);
    vm->error.line = vm->error.column = 0; /* a place in the sequence is none in the script */
    return ok;
}

static const sky_builtin builtins[] = {
    {"play_sequence",
     play_sequence,
     {{"e", SKY_ENTITY}, {"start", SKY_NUMBER, true}},
     SKY_NONE,
     0,
     "Plays an entity's `sequencer` from so many seconds in, or from its start. Its end sends "
     "\"sequence:end\"."},
};

/* {entity, from} plays, and {entity} stops. */
static bool obey(sky_sim *sim, void *state SKY_UNUSED, const sky_json *order, sky_error *err)
{
    sky_id id = 0;
    sky_json_to_uint64(sky_json_get(order, "entity"), &id);
    const sky_entity *entity = sky_scene_get(sim->scene, id);
    if (!entity)
        return sky_fail(err, SKY_ERR_NOT_FOUND, "the order is for no entity");
    return sky_json_get(order, "from") ? sky_sequencer_play(sim, entity, sky_number_or(order, "from", 0), err)
                                       : sky_sequencer_stop(sim, entity, err);
}

static const sky_component_def *const components[] = {&sky_sequencer_def};

const sky_system sky_sequences_system = {
    .name = "sequences",
    .components = {components, SKY_COUNT(components)},
    .builtins = &(const sky_builtin_group){"Sequences", builtins, SKY_COUNT(builtins)},
    .tools = &sky_sequence_tools,
    .files = &sky_sequence_format,
    .state_size = sizeof(sky_playbacks),
    .copy = sky_playbacks_copy,
    .free = sky_playbacks_free,
    .weigh = sky_playbacks_weigh,
    .hash = sky_playbacks_hash,
    .steer = sky_playbacks_step,
    .obey = obey,
    .save = sky_playbacks_save,
    .load = sky_playbacks_load,
    .preview = sky_sequences_preview,
    .stage_cutscene = sky_sequences_stage,
};
