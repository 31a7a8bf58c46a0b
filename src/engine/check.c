/* Compiling a Wander file, a dialogue, or the behaviors inside a scene or a prefab, for a person. */
#include <sys/stat.h>
#include <unistd.h>

#include "assets/catalog.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/index.h"
#include "base/text.h"
#include "engine/notice.h"
#include "systems/dialogue/tools.h"
#include "wander/format/format.h"

/* Room for the longest source in UTF-16. The compiler enforces the real limit. */
enum { MAX_SCRIPT_SIZE = 4 * SKY_MAX_SOURCE_SIZE };

typedef struct check {
    sky_workspace *workspace;
    const char *path;
    unsigned flags;

    sky_result result;
    sky_buf text;
    size_t errors, behaviors, instructions, nodes;
    sky_index seen; /* the sources and paths of a scene, by their hashes */
} check;

static bool read_text(const char *path, size_t limit, sky_buf *text, sky_error *err)
{
    if (!sky_file_read(path, limit, text, err))
        return false;
    if (sky_text_decode(text, err))
        return true;
    sky_error_prefix(err, "%s:%u: ", path, err->line);
    return false;
}

static void put_diagnostic(check *c, sky_named_source script, sky_str path, sky_diagnostic diagnostic)
{
    c->errors += diagnostic.is_error;
    if (!diagnostic.file && path.size > 0)
        diagnostic.file = path.data;
    if (diagnostic.is_error || !(c->flags & SKY_CHECK_QUIET))
        sky_put_diagnostic(&c->text, &c->workspace->project, script, &diagnostic, c->flags);
}

/* Compiles the script, or the project's file at `path` unless that is empty. Writes the diagnostics and adds
 * to the totals. */
static sky_program *compile(check *c, sky_named_source script, sky_str path, sky_error *err)
{
    sky_program *program = sky_sim_compile_behavior(
        c->workspace->sim, &(sky_behavior_text){.source = script.text, .path = path});
    if (!program) {
        (void)sky_fail_memory(err);
        return NULL;
    }
    sky_diagnostic_list diagnostics = sky_program_diagnostics(program);
    for (size_t i = 0; i < diagnostics.count; i++)
        put_diagnostic(c, script, path, diagnostics.items[i]);
    c->behaviors += sky_program_behavior_count(program);
    c->instructions += sky_program_instruction_count(program);
    return program;
}

/* A Wander file */

static void add_listing(check *c, const char *key, const sky_buf *listing)
{
    sky_json_add(c->result.json, key, sky_json_string(&c->result.arena, sky_buf_str(listing)));
    sky_buf_append(&c->text, sky_buf_str(listing));
    c->text.failed |= listing->failed;
}

/* A file keeps the kind of line end that it starts with, which may be the choice of its owner's git. */
static void put_with_line_ends_of(sky_buf *out, sky_str text, sky_str original)
{
    bool uses_crlf = sky_str_ends_with(sky_str_split(&original, "\n"), sky_str_of("\r"));
    while (text.size > 0) {
        sky_buf_append(out, sky_str_split(&text, "\n"));
        sky_buf_puts(out, uses_crlf ? "\r\n" : "\n");
    }
}

/* Replacing a file takes no permission on the file itself, so that is asked here. */
static bool check_writable(const char *path, sky_error *err)
{
    struct stat info;
    if (stat(path, &info) != 0 || access(path, W_OK) != 0)
        return sky_file_fail("write", path, err);
    return S_ISREG(info.st_mode) ||
           sky_fail(err, SKY_ERR_IO, "cannot write %s: it is not a plain file", path);
}

static bool rewrite(check *c, sky_str source, sky_str formatted, sky_error *err)
{
    sky_buf text = {0};
    put_with_line_ends_of(&text, formatted, source);
    bool differs = !sky_str_equal(sky_buf_str(&text), source);
    bool ok = text.failed ? sky_fail_memory(err)
                          : !differs || (check_writable(c->path, err) &&
                                         sky_file_write(c->path, sky_buf_str(&text), err));
    sky_buf_free(&text);
    sky_json_add(c->result.json, "rewritten", sky_json_bool(&c->result.arena, differs));
    if (differs && !(c->flags & SKY_CHECK_QUIET))
        sky_buf_printf(&c->text, "formatted %s\n", c->path);
    return ok;
}

