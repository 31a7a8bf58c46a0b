#include "common/flags.h"

#include <assert.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "common/help.h"

cli_status cli_misuse(const cli_command *command, const char *meant, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("error: ", stderr);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    if (meant)
        fprintf(stderr, "  hint: did you mean \"%s\"?\n", meant);
    if (command) {
        cli_print_usage(stderr, command);
        fprintf(stderr, "\"%s%s --help\" tells more.\n", cli_program_of(command), command->name);
    }
    return CLI_MISUSED;
}

bool cli_asks_for_help(char **words)
{
    for (; *words && strcmp(*words, "--") != 0; words++)
        if (strcmp(*words, "--help") == 0 || strcmp(*words, "-h") == 0)
            return true;
    return false;
}

cli_status cli_check_choice(const cli_command *command, const char *what, const char *typed,
                            const char *const *choices)
{
    char listed[128] = "";
    for (const char *const *choice = choices; *choice; choice++) {
        if (strcmp(*choice, typed) == 0)
            return CLI_OK;
        const char *separator = choice == choices ? "" : choice[1] ? ", " : " or ";
        size_t used = strlen(listed);
        snprintf(listed + used, sizeof listed - used, "%s%s", separator, *choice);
    }
    return cli_misuse(command, sky_did_you_mean(typed, choices), "%s is %s, not \"%s\"", what, listed, typed);
}

static cli_status store_number(const cli_command *command, const cli_flag *flag, const char *text,
                               int *number)
{
    char *end;
    long long value = strtoll(text, &end, 10);
    if (end == text || *end || (double)value < flag->min || (double)value > flag->max)
        return cli_misuse(command, NULL, "%s is a whole number from %.0f to %.0f, not \"%s\"", flag->name,
                          flag->min, flag->max, text);
    *number = (int)value;
    return CLI_OK;
}

static cli_status store_real(const cli_command *command, const cli_flag *flag, const char *text,
                             double *number)
{
    char *end;
    *number = strtod(text, &end);
    if (end == text || *end || !(*number >= flag->min && *number <= flag->max))
        return cli_misuse(command, NULL, "%s is a number from %.15g to %.15g, not \"%s\"", flag->name,
                          flag->min, flag->max, text);
    return CLI_OK;
}

static cli_status store_another(const cli_command *command, const cli_flag *flag, const char *text,
                                cli_texts *texts)
{
    if (texts->count == CLI_MAX_REPEATS)
        return cli_misuse(command, NULL, "%s may be given at most %d times", flag->name, CLI_MAX_REPEATS);
    texts->items[texts->count++] = text;
    return CLI_OK;
}

/* `value` is NULL when the flag came without one. */
static cli_status store(const cli_command *command, const cli_flag *flag, const char *value,
                        cli_options *options)
{
    void *member = (char *)options + flag->offset;
    if (flag->kind == CLI_SWITCH) {
        *(bool *)member = true;
        return value ? cli_misuse(command, NULL, "%s takes no value", flag->name) : CLI_OK;
    }
    if (!value || !*value)
        return cli_misuse(command, NULL, "%s needs a value: %s %s", flag->name, flag->name, flag->value);
    if (flag->kind == CLI_NUMBER)
        return store_number(command, flag, value, member);
    if (flag->kind == CLI_REAL)
        return store_real(command, flag, value, member);
    if (flag->kind == CLI_TEXTS)
        return store_another(command, flag, value, member);
    *(const char **)member = value;
    return flag->choices ? cli_check_choice(command, flag->name, value, flag->choices) : CLI_OK;
}

/* Its place, which for an unknown name is that of the list's end. */
static size_t find_flag(const cli_flag *const *flags, const char *name)
{
    size_t i = 0;
    while (flags[i] && strcmp(name, flags[i]->name) != 0 &&
           !(flags[i]->short_name && strcmp(name, flags[i]->short_name) == 0))
        i++;
    return i;
}

static cli_status refuse_flag(const cli_command *command, const char *name)
{
    const char *names[CLI_MAX_FLAGS] = {0};
    size_t count = 0;
    for (; command->flags[count]; count++)
        names[count] = command->flags[count]->name;
    assert(count + 1 < CLI_MAX_FLAGS);
    names[count] = "--help";
    return cli_misuse(command, sky_did_you_mean(name, names), "%s has no flag %s", command->name, name);
}

/* A value that starts with two dashes has to follow `=`, so that a forgotten one does not swallow the next
 * flag. */
static bool is_value_for(const cli_flag *flag, const char *word)
{
    if (!word || flag->kind == CLI_SWITCH)
        return false;
    return flag->implied ? word[strspn(word, "0123456789")] == '\0' : strncmp(word, "--", 2) != 0;
}

/* Takes --name=value, --name value or a switch off the front of `*words`. */
static cli_status take_flag(const cli_command *command, char ***words, cli_options *options)
{
    char *value = *(*words)++;
    const char *name = strsep(&value, "=");
    size_t place = find_flag(command->flags, name);
    const cli_flag *flag = command->flags[place];
    if (!flag)
        return refuse_flag(command, name);
    options->given[place] = true;
    if (!value && is_value_for(flag, **words))
        value = *(*words)++;
    return store(command, flag, value ? value : flag->implied, options);
}

static cli_status take_operand(const cli_command *command, char *word, cli_options *options)
{
    if (command->operands[0] && strstr(command->operands[0], "...")) {
        options->files[options->file_count++] = word; /* over words that have been read */
        options->operands[0] = options->files[0];
        return CLI_OK;
    }
    for (size_t i = 0; i < CLI_MAX_OPERANDS && command->operands[i]; i++) {
        if (!options->operands[i]) {
            options->operands[i] = word;
            return CLI_OK;
        }
    }
    return cli_misuse(command, NULL, "\"%s\" is one operand too many", word);
}

static cli_status require_operands(const cli_command *command, const cli_options *options)
{
    for (size_t i = 0; i < CLI_MAX_OPERANDS && command->operands[i]; i++)
        if (!options->operands[i] && command->operands[i][0] != '[')
            return cli_misuse(command, NULL, "%s is missing", command->operands[i]);
    return CLI_OK;
}

cli_status cli_parse(const cli_command *command, char **words, cli_options *options)
{
    *options = (cli_options){.files = words};
    for (const cli_flag *const *flag = command->flags; *flag; flag++)
        if ((*flag)->fallback)
            store(command, *flag, (*flag)->fallback, options);

    cli_status status = CLI_OK;
    bool flags_ended = false;
    while (*words && status == CLI_OK) {
        if (flags_ended || (*words)[0] != '-' || strcmp(*words, "-") == 0) {
            status = take_operand(command, *words++, options);
        } else if (strcmp(*words, "--") == 0) {
            flags_ended = true;
            words++;
        } else {
            status = take_flag(command, &words, options);
        }
    }
    return status == CLI_OK ? require_operands(command, options) : status;
}
