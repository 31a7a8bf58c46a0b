#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "commands.h"
#include "common/flags.h"
#include "common/project.h"
#include "common/report.h"

enum { MOST_PAGES = 64 };

static cli_status write_page(SkyEngine *engine, const char *page, const char *path)
{
    char *text = sky_reference(engine, page);
    if (!text)
        return cli_fail("out of memory");
    FILE *file = fopen(path, "w");
    bool ok = file && fputs(text, file) >= 0;
    ok = file && fclose(file) == 0 && ok;
    const cli_status status = ok ? CLI_OK : cli_fail("cannot write %s: %s", path, strerror(errno));
    sky_string_free(text);
    return status;
}

static cli_status write_schemas(SkyEngine *engine, const char *const *names, const char *folder)
{
    if (mkdir(folder, 0777) != 0 && errno != EEXIST)
        return cli_fail("cannot make the folder %s: %s", folder, strerror(errno));
    for (; *names; names++) {
        char path[PATH_MAX];
        if (snprintf(path, sizeof path, "%s/%s", folder, *names) >= PATH_MAX)
            return cli_fail("cannot write in %s: %s", folder, strerror(ENAMETOOLONG));
        if (write_page(engine, *names, path) != CLI_OK)
            return CLI_FAILED;
    }
    return CLI_OK;
}

static cli_status give_page(SkyEngine *engine, const cli_options *options, const char *const *schemas)
{
    const char *page = options->operands[0];
    if (!options->output)
        return cli_print_string(sky_reference(engine, page));
    return strcmp(page, "schemas") == 0 ? write_schemas(engine, schemas, options->output)
                                        : write_page(engine, page, options->output);
}

static cli_status find_page(SkyEngine *engine, const cli_options *options)
{
    enum { FIRST_SCHEMA = 5 };
    const char *pages[MOST_PAGES + 1] = {"tools", "components", "builtins", "python", "schemas"};
    char *names = sky_reference(engine, "schemas"), *rest = NULL;
    if (!names)
        return cli_fail("out of memory");
    for (size_t i = FIRST_SCHEMA; i < MOST_PAGES; i++)
        pages[i] = strtok_r(i == FIRST_SCHEMA ? names : NULL, "\n", &rest);
    cli_status status = cli_check_choice(&cli_reference, "PAGE", options->operands[0], pages);
    if (status == CLI_OK)
        status = give_page(engine, options, pages + FIRST_SCHEMA);
    sky_string_free(names);
    return status;
}

static cli_status reference(const cli_options *options)
{
    return cli_with_engine(options, find_page);
}

const cli_command cli_reference = {
    .name = "reference",
    .operands = {"PAGE"},
    .summary = "Print the reference on tools, components, builtins or schemas",
    .details = "PAGE is one of those words. The first three are Markdown, written from the tables that\n"
               "the engine runs on. schemas lists the JSON Schemas of a project's files, each of which is\n"
               "a page too. The page python is the source of the Python package's tool methods.",
    .flags = LIST(cli_flag, &cli_project_flag,
                  FLAG("--output", TEXT(output, "PATH"),
                       "Write it to a file; or all the schemas, to a folder", .short_name = "-o")),
    .example = "schemas -o schemas",
    .run = reference,
};