static bool format(check *c, sky_str source, sky_error *err)
{
    sky_buf formatted = {0};
    bool ok = sky_format_source(&formatted, source, err);
    if (ok && (c->flags & SKY_CHECK_FORMAT))
        add_listing(c, "formatted", &formatted);
    if (!ok)
        sky_error_prefix(err, "cannot format %s: ", c->path);
    else if (c->flags & SKY_CHECK_REWRITE)
        ok = rewrite(c, source, sky_buf_str(&formatted), err);
    sky_buf_free(&formatted);
    return ok || (err->code == SKY_ERR_COMPILE_FAILED && c->errors > 0); /* the diagnostics tell why */
}

static bool report_script(check *c, const sky_program *program, sky_str source, sky_error *err)
{
    c->result.json = sky_program_report(program, &c->result.arena);
    if ((c->flags & (SKY_CHECK_FORMAT | SKY_CHECK_REWRITE)) && !format(c, source, err))
        return false;
    if ((c->flags & SKY_CHECK_DISASSEMBLE) && c->errors == 0) {
        sky_buf bytecode = {0};
        sky_program_disassemble(program, &bytecode);
        add_listing(c, "bytecode", &bytecode);
        sky_buf_free(&bytecode);
    }
    return true;
}

static bool check_script(check *c, sky_error *err)
{
    sky_buf source = {0};
    sky_program *program =
        read_text(c->path, MAX_SCRIPT_SIZE, &source, err)
            ? compile(c, (sky_named_source){c->path, sky_buf_str(&source)}, sky_str_of(""), err)
            : NULL;
    bool ok = program && report_script(c, program, sky_buf_str(&source), err);
    sky_program_free(program);
    sky_buf_free(&source);
    return ok;
}

/* A scene or a prefab. It is read as plain JSON, which knows the line of each behavior. */

static void list_diagnostics(check *c, const sky_program *program, const sky_json *entity,
                             const sky_json *behavior, sky_str path)
{
    sky_arena *arena = &c->result.arena;
    SKY_JSON_EACH(found, sky_json_get(sky_program_report(program, arena), "diagnostics")) {
        sky_json *listed =
            sky_json_push(sky_json_get(c->result.json, "diagnostics"), sky_json_copy(arena, found));
        sky_json_add(listed, "entity", sky_json_copy(arena, sky_json_get(entity, "name")));
        sky_json_add(listed, "script", sky_json_copy(arena, sky_json_get(behavior, "name")));
        if (!sky_json_get(listed, "file") && path.size > 0)
            sky_json_add(listed, "file", sky_json_string(arena, path));
    }
}

/* Code that many entities share is reported once. As in a play, a source wins over a path. */
static bool check_behavior(check *c, const sky_json *entity, const sky_json *behavior, sky_error *err)
{
    const sky_json *source = sky_json_get(behavior, "source");
    sky_str text = sky_json_str(source);
    sky_str path = text.size == 0 ? sky_json_str(sky_json_get(behavior, "path")) : sky_str_of("");
    uint64_t key = sky_hash_text(text.size > 0 ? text : path) | 1;
    if (text.size + path.size == 0 || sky_index_get(&c->seen, key))
        return true;
    if (!sky_index_put(&c->seen, key, c))
        return sky_fail_memory(err);

    const char *name = sky_arena_printf(
        &c->result.arena, "%s:%u: %s/%s", c->path, (source ? source : behavior)->line,
        sky_json_str(sky_json_get(entity, "name")).data, sky_json_str(sky_json_get(behavior, "name")).data);
    sky_program *program = compile(c, (sky_named_source){name, text}, path, err);
    if (!program)
        return false;
    list_diagnostics(c, program, entity, behavior, path);
    sky_program_free(program);
    return true;
}

static bool check_behaviors_within(check *c, const sky_json *json, sky_error *err)
{
    SKY_JSON_EACH(behavior, sky_json_get(json, "behaviors"))
        if (!check_behavior(c, json, behavior, err))
            return false;
    SKY_JSON_EACH(part, json)
        if (!sky_str_is(sky_json_key(part), "vars") && !check_behaviors_within(c, part, err))
            return false;
    return true;
}

static const sky_json *read_document(const char *path, sky_arena *arena, sky_error *err)
{
    sky_buf text = {0};
    const sky_json *json = NULL;
    if (read_text(path, SKY_JSON_MAX_SIZE, &text, err) &&
        !(json = sky_json_parse_source(arena, &(sky_json_source){sky_buf_str(&text), .lenient = true}, err)))
        sky_error_prefix(err, "%s:%u:%u: ", path, err->line, err->column);
    sky_buf_free(&text);
    if (!json || sky_json_get(json, "entities") || sky_json_get(json, "root"))
        return json;
    sky_error_set(err, SKY_ERR_INVALID_SCENE, "%s is neither a scene nor a prefab", path);
    return NULL;
}

