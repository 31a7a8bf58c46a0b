#include "sim/sources.h"

#include "assets/catalog.h"
#include "assets/script.h"
#include "scene/scene_file.h"
#include "sim/play.h"
#include "wander/syntax/fingerprint.h"

enum { MAX_DATA_SIZE = 4 << 20, LARGE_SCENE_SIZE = 64 << 10 };

typedef struct loaded_scene {
    sky_scene *scene; /* NULL when `problem` says why */
    sky_error problem;
    sky_file_status seen; /* of its file, when that last held this text */
    sky_arena arena;
    sky_warnings warnings;
} loaded_scene;

/* Editions */

static void free_edition(sky_heap *heap, sky_edition *edition)
{
    if (edition) {
        sky_string_release(heap, edition->path);
        sky_string_release(heap, edition->text);
    }
    free(edition);
}

static const sky_edition *latest_edition(const sky_sources *sources, const sky_string *path)
{
    return path ? sky_index_get(&sources->latest_editions, sky_address_key(path)) : NULL;
}

static sky_edition *new_edition(sky_sim *sim, sky_str path, sky_str text, const sky_error *problem,
                                uint64_t frame)
{
    sky_heap *heap = sim->config.heap;
    sky_edition *edition = malloc(sizeof *edition);
    if (!edition)
        return NULL;
    *edition = (sky_edition){
        .path = sky_string_intern(heap, path),
        .text = problem->code ? NULL : sky_string_intern(heap, text),
        .problem = *problem,
        .frame = frame,
    };
    if (edition->path && (edition->text || problem->code) && sky_array_push(&sim->sources.owned, edition))
        return edition;
    free_edition(heap, edition);
    return NULL;
}

/* The one way for a file to get into a play. */
static const sky_edition *take_in(sky_sim *sim, sky_edition *edition)
{
    sky_sources *sources = &sim->sources;
    if (!edition || !sky_array_reserve(&sources->editions, sources->editions.count + 1))
        return NULL;
    edition->is_reload = latest_edition(sources, edition->path);
    if (!sky_index_put(&sources->latest_editions, sky_address_key(edition->path), edition))
        return NULL;
    sim->scene->script_version += edition->is_reload;
    return sources->editions.items[sources->editions.count++] = edition;
}

bool sky_sources_read_file(const sky_project *project, sky_str path, sky_buf *text, sky_error *err)
{
    const size_t limit = sky_asset_type_of(path) == SKY_ASSET_SCENE ? SKY_JSON_MAX_SIZE : MAX_DATA_SIZE;
    return project && (sky_path_has_ending(path, ".json") || sky_path_has_ending(path, ".dialogue"))
               ? sky_project_read_text(project, path, limit, text, err)
               : sky_script_read(project, path, text, err);
}

static bool says_the_same(const sky_edition *edition, sky_str text, const sky_error *problem)
{
    return problem->code ? strcmp(edition->problem.message, problem->message) == 0
                         : edition->text && sky_str_equal(sky_string_str(edition->text), text);
}

/* What the file holds now: `known`, which may be NULL, if that is still so. NULL without memory.
 *
 * It compares contents, because two saves can fall within one tick of the clock that stamps files. */
static const sky_edition *read_edition(sky_sim *sim, sky_str path, const sky_edition *known)
{
    sky_buf text = {0};
    sky_error problem;
    if (sky_sources_read_file(sim->config.project, path, &text, &problem))
        problem = (sky_error){0};
    const sky_edition *edition = NULL;
    if (known && says_the_same(known, sky_buf_str(&text), &problem))
        edition = known;
    else if (problem.code != SKY_ERR_OUT_OF_MEMORY)
        edition = take_in(sim, new_edition(sim, path, sky_buf_str(&text), &problem, sky_record_frame(sim)));
    sky_buf_free(&text);
    return edition;
}

/* Every play watches for input.json, and one that has no files should still make no garbage. */
static bool is_still_absent(const sky_sim *sim, const sky_edition *known)
{
    return known->problem.code == SKY_ERR_NOT_FOUND &&
           (!sim->config.project || sky_project_lacks(sim->config.project, sky_string_text(known->path)));
}

/* A game that has been through many levels would stutter if it read them all again, so large ones go by their
 * stamps. False without memory. */
