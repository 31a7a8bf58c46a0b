#include <skywalker/ship.h>
#include <stdio.h>

#include "commands.h"
#include "common/program.h"
#include "common/project.h"
#include "common/report.h"

static cli_status ship(SkyEngine *engine, const cli_options *options)
{
    char player[PATH_MAX];
    if (!cli_find_beside_program("skywalker-player", player))
        return cli_fail("there is no skywalker-player beside this program, and a game ships with it");
    const unsigned flags = (options->build.dry_run ? SKY_BUILD_DRY_RUN : 0) |
                           (options->build.no_archive ? SKY_BUILD_NO_ARCHIVE : 0) |
                           (options->build.no_check ? SKY_BUILD_NO_CHECK : 0);
    const SkyReply *reply = sky_build_game(engine, player, options->output, flags);
    if (options->json || !reply->failed)
        puts(options->json ? reply->json : reply->text);
    return cli_settle(reply);
}

static cli_status build(const cli_options *options)
{
    cli_options in_folder = *options;
    if (options->operands[0])
        in_folder.project = options->operands[0];
    return cli_with_engine(&in_folder, ship);
}

const cli_command cli_build = {
    .name = "build",
    .operands = {"[PROJECT]"},
    .summary = "Ship a game as a folder and an archive that need no Skywalker",
    .details = "They hold the player, the libraries and fonts that a desktop lacks, and the files that the\n"
               "game uses. `include` and `exclude` in game.json add and remove files. The result is played\n"
               "once, and replaces only an earlier build.",
    .flags = LIST(cli_flag,
                  FLAG("--output", TEXT(output, "DIR"), "The folder to write (default: one in PROJECT/build)",
                       .short_name = "-o"),
                  FLAG("--dry-run", SWITCH(build.dry_run), "List what would ship and why, and write nothing"),
                  FLAG("--no-archive", SWITCH(build.no_archive), "Write no DIR.tar.gz"),
                  FLAG("--no-check", SWITCH(build.no_check), "Do not play the result"),
                  FLAG("--json", SWITCH(json), "Print the report as JSON"), &cli_project_flag,
                  &cli_mount_flag, &cli_allow_native_flag),
    .example = "examples/sky_isles",
    .run = build,
};
