#include "tools/guide/guide.h"

#include "lessons.h"
#include "tools/dispatch.h"
#include "wander/host.h"
#include "wander/vocabulary.h"

/* What the guide's last part, the lists of further categories and of topics, may take. */
enum { ROOM_FOR_TOPICS = 512 };

bool sky_article_next(sky_article *article)
{
    sky_str rest = sky_str_trim(
        sky_str_of(article->text.data ? article->text.data + article->text.size : sky_md_topics));
    if (rest.size == 0)
        return false;
    sky_str_split(&rest, "## ");
    article->name = sky_str_split(&rest, ": ");
    article->words = sky_str_split(&rest, "\n");
    article->text = sky_str_trim(sky_str_split(&rest, "\n## "));
    return true;
}

static void put_reserved_words(sky_buf *out)
{
    sky_buf_puts(out, "- Reserved, so not usable as names:");
    for (const sky_keyword *keyword = sky_keywords; keyword->name; keyword++)
        if (!keyword->contextual)
            sky_buf_printf(out, " %s", keyword->name);
    sky_buf_puts(out, ", and the values that are always readable.\n");
}

static void put_engine_names(sky_buf *out, const sky_component_set *components)
{
    sky_buf_puts(out, "\nComponents:");
    for (size_t i = 0; i < components->count; i++)
        sky_buf_printf(out, " %s", components->defs[i]->name);
    sky_buf_puts(out, "\nMeshes to spawn:");
    for (const char *const *name = sky_primitive_names; *name; name++)
        sky_buf_printf(out, " %s", *name);
    sky_buf_put(out, '\n');
}

/* round(x, digits?) */
static void put_call(sky_buf *out, const sky_builtin *builtin)
{
    sky_buf_printf(out, " %s%s(", builtin->receiver ? "." : "", builtin->name);
    for (size_t i = 0; i < SKY_MAX_PARAMETERS && builtin->parameters[i].name; i++)
        sky_buf_printf(out, "%s%s%s", i ? "," : "", builtin->parameters[i].name,
                       builtin->parameters[i].optional ? "?" : "");
    sky_buf_puts(out, builtin->flags & SKY_VARIADIC ? ",...)" : ")");
}

static bool put_category(sky_buf *out, const sky_builtin_group *group)
{
    size_t start = out->size;
    sky_buf_printf(out, "%s:", group->title);
    for (size_t i = 0; i < group->count; i++)
        put_call(out, &group->builtins[i]);
    sky_buf_put(out, '\n');
    if (out->size <= SKY_TEXT_MAX_BYTES - ROOM_FOR_TOPICS)
        return true;
    sky_buf_truncate(out, start);
    return false;
}

/* Categories that do not fit are only named. */
static void put_builtins(sky_buf *out, const sky_builtin_group *const *groups)
{
    sky_buf_puts(out, "\n## Builtins (? is optional)\n");
    while (*groups && (!(*groups)->title || put_category(out, *groups)))
        groups++;
    if (!*groups)
        return;
    sky_buf_puts(out, "Further categories:");
    for (; *groups; groups++)
        if ((*groups)->title)
            sky_buf_printf(out, " %s;", (*groups)->title);
    sky_buf_put(out, '\n');
}

static void put_topics(sky_buf *out)
{
    sky_buf_puts(
        out, "\nFor more, give as `topic` a builtin, category, keyword, trigger or component, or one of:");
    for (sky_article article = {0}; sky_article_next(&article);)
        sky_buf_printf(out, " %.*s", SKY_STR_ARG(article.name));
    sky_buf_puts(out, " builtins triggers keywords properties components.\n");
}

void sky_put_guide(sky_buf *out, const sky_workspace *workspace)
{
    sky_buf_puts(out, sky_md_guide);
    put_reserved_words(out);
    put_engine_names(out, workspace->components);
    put_builtins(out, sky_sim_language(workspace->sim)->library);
    put_topics(out);
}
