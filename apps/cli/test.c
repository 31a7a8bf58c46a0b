#include <string.h>

#include "commands.h"
#include "common/color.h"
#include "common/project.h"
#include "common/report.h"

static cli_status run_tests(SkyEngine *engine, const cli_options *options)
{
    char path[PATH_MAX];
    unsigned flags = cli_show_flags(options, stdout) | (options->coverage ? SKY_TEST_COVERAGE : 0);
    const SkyReply *report =
        sky_test_scripts(engine, options->operands[0] ? cli_operand_path(options, path) : NULL,
                         options->filter, options->max_seconds, options->junit, flags);
    if (report->failed && strcmp(report->code, "test_failed") != 0)
        return cli_settle(report);

    puts(options->json ? report->json : report->text);
    cli_status status = report->failed ? CLI_FAILED : CLI_OK;
    sky_reply_free(report);
    return status;
}

static cli_status test(const cli_options *options)
{
    return cli_with_engine(options, run_tests);
}

static const cli_flag filter_flag = {"--filter", TEXT(filter, "TEXT"),
                                     "Run only the tests whose name contains this"};
static const cli_flag seconds_flag = {"--max-seconds", NUMBER(max_seconds, 1, 3600),
                                      "The game time after which a test fails", .fallback = "600"};
static const cli_flag coverage_flag = {"--coverage", SWITCH(coverage), "List the lines that no test ran"};
static const cli_flag junit_flag = {"--junit", TEXT(junit, "FILE"), "Also write the results as JUnit XML"};
static const cli_flag json_flag = {"--json", SWITCH(json), "Print the results as JSON"};

const cli_command cli_test = {
    .name = "test",
    .operands = {"[PATH]"},
    .summary = "Run the test blocks of a script, a scene or a project",
    .details =
        "PATH is a script, a scene, a prefab or a folder; without one, the whole project is tested. Each\n"
        "test plays in a fresh sandbox: a copy of its scene, its entity alone for a prefab, or a bare\n"
        "cube for a script. Exits with 1 if a test fails or a source has errors.",
    .flags = LIST(cli_flag, &filter_flag, &seconds_flag, &coverage_flag, &junit_flag, &json_flag,
                  &cli_color_flag, &cli_found_project_flag, &cli_mount_flag, &cli_allow_native_flag),
    .example = "--coverage --junit results.xml",
    .run = test,
};