static bool check_document(check *c, sky_error *err)
{
    sky_arena scratch = {0}, *arena = &c->result.arena;
    sky_json *report = c->result.json = sky_json_object(arena);
    sky_json_add(report, "diagnostics", sky_json_array(arena));
    const sky_json *document = read_document(c->path, &scratch, err);
    bool ok = document && check_behaviors_within(c, document, err);
    sky_json_add(report, "ok", sky_json_bool(arena, c->errors == 0));
    sky_json_add(report, "errors", sky_json_uint(arena, c->errors));
    sky_index_free(&c->seen);
    sky_arena_free(&scratch);
    return ok;
}

/* A dialogue */

static bool report_dialogue(check *c, sky_str text, sky_error *err)
{
    sky_arena *arena = &c->result.arena;
    sky_dialogue_script *script = sky_dialogue_parse(arena, text);
    if (!script)
        return sky_fail_memory(err);
    sky_dialogue_review(arena, script, sky_str_of(""));
    for (size_t i = 0; i < script->findings.count; i++)
        put_diagnostic(c, (sky_named_source){c->path, text}, sky_str_of(""), script->findings.items[i]);
    c->errors = script->findings.errors;
    c->nodes = script->node_count;
    sky_dialogue_add_findings(arena, c->result.json = sky_json_object(arena), script);
    return true;
}

static bool check_dialogue(check *c, sky_error *err)
{
    sky_buf text = {0};
    bool ok = read_text(c->path, (size_t)4 * SKY_LARGEST_DIALOGUE, &text, err) &&
              report_dialogue(c, sky_buf_str(&text), err);
    sky_buf_free(&text);
    return ok;
}

static bool check_by_kind(check *c, sky_error *err)
{
    bool is_dialogue = sky_asset_type_of(sky_str_of(c->path)) == SKY_ASSET_DIALOGUE;
    if (!is_dialogue && !sky_path_has_ending(sky_str_of(c->path), ".json"))
        return check_script(c, err);
    if (c->flags & (SKY_CHECK_FORMAT | SKY_CHECK_REWRITE | SKY_CHECK_DISASSEMBLE)) {
        sky_error_set(err, SKY_ERR_INVALID_ARGUMENTS, "%s is not a Wander file, so it can only be checked",
                      c->path);
        return sky_hint(err, "the tool wander_check formats and disassembles any source");
    }
    return is_dialogue ? check_dialogue(c, err) : check_document(c, err);
}

/* The reply */

static void put_verdict(check *c)
{
    const sky_palette *palette = sky_palette_for(c->flags);
    if (c->errors)
        sky_buf_printf(&c->text, "%sfailed:%s %zu error(s)\n", palette->error, palette->plain, c->errors);
    else if (c->nodes)
        sky_buf_printf(&c->text, "%sok:%s %zu node(s)\n", palette->success, palette->plain, c->nodes);
    else
        sky_buf_printf(&c->text, "%sok:%s %zu behavior(s), %zu instructions\n", palette->success,
                       palette->plain, c->behaviors, c->instructions);
}

static const SkyReply *reply_of(check *c)
{
    if (!(c->flags & SKY_CHECK_QUIET))
        put_verdict(c);
    if (c->text.size > 0)
        sky_buf_truncate(&c->text, c->text.size - 1);
    c->result.is_error = c->errors > 0;
    c->result.code = c->errors ? SKY_ERR_COMPILE_FAILED : SKY_ERR_NONE;
    c->result.text = sky_arena_text(&c->result.arena, sky_buf_str(&c->text));
    c->result.arena.failed |= c->text.failed;
    return sky_reply_of(c->result);
}

const SkyReply *sky_check_scripts(SkyEngine *engine, const char *path, unsigned flags)
{
    if (!engine)
        return sky_reply_of(sky_result_without_engine());
    check c = {engine->workspace, sky_str_of(path).data, flags};
    sky_error err;
    bool ok = sky_prepare_module(c.workspace, &c.text, &err) && check_by_kind(&c, &err);
    const SkyReply *reply = ok ? reply_of(&c) : sky_reply_of_error(&err);
    if (!ok)
        sky_result_free(&c.result);
    sky_buf_free(&c.text);
    return reply;
}

const SkyReply *sky_check_wander(SkyEngine *engine, const char *path)
{
    return sky_check_scripts(engine, path, 0);
}