static bool look_again(sky_sim *sim, const sky_edition *known)
{
    const sky_str path = sky_string_str(known->path);
    loaded_scene *large = sky_string_str(known->text).size >= LARGE_SCENE_SIZE
                              ? sky_index_get(&sim->sources.scenes, sky_address_key(known))
                              : NULL;
    sky_file_status now = {0};
    sky_error ignored;
    if (large && sky_project_status(sim->config.project, path, &now, &ignored) &&
        now.kind == SKY_FILE_REGULAR && now.size == large->seen.size && now.stamp == large->seen.stamp)
        return true;
    const sky_edition *latest = read_edition(sim, path, known);
    if (large && latest == known)
        large->seen = now;
    return latest;
}

bool sky_sim_refresh_sources(sky_sim *sim, sky_error *err)
{
    const sky_sources *sources = &sim->sources;
    if (sky_sim_is_held(sim))
        return true;
    for (size_t i = 0, count = sources->editions.count; i < count; i++) {
        const sky_edition *known = sources->editions.items[i];
        if (known != latest_edition(sources, known->path) || is_still_absent(sim, known))
            continue;
        if (!look_again(sim, known))
            return sky_fail_memory(err);
    }
    return true;
}

const sky_edition *sky_sim_edition(const sky_sim *sim, size_t index)
{
    return index < sim->sources.editions.count ? sim->sources.editions.items[index] : NULL;
}

const sky_edition *sky_sources_edition(sky_sim *sim, sky_str path)
{
    const sky_edition *edition =
        latest_edition(&sim->sources, sky_string_find_interned(sim->config.heap, path));
    return edition ? edition : read_edition(sim, path, NULL);
}

/* Scenes */

static void free_scene(loaded_scene *loaded)
{
    sky_scene_destroy(loaded->scene);
    sky_arena_free(&loaded->arena);
    free(loaded);
}

static const loaded_scene *load_scene(sky_sim *sim, const sky_edition *edition)
{
    loaded_scene *loaded = calloc(1, sizeof *loaded);
    if (!loaded)
        return NULL;
    loaded->warnings.arena = &loaded->arena;
    loaded->scene =
        sky_scene_load_beside(sim->scene, &sim->prefabs, sky_string_str(edition->text),
                              sky_string_text(edition->path), &loaded->warnings, &loaded->problem);
    if ((loaded->scene || loaded->problem.code != SKY_ERR_OUT_OF_MEMORY) &&
        sky_index_put(&sim->sources.scenes, sky_address_key(edition), loaded))
        return loaded;
    free_scene(loaded);
    return NULL;
}

const sky_scene *sky_sources_scene(sky_sim *sim, const sky_edition *edition, sky_warnings *warnings,
                                   sky_error *err)
{
    assert(edition->text);
    const loaded_scene *loaded = sky_index_get(&sim->sources.scenes, sky_address_key(edition));
    if (!loaded && !(loaded = load_scene(sim, edition))) {
        (void)sky_fail_memory(err);
        return NULL;
    }
    for (size_t i = 0; i < loaded->warnings.count; i++)
        sky_warn(warnings, loaded->warnings.items[i].place, "%s", loaded->warnings.items[i].message);
    if (!loaded->scene)
        *err = loaded->problem;
    return loaded->scene;
}

/* Editions that are known in advance */

bool sky_sources_foresee(sky_sim *sim, sky_str path, sky_str text, const sky_error *problem, uint64_t frame)
{
    sky_edition *edition = new_edition(sim, path, text, problem, frame);
    return edition && sky_array_push(&sim->sources.upcoming, edition);
}

size_t sky_sources_reloads(const sky_sources *sources)
{
    return sources->editions.count - sources->latest_editions.count;
}

bool sky_sources_admit_due(sky_sim *sim, uint64_t most_reloads)
{
    sky_sources *sources = &sim->sources;
    for (; sources->admitted < sources->upcoming.count; sources->admitted++) {
        sky_edition *next = sources->upcoming.items[sources->admitted];
        if (next->frame > sim->vm.frame ||
            (latest_edition(sources, next->path) && sky_sources_reloads(sources) >= most_reloads))
            break;
        if (!take_in(sim, next))
            return false;
    }
    return true;
}

void sky_sources_forget_upcoming(sky_sources *sources)
{
    sources->upcoming.count = sources->admitted = 0;
}

/* Going back */

static bool note_codes(const sky_index *index, sky_code_states *states)
{
    for (size_t i = 0; i < index->capacity; i++) {
        sky_code *code = index->entries[i].key ? index->entries[i].value : NULL;
        if (code && !sky_array_push(states, (sky_code_state){code, code->latest, code->running}))
            return false;
    }
    return true;
}

bool sky_sources_note(const sky_sources *sources, sky_code_states *states)
{
    return note_codes(&sources->inline_code, states) && note_codes(&sources->file_code, states);
}

