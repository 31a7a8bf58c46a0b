#include "assets/document.h"

#include <inttypes.h>

bool sky_document_parse(sky_document *document, sky_arena *arena, sky_str text, sky_error *err)
{
    sky_json_source source = {text, .lenient = true};
    document->json = sky_json_parse_source(arena, &source, err);
    document->comment_line = source.comment_line;
    if (!document->json && err->code != SKY_ERR_OUT_OF_MEMORY)
        sky_error_prefix(err, "%s:%" PRIu32 ": ", document->path, err->line);
    return document->json;
}

bool sky_document_read(sky_document *document, const sky_project *project, sky_arena *arena, size_t limit,
                       sky_error *err)
{
    sky_buf text = {0};
    bool ok = sky_project_read_text(project, sky_str_of(document->path), limit, &text, err) &&
              sky_document_parse(document, arena, sky_buf_str(&text), err);
    sky_buf_free(&text);
    return ok;
}

bool sky_document_reject(const sky_document *document, uint32_t line, sky_error *err)
{
    if (err->code == SKY_ERR_OUT_OF_MEMORY)
        return false;
    err->code = SKY_ERR_INVALID_ASSET;
    err->line = line;
    sky_error_prefix(err, "%s:%" PRIu32 ": ", document->path, line);
    return false;
}

bool sky_document_write(sky_project *project, const char *path, const sky_json *json, sky_error *err)
{
    sky_buf text = {0};
    sky_json_write_pretty(&text, json, 0);
    sky_buf_put(&text, '\n');
    bool ok = text.failed ? sky_fail_memory(err)
                          : sky_project_write(project, sky_str_of(path), sky_buf_str(&text), err);
    sky_buf_free(&text);
    return ok;
}
