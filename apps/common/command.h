/* The command lines of both programs. A command is a row that declares its flags, and a function; parsing and
 * help both come from the row. */
#pragma once
#include <stdbool.h>
#include <stddef.h>

#include <skywalker/host.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define LIST(type, ...) ((const type *const[]){__VA_ARGS__, NULL})

#define CLI_ACTOR "cli"

/* The exit status. Whatever returns a failure has already told the user why. */
typedef enum cli_status { CLI_OK, CLI_FAILED, CLI_MISUSED } cli_status;

enum { CLI_MAX_OPERANDS = 3, CLI_MAX_FLAGS = 32, CLI_MAX_REPEATS = 32, CLI_MAX_SIDE = 16384 };

/* The values of a flag that may be repeated. */
typedef struct cli_texts {
    const char *items[CLI_MAX_REPEATS];
    size_t count;
} cli_texts;

typedef struct cli_sweep_options {
    const char *seeds, *ticks, *until, *replays;
    cli_texts params, fail_if, expect, collect;
    int workers;
    bool resume, overwrite, no_replays;
} cli_sweep_options;

typedef struct cli_movie_options {
    cli_texts outputs;
    const char *replay, *camera, *resolution, *quality, *codec, *sequence;
    double start, end, duration, shutter, bitrate;
    int fps, shutter_samples, warmup;
    bool simulate, clay, sketch, resume;
} cli_movie_options;

typedef struct cli_player_options {
    const char *quality, *capture;
    const char *bundle; /* the folder of the shipped game that this program is, or NULL */
    double render_scale, quit_after;
    int frames, display_hz, check;
    bool windowed, fullscreen, vsync, no_vsync, quit_on_escape, no_audio, user_saves, verbose, version;
} cli_player_options;

typedef struct cli_editor_options {
    int port;
    bool no_browser;
} cli_editor_options;

typedef struct cli_start_options {
    const char *mode, *binary, *home;
    bool global, dry_run, print, no_skills, verbose, no_git;
} cli_start_options;

typedef struct cli_build_options {
    bool dry_run, no_archive, no_check;
} cli_build_options;

/* What the command line said. A text that was not given and has no default is NULL. */
typedef struct cli_options {
    const char *operands[CLI_MAX_OPERANDS];
    char **files; /* all the operands of a command whose only one ends in "..." */
    size_t file_count;
    const char *project, *scene, *output, *tools, *socket, *name, *filter, *junit;
    cli_texts mounts;
    int ticks, width, height, samples, max_seconds;
    bool annotate, scene_camera, json, markdown, save, structured;
    bool attach, automatic, lifeline, quiet;
    bool format, write, disassemble, coverage, stdio;
    bool profile, native;
    bool allow_native, revoke;
    const char *color;
    cli_build_options build;
    cli_sweep_options sweep;
    cli_movie_options movie;
    cli_player_options player;
    cli_editor_options editor;
    cli_start_options start;
    bool given[CLI_MAX_FLAGS]; /* by the flag's place in its command */
} cli_options;

typedef enum cli_flag_kind { CLI_SWITCH, CLI_TEXT, CLI_TEXTS, CLI_NUMBER, CLI_REAL } cli_flag_kind;

typedef struct cli_flag {
    const char *name; /* with its dashes */
    cli_flag_kind kind;
    size_t offset;     /* of a bool, a text, a cli_texts, an int or a double in cli_options */
    const char *value; /* how the help refers to the value */
    double min, max;   /* of a number */
    const char *help;

    const char *short_name;
    const char *fallback;       /* the default, as it would be typed */
    const char *implied;        /* what a whole number is when the flag comes without one */
    const char *const *choices; /* of a text; ends in NULL */
    const char *argument;       /* of a tool, which it is passed on as */
} cli_flag;

/* A flag that only one command has, in its list. */
#define FLAG(...) (&(const cli_flag){__VA_ARGS__})

/* These fill a flag from `kind` to `max`. */
#define SWITCH(member) CLI_SWITCH, offsetof(cli_options, member), NULL, 0, 0
#define TEXT(member, value) CLI_TEXT, offsetof(cli_options, member), value, 0, 0
#define TEXTS(member, value) CLI_TEXTS, offsetof(cli_options, member), value, 0, 0
#define NUMBER(member, min, max) CLI_NUMBER, offsetof(cli_options, member), "N", min, max
#define REAL(member, value, min, max) CLI_REAL, offsetof(cli_options, member), value, min, max

typedef struct cli_command {
    const char *name;
    const char *operands[CLI_MAX_OPERANDS]; /* how the help refers to them; [BRACKETS] make one optional */
    const char *summary;
    const char *details;          /* lines of the help, or NULL */
    const cli_flag *const *flags; /* ends in NULL */
    const char *example;          /* what follows the command's name, or NULL */
    cli_status (*run)(const cli_options *options);
    bool is_program; /* and not one of skywalker's commands */
} cli_command;

/* What is typed before the command's name. */
static inline const char *cli_program_of(const cli_command *command)
{
    return command->is_program ? "" : "skywalker ";
}
