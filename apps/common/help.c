#include "common/help.h"

enum { COMMAND_COLUMN = 26, FLAG_COLUMN = 24 };

/* Returns how wide the text was. */
static int print_synopsis(FILE *out, const cli_command *command)
{
    int width = fprintf(out, "%s", command->name);
    for (size_t i = 0; i < CLI_MAX_OPERANDS && command->operands[i]; i++)
        width += fprintf(out, " %s", command->operands[i]);
    return width;
}

void cli_print_overview(FILE *out, const cli_command *const *commands)
{
    fputs("Skywalker, a deterministic game engine for agents and people.\n\n"
          "usage: skywalker COMMAND [flags]\n\n",
          out);
    for (; *commands; commands++) {
        int width = fprintf(out, "  ");
        width += print_synopsis(out, *commands);
        fprintf(out, "%*s%s\n", COMMAND_COLUMN - width, "", (*commands)->summary);
    }
    fputs("\n\"skywalker COMMAND --help\" explains one.\n", out);
}

void cli_print_usage(FILE *out, const cli_command *command)
{
    fprintf(out, "usage: %s", cli_program_of(command));
    print_synopsis(out, command);
    fputs(command->flags[0] ? " [flags]\n" : "\n", out);
}

static void print_flag(const cli_flag *flag)
{
    int width = printf("  ");
    if (flag->short_name)
        width += printf("%s, ", flag->short_name);
    if (flag->implied)
        width += printf("%s [%s]", flag->name, flag->value);
    else
        width += printf("%s %s", flag->name, flag->value ? flag->value : "");
    printf("%*s%s", FLAG_COLUMN - width, "", flag->help);
    if (flag->fallback || flag->implied)
        printf(" (default %s)", flag->fallback ? flag->fallback : flag->implied);
    putchar('\n');
}

void cli_print_help(const cli_command *command)
{
    cli_print_usage(stdout, command);
    printf("\n%s.\n", command->summary);
    if (command->details)
        printf("\n%s\n", command->details);
    if (command->flags[0])
        putchar('\n');
    for (const cli_flag *const *flag = command->flags; *flag; flag++)
        print_flag(*flag);
    if (command->example)
        printf("\nexample: %s%s %s\n", cli_program_of(command), command->name, command->example);
}
