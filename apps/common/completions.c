#include <stdio.h>
#include <string.h>

#include "common/generate.h"

typedef enum value_sort { NO_VALUE, A_CHOICE, A_FOLDER, A_FILE, ANYTHING } value_sort;

static const cli_flag help_flag = {"--help", CLI_SWITCH, .help = "Explain the command"};

static value_sort sort_of(const cli_flag *flag)
{
    if (flag->kind == CLI_SWITCH || flag->implied)
        return NO_VALUE;
    if (flag->choices)
        return A_CHOICE;
    if (flag->kind == CLI_NUMBER || flag->kind == CLI_REAL)
        return ANYTHING;
    return strcmp(flag->value, "DIR") == 0 || strcmp(flag->value, "FOLDER") == 0 ? A_FOLDER : A_FILE;
}

static void print_choices(const char *before, const cli_flag *flag, const char *after)
{
    fputs(before, stdout);
    for (const char *const *choice = flag->choices; *choice; choice++)
        printf("%s%s", choice == flag->choices ? "" : " ", *choice);
    fputs(after, stdout);
}

/* Within single quotes. Each of `special` gets a backslash. */
static void print_quoted(const char *text, const char *special)
{
    for (; *text; text++) {
        if (*text == '\'')
            fputs("'\\''", stdout);
        else
            printf("%s%c", strchr(special, *text) ? "\\" : "", *text);
    }
}

/* Bash, which offers files when the function has nothing */

static void print_bash_value(const cli_flag *flag)
{
    const value_sort sort = sort_of(flag);
    if (sort == NO_VALUE)
        return;
    printf("        %s%s%s) ", flag->name, flag->short_name ? " | " : "",
           flag->short_name ? flag->short_name : "");
    if (sort == A_CHOICE)
        print_choices("words='", flag, "' ");
    else
        fputs(sort == A_FILE     ? "return "
              : sort == A_FOLDER ? "compopt +o default -o dirnames; return "
                                 : "words=' ' ",
              stdout);
    puts(";;");
}

static void print_bash_command(const cli_command *command)
{
    printf("    %s)\n        flags='", command->is_program ? "*" : command->name);
    for (const cli_flag *const *flag = command->flags; *flag; flag++)
        printf("%s ", (*flag)->name);
    printf("%s'\n        case $before in\n", help_flag.name);
    for (const cli_flag *const *flag = command->flags; *flag; flag++)
        print_bash_value(*flag);
    puts("        esac\n        ;;");
}

void cli_print_bash_completion(const cli_command *const *commands)
{
    const char *program = cli_program_name(commands), *function = commands[0]->is_program ? "_program" : "";
    printf("_skywalker%s() {\n"
           "    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} flags='' words=''\n"
           "    COMPREPLY=()\n"
           "    if [[ $word == = ]]; then\n"
           "        word=''\n"
           "    elif [[ $before == = ]]; then\n"
           "        before=${COMP_WORDS[COMP_CWORD - 2]}\n"
           "    fi\n",
           function);
    if (!commands[0]->is_program) {
        fputs("    if ((COMP_CWORD == 1)) || [[ ${COMP_WORDS[1]} == help ]]; then\n        words='", stdout);
        for (const cli_command *const *command = commands; *command; command++)
            printf("%s ", (*command)->name);
        puts("help'\n    fi");
    }
    puts("    case ${COMP_WORDS[1]} in");
    for (; *commands; commands++)
        print_bash_command(*commands);
    printf("    esac\n"
           "    [[ -z $words && $word == -* ]] && words=$flags\n"
           "    [[ -z $words ]] && return\n"
           "    compopt +o default 2>/dev/null\n"
           "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n"
           "}\n"
           "complete -o default -F _skywalker%s %s\n",
           function, program);
}

/* Zsh */

static void print_zsh_flag(const cli_flag *flag, const char *name)
{
    const value_sort sort = sort_of(flag);
    printf("        '%s%s%s[", flag->kind == CLI_TEXTS ? "*" : "", name,
           sort != NO_VALUE && name[1] == '-' ? "=" : "");
    print_quoted(flag->help, "\\[]:");
    putchar(']');
    if (sort != NO_VALUE) {
        putchar(':');
        print_quoted(flag->value, "\\:");
        fputs(sort == A_FILE ? ":_files" : sort == A_FOLDER ? ":_files -/" : ":", stdout);
    }
    if (sort == A_CHOICE)
        print_choices("(", flag, ")");
    puts("' \\");
}

static void print_zsh_command(const cli_command *command)
{
    puts("    _arguments -S \\");
    for (const cli_flag *const *flag = command->flags; *flag; flag++) {
        print_zsh_flag(*flag, (*flag)->name);
        if ((*flag)->short_name)
            print_zsh_flag(*flag, (*flag)->short_name);
    }
    print_zsh_flag(&help_flag, help_flag.name);
    puts("        '*:operand:_files'");
}

void cli_print_zsh_completion(const cli_command *const *commands)
{
    printf("#compdef %s\n\n", cli_program_name(commands));
    if (commands[0]->is_program) {
        print_zsh_command(commands[0]);
        return;
    }
    puts("if ((CURRENT == 2)) || [[ $words[2] == help ]]; then\n    local -a offered=(");
    for (const cli_command *const *command = commands; *command; command++) {
        printf("        '%s:", (*command)->name);
        print_quoted((*command)->summary, "");
        puts("'");
    }
    puts("    )\n    _describe command offered\n    return\nfi\n\nshift words\n((CURRENT--))\ncase $words[1] "
         "in");
    for (; *commands; commands++) {
        printf("%s)\n", (*commands)->name);
        print_zsh_command(*commands);
        puts("    ;;");
    }
    puts("esac");
}

/* Fish */

static void print_fish_description(const char *text)
{
    fputs(" -d '", stdout);
    print_quoted(text, "\\");
    puts("'");
}

static void print_fish_flag(const cli_command *command, const cli_flag *flag)
{
    const value_sort sort = sort_of(flag);
    if (command->is_program)
        printf("complete -c %s", command->name);
    else
        printf("complete -c skywalker -n '__skywalker_runs %s'", command->name);
    printf(" -l %s", flag->name + strlen("--"));
    if (flag->short_name)
        printf(" -s %s", flag->short_name + strlen("-"));
    fputs(sort == NO_VALUE ? "" : sort == A_FILE ? " -r" : " -x", stdout);
    if (sort == A_FOLDER)
        fputs(" -a '(__fish_complete_directories)'", stdout);
    if (sort == A_CHOICE)
        print_choices(" -a '", flag, "'");
    print_fish_description(flag->help);
}

void cli_print_fish_completion(const cli_command *const *commands)
{
    if (!commands[0]->is_program)
        puts("function __skywalker_runs\n"
             "    set -l words (commandline -opc)\n"
             "    test \"$words[2]\" = $argv[1]\n"
             "end");
    for (; *commands; commands++) {
        if (!(*commands)->is_program) {
            printf("\ncomplete -c skywalker -n __fish_use_subcommand -f -a %s", (*commands)->name);
            print_fish_description((*commands)->summary);
        }
        for (const cli_flag *const *flag = (*commands)->flags; *flag; flag++)
            print_fish_flag(*commands, *flag);
        print_fish_flag(*commands, &help_flag);
    }
}
