#include <stdio.h>

#include "common/generate.h"

/* Text that roff shows as it is, wherever on a line it starts. */
static void put(const char *text)
{
    for (bool may_start_line = true; *text; may_start_line = *text++ == '\n') {
        if (may_start_line && *text == '.')
            fputs("\\&", stdout);
        const char *escape = *text == '\\'   ? "\\e"
                             : *text == '-'  ? "\\-"
                             : *text == '\'' ? "\\(aq"
                             : *text == '`'  ? "\\(ga"
                             : *text == '~'  ? "\\(ti"
                                             : NULL;
        if (escape)
            fputs(escape, stdout);
        else
            putchar(*text);
    }
}

static void put_between(const char *before, const char *text, const char *after)
{
    fputs(before, stdout);
    put(text);
    fputs(after, stdout);
}

static void print_synopsis(const cli_command *command)
{
    put_between("\\fB", cli_program_of(command), "");
    put_between("", command->name, "\\fR");
    for (size_t i = 0; i < CLI_MAX_OPERANDS && command->operands[i]; i++)
        put_between(" \\fI", command->operands[i], "\\fR");
    putchar('\n');
}

static void print_flag(const cli_flag *flag)
{
    puts(".TP");
    if (flag->short_name)
        put_between("\\fB", flag->short_name, "\\fR, ");
    put_between("\\fB", flag->name, "\\fR");
    if (flag->value)
        put_between(flag->implied ? " [\\fI" : " \\fI", flag->value, flag->implied ? "\\fR]" : "\\fR");
    put_between("\n", flag->help, "");
    if (flag->fallback || flag->implied)
        put_between(" (default ", flag->fallback ? flag->fallback : flag->implied, ")");
    puts(".");
}

static void print_command(const cli_command *command)
{
    put_between("", command->summary, ".\n");
    if (command->details)
        put_between("", command->details, "\n");
    for (const cli_flag *const *flag = command->flags; *flag; flag++)
        print_flag(*flag);
    if (command->example) {
        put_between(".PP\nExample: ", cli_program_of(command), "");
        put_between("", command->name, " ");
        put_between("", command->example, "\n");
    }
}

static void print_overview(const cli_command *const *commands)
{
    puts("a deterministic game engine for agents and people\n"
         ".SH SYNOPSIS\n"
         "\\fBskywalker\\fR \\fICOMMAND\\fR [\\fIflags\\fR]\n"
         ".SH DESCRIPTION\n"
         "Edits, plays, tests, draws and ships games. No command needs a display or a GPU.\n"
         "A flag's value follows a space or \\fB=\\fR, and \\fB\\-\\-\\fR ends the flags.\n"
         ".SH COMMANDS");
    for (; *commands; commands++) {
        fputs(".SS ", stdout);
        print_synopsis(*commands);
        print_command(*commands);
    }
}

static void print_program(const cli_command *command)
{
    put_between("", command->summary, "\n.SH SYNOPSIS\n");
    print_synopsis(command);
    puts("[\\fIflags\\fR]\n.SH DESCRIPTION");
    print_command(command);
}

void cli_print_man_page(const cli_command *const *commands)
{
    const bool is_program = commands[0]->is_program;
    put_between(".TH ", cli_program_name(commands), " 1 \"\" ");
    printf("\"Skywalker %s\"\n.ad l\n.nh\n", sky_version());
    put_between(".SH NAME\n", cli_program_name(commands), " \\- ");
    if (is_program)
        print_program(commands[0]);
    else
        print_overview(commands);
    printf(".SH EXIT STATUS\n"
           "0 after success, 1 after a failure, and 2 for an unknown flag or a bad value.\n"
           ".SH SEE ALSO\n"
           ".BR %s (1),\n"
           "and the manual in \\fIshare/doc/skywalker\\fR of the installation.\n",
           is_program ? "skywalker" : "skywalker\\-player");
}