static void reset_codes(const sky_index *index)
{
    for (size_t i = 0; i < index->capacity; i++) {
        sky_code *code = index->entries[i].key ? index->entries[i].value : NULL;
        if (code)
            *code = (sky_code){code->source, code->file, .editions_seen = SIZE_MAX};
    }
}

bool sky_sources_go_back(sky_sources *sources, const sky_code_states *states, uint64_t frame)
{
    if (!sky_array_reserve(&sources->upcoming, sources->editions.count))
        return false;
    sky_sources_forget_upcoming(sources);
    sky_index_clear(&sources->latest_editions);
    size_t count = sources->editions.count;
    sources->editions.count = 0;
    for (size_t i = 0; i < count; i++) {
        sky_edition *edition = sources->editions.items[i];
        if (edition->frame >= frame) {
            sources->upcoming.items[sources->upcoming.count++] = edition;
        } else { /* the index has held all of these, so it needs no memory */
            sky_index_put(&sources->latest_editions, sky_address_key(edition->path), edition);
            sources->editions.count++;
        }
    }
    reset_codes(&sources->inline_code);
    reset_codes(&sources->file_code);
    for (size_t i = 0; i < states->count; i++) {
        states->items[i].code->latest = states->items[i].latest;
        states->items[i].code->running = states->items[i].running;
    }
    return true;
}

/* Compiling */

/* The play's edition of a file that the open build needs. NULL without memory. */
static const sky_edition *take_input(sky_sim *sim, sky_str path)
{
    const sky_edition *edition = sky_sources_edition(sim, path);
    return edition && sky_array_push(&sim->sources.open_build->inputs, edition) ? edition : NULL;
}

bool sky_sources_read_module(void *context, sky_str path, sky_buf *text, sky_error *err)
{
    sky_sim *sim = context;
    if (!sim->sources.open_build)
        return sky_script_read(sim->config.project, path, text, err);
    const sky_edition *edition = take_input(sim, path);
    if (edition && !edition->text) {
        *err = edition->problem;
        return false;
    }
    if (edition)
        sky_buf_append(text, sky_string_str(edition->text));
    return (edition && !text->failed) || sky_fail_memory(err);
}

/* A program whose one error is that its file cannot be read. */
static sky_program *unreadable(sky_sim *sim, sky_str path, sky_error problem)
{
    if (problem.code == SKY_ERR_NOT_FOUND && sim->config.project)
        sky_asset_hint(sim->config.project, path, &problem);
    sky_program *program =
        problem.code == SKY_ERR_OUT_OF_MEMORY ? NULL : sky_sim_compile(sim, sky_str_of(""));
    if (!program)
        return NULL;
    sky_diagnose_error(&program->diagnostics, (sky_place){SKY_MAX(problem.line, 1), 1}, &problem);
    if (!program->arena.failed)
        return program;
    sky_program_free(program);
    return NULL;
}

sky_program *sky_sim_compile_behavior(sky_sim *sim, const sky_behavior_text *behavior)
{
    if (behavior->source.size > 0 || behavior->path.size == 0)
        return sky_sim_compile(sim, behavior->source);
    sky_buf text = {0};
    sky_error problem;
    sky_program *program = sky_script_read(sim->config.project, behavior->path, &text, &problem)
                               ? sky_sim_compile(sim, sky_buf_str(&text))
                               : unreadable(sim, behavior->path, problem);
    sky_buf_free(&text);
    return program;
}

static sky_program *compile_open_build(sky_sim *sim, const sky_code *code)
{
    sky_build *build = sim->sources.open_build;
    sky_error problem;
    if (code->file && !sky_script_check_path(NULL, sky_string_str(code->file), &problem))
        return unreadable(sim, sky_string_str(code->file), problem);
    if (!code->file) {
        build->source = code->source;
        return sky_sim_compile(sim, sky_string_str(code->source));
    }
    const sky_edition *file = take_input(sim, sky_string_str(code->file));
    if (!file)
        return NULL;
    build->source = file->text;
    return file->text ? sky_sim_compile(sim, sky_string_str(file->text))
                      : unreadable(sim, sky_string_str(file->path), file->problem);
}

static void free_build(sky_build *build)
{
    sky_program_free(build->program);
    sky_array_free(&build->inputs);
    free(build);
}

static sky_build *make_build(sky_sim *sim, const sky_code *code)
{
    sky_sources *sources = &sim->sources;
    sky_build *build = calloc(1, sizeof *build);
    if (!build)
        return NULL;
    sources->open_build = build;
    build->program = compile_open_build(sim, code);
    sources->open_build = NULL;
    if (!build->program) {
        free_build(build);
        return NULL;
    }
    sky_natives_adopt(&sim->natives, build->program);
    build->earlier = sources->last_build;
    return sources->last_build = build;
}

