#include "systems/sequences/staging.h"

#include "assets/catalog.h"
#include "scene/record.h"
#include "systems/sequences/perform.h"
#include "systems/sequences/sequences.h"

static const sky_sequencer *sequencer_of(const sky_entity *entity)
{
    return sky_entity_component(entity, &sky_sequencer_def);
}

/* Finding */

sky_entity *sky_first_director(sky_scene *scene, const char *path, sky_arena *arena)
{
    const sky_entity_list directors = sky_scene_with_component(scene, &sky_sequencer_def);
    for (size_t i = 0; i < directors.count; i++) {
        sky_error ignored;
        const char *its = sky_asset_find(
            scene->project, arena, sky_string_str(sequencer_of(directors.items[i])->sequence), &ignored);
        if (its && strcmp(its, path) == 0)
            return directors.items[i];
    }
    return NULL;
}

bool sky_sequence_choose(sky_sequence_choice *choice, sky_scene *scene, const sky_json *title,
                         sky_arena *arena, sky_error *err)
{
    sky_str reference = sky_json_str(title);
    *choice = (sky_sequence_choice){0};
    if (!sky_path_has_ending(reference, ".json") && !sky_asset_reference_parse(reference).is_guid) {
        if (!(choice->director = sky_scene_find_json(scene, title, NULL, err)))
            return false;
        const sky_sequencer *sequencer = sequencer_of(choice->director);
        reference = sky_string_str(sequencer ? sequencer->sequence : NULL);
        if (reference.size == 0) {
            sky_error_set(err, SKY_ERR_NOT_FOUND, "\"%s\" has no sequence",
                          sky_string_text(choice->director->name));
            return sky_hint(err,
                            "give the path of a " SKY_SEQUENCE_ENDING ", or make one with sequence_create");
        }
    }
    if (!(choice->path = sky_asset_find(scene->project, arena, reference, err)))
        return false;
    if (!choice->director)
        choice->director = sky_first_director(scene, choice->path, arena);
    return true;
}

sky_sequencer *sky_sequencer_attach(sky_scene *scene, sky_entity *entity, sky_str path, sky_error *err)
{
    sky_sequencer *sequencer = sky_entity_edit_component(scene, entity, &sky_sequencer_def, err);
    const sky_field *field = sky_field_find(&sky_sequencer_def, sky_str_of("sequence"));
    return sequencer && sky_field_set_text(scene->heap, field, sequencer, path, err) ? sequencer : NULL;
}

/* Previews */

static void warn(sky_warnings *warnings, const sky_entity *director, const sky_error *fault)
{
    sky_warn(warnings, sky_string_text(director->name), "its sequence is not previewed in full: %s%s%s",
             fault->message, fault->hint[0] ? "; " : "", fault->hint);
}

static void warn_of_track(const sky_performance *show, size_t track, sky_error *fault)
{
    sky_error_prefix(fault, "tracks[%zu]: ", track);
    warn(show->context, show->director, fault);
}

static void pose(sky_scene *copy, sky_entity *director, sky_warnings *warnings)
{
    const sky_sequencer *sequencer = sequencer_of(director);
    sky_arena arena = {0};
    sky_error fault;
    const sky_sequence *sequence = sky_format_read_file(&sky_sequence_format, copy->project,
                                                        sky_string_str(sequencer->sequence), &arena, &fault);
    if (sequence) {
        const double time = fmin(sequencer->time, sequence->length);
        sky_perform(&(sky_performance){copy, NULL, director, warn_of_track, warnings}, sequence,
                    (sky_stretch){time, time, true});
    } else {
        warn(warnings, director, &fault);
    }
    sky_arena_free(&arena);
}

sky_scene *sky_sequences_preview(sky_scene *scene, sky_warnings *warnings)
{
    const sky_entity_list directors = sky_scene_with_component(scene, &sky_sequencer_def);
    sky_scene *copy = NULL;
    for (size_t i = 0; i < directors.count; i++) {
        const sky_entity *director = directors.items[i];
        if (director->active && sequencer_of(director)->preview && (copy || (copy = sky_scene_clone(scene))))
            pose(copy, sky_scene_get(copy, director->id), warnings);
    }
    return copy;
}

/* Movies */

/* Takes away all that would move an entity of its own accord. */
static bool silence(sky_scene *scene, sky_entity *entity, sky_error *err)
{
    static const char *const movers[] = {"body", "character", "nav_agent", "dialogue", "sequencer"};
    for (size_t i = 0; i < SKY_COUNT(movers); i++) {
        const sky_component_def *def = sky_component_find(scene->components, sky_str_of(movers[i]));
        if (def && !sky_entity_remove_component(scene, entity, def, err))
            return false;
    }
    while (entity->behaviors.count > 0) {
        if (!sky_entity_remove_behavior(scene, entity, sky_string_str(entity->behaviors.items[0].name), err))
            return false;
    }
    return true;
}

static bool stage(sky_scene *scene, const sky_sequence_choice *choice, bool alone, double *seconds,
                  sky_error *err)
{
    sky_entity *director = choice->director;
    const sky_sequencer usual = director ? *sequencer_of(director) : (sky_sequencer){0};
    SKY_EACH(entity, alone ? scene->first : NULL) {
        if (!silence(scene, entity, err))
            return false;
    }
    if (!director || !director->active)
        director = sky_entity_create(scene, sky_str_of("Sequence"), err);
    sky_sequencer *sequencer =
        director ? sky_sequencer_attach(scene, director, sky_str_of(choice->path), err) : NULL;
    if (!sequencer)
        return false;
    sequencer->play_on_start = true;
    sequencer->loop = usual.loop;
    sequencer->speed = usual.speed > 0 ? usual.speed : 1;
    *seconds = fmin(*seconds / sequencer->speed, SKY_LONGEST_MOVIE);
    return true;
}

bool sky_sequences_stage(sky_scene *scene, const sky_json *title, bool alone, double *seconds, sky_error *err)
{
    sky_arena arena = {0};
    sky_sequence_choice choice;
    const sky_sequence *sequence =
        sky_sequence_choose(&choice, scene, title, &arena, err)
            ? sky_format_read_file(&sky_sequence_format, scene->project, sky_str_of(choice.path), &arena, err)
            : NULL;
    *seconds = sequence ? sequence->length : 0;
    const bool ok = sequence && stage(scene, &choice, alone, seconds, err);
    sky_arena_free(&arena);
    return ok;
}
