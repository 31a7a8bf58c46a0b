/* The command line. A command is a row that declares its flags, and a function; parsing and help both come
 * from the row. */
#pragma once
#include <stdbool.h>
#include <stddef.h>

#include <skywalker/host.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define LIST(type, ...) ((const type *const[]){__VA_ARGS__, NULL})

#define CLI_ACTOR "cli"

/* The exit status. Whatever returns a failure has already told the user why. */
typedef enum cli_status { CLI_OK, CLI_FAILED, CLI_MISUSED } cli_status;

enum { CLI_MAX_OPERANDS = 3, CLI_MAX_FLAGS = 32, CLI_MAX_REPEATS = 32 };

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
    cli_sweep_options sweep;
} cli_options;

typedef enum cli_flag_kind { CLI_SWITCH, CLI_TEXT, CLI_TEXTS, CLI_NUMBER } cli_flag_kind;

typedef struct cli_flag {
    const char *name; /* with its dashes */
    cli_flag_kind kind;
    size_t offset;     /* of a bool, a text, a cli_texts or an int in cli_options */
    const char *value; /* how the help refers to the value */
    int min, max;      /* of a number */
    const char *help;

    const char *short_name;
    const char *fallback;       /* the default, as it would be typed */
    const char *const *choices; /* of a text; ends in NULL */
} cli_flag;

/* These fill a flag from `kind` to `max`. */
#define SWITCH(member) CLI_SWITCH, offsetof(cli_options, member), NULL, 0, 0
#define TEXT(member, value) CLI_TEXT, offsetof(cli_options, member), value, 0, 0
#define TEXTS(member, value) CLI_TEXTS, offsetof(cli_options, member), value, 0, 0
#define NUMBER(member, min, max) CLI_NUMBER, offsetof(cli_options, member), "N", min, max

typedef struct cli_command {
    const char *name;
    const char *operands[CLI_MAX_OPERANDS]; /* how the help refers to them; [BRACKETS] make one optional */
    const char *summary;
    const char *details;          /* lines of the help, or NULL */
    const cli_flag *const *flags; /* ends in NULL */
    const char *example;          /* what follows the command's name, or NULL */
    cli_status (*run)(const cli_options *options);
} cli_command;

extern const cli_command cli_allow_native, cli_call, cli_check, cli_diff, cli_lsp, cli_mcp, cli_merge,
    cli_reference, cli_render, cli_replay, cli_run, cli_serve, cli_sweep, cli_test, cli_tools, cli_version;