static bool is_current(const sky_sources *sources, const sky_build *build)
{
    for (size_t i = 0; build && i < build->inputs.count; i++) {
        const sky_edition *used = build->inputs.items[i], *latest = latest_edition(sources, used->path);
        if (used != latest && (!used->text || used->text != latest->text))
            return false;
    }
    return build;
}

static bool has_errors(const sky_build *build)
{
    return sky_program_diagnostics(build->program).errors > 0;
}

/* A save that breaks a file does not stop what is running, and nor does the one that takes it back. */
static bool bring_up_to_date(sky_sim *sim, sky_code *code)
{
    const sky_sources *sources = &sim->sources;
    if (code->latest && code->editions_seen == sources->editions.count)
        return true;
    sky_build *latest = is_current(sources, code->running)  ? code->running
                        : is_current(sources, code->latest) ? code->latest
                                                            : make_build(sim, code);
    if (!latest)
        return false;
    if (!code->running || has_errors(code->running) || !has_errors(latest))
        code->running = latest;
    code->latest = latest;
    code->editions_seen = sources->editions.count;
    return true;
}

const sky_code *sky_sources_code(sky_sim *sim, const sky_behavior *behavior)
{
    sky_string *file = sky_behavior_file(behavior), *key = file ? file : behavior->source;
    sky_index *index = file ? &sim->sources.file_code : &sim->sources.inline_code;
    sky_code *code = sky_index_get(index, sky_address_key(key));
    if (!code) {
        code = calloc(1, sizeof *code);
        if (!code || !sky_index_put(index, sky_address_key(key), code)) {
            free(code);
            return NULL;
        }
        *(file ? &code->file : &code->source) = sky_string_retain(key);
    }
    return bring_up_to_date(sim, code) ? code : NULL;
}

static uint64_t fingerprint_of(const sky_sources *sources, const sky_string *source)
{
    const sky_code *code = sky_index_get(&sources->inline_code, sky_address_key(source));
    const sky_program *program = code && code->latest ? code->latest->program : NULL;
    return program && program->file ? program->file->fingerprint
                                    : sky_source_fingerprint(sky_string_str(source));
}

void sky_sources_hash(const sky_sources *sources, const sky_scene *scene, sky_hasher *hasher)
{
    /* Thousands of entities may share one long source that has not been compiled. */
    sky_index known = {0};
    sky_arena arena = {0};
    SKY_SCENE_EACH(entity, scene) {
        for (size_t i = 0; i < entity->behaviors.count; i++) {
            const sky_string *source = entity->behaviors.items[i].source;
            const uint64_t *found = sky_index_get(&known, sky_address_key(source));
            uint64_t fingerprint = found ? *found : fingerprint_of(sources, source);
            if (!found)
                sky_index_put(&known, sky_address_key(source),
                              sky_arena_copy(&arena, &fingerprint, sizeof fingerprint));
            sky_hash_uint(hasher, fingerprint);
        }
    }
    sky_index_free(&known);
    sky_arena_free(&arena);
}

void sky_build_hash(const sky_build *build, sky_hasher *hasher)
{
    const sky_program *program = build->program;
    sky_hash_uint(hasher, program->file->fingerprint);
    for (size_t i = 0; i < program->modules.count; i++)
        sky_hash_uint(hasher, program->modules.items[i]->fingerprint);
}

static void free_code(sky_index *index, sky_heap *heap)
{
    for (size_t i = 0; i < index->capacity; i++) {
        sky_code *code = index->entries[i].key ? index->entries[i].value : NULL;
        if (code)
            sky_string_release(heap, code->file ? code->file : code->source);
        free(code);
    }
    sky_index_free(index);
}

void sky_sources_free(sky_sources *sources, sky_heap *heap)
{
    for (sky_build *build; (build = sources->last_build); free_build(build))
        sources->last_build = build->earlier;
    for (size_t i = 0; i < sources->scenes.capacity; i++) {
        if (sources->scenes.entries[i].key)
            free_scene(sources->scenes.entries[i].value);
    }
    sky_index_free(&sources->scenes);
    free_code(&sources->inline_code, heap);
    free_code(&sources->file_code, heap);
    for (size_t i = 0; i < sources->owned.count; i++)
        free_edition(heap, sources->owned.items[i]);
    sky_array_free(&sources->owned);
    sky_array_free(&sources->upcoming);
    sky_array_free(&sources->editions);
    sky_index_free(&sources->latest_editions);
}
