#include "common/generate.h"

#include <string.h>

#include "common/flags.h"

cli_status cli_generate(char **words, const cli_command *const *commands)
{
    static const char *const kinds[] = {"man", "bash", "zsh", "fish", NULL};
    static void (*const printers[])(const cli_command *const *) = {
        cli_print_man_page, cli_print_bash_completion, cli_print_zsh_completion, cli_print_fish_completion};
    const char *wanted = words[0] ? words[0] : "";
    if (words[0] && words[1])
        return cli_misuse(NULL, NULL, "\"%s\" is one operand too many", words[1]);
    for (size_t i = 0; kinds[i]; i++)
        if (strcmp(wanted, kinds[i]) == 0)
            printers[i](commands);
    return cli_check_choice(NULL, CLI_GENERATE, wanted, kinds);
}
