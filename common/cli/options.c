#include "common/cli/options.h"

#include "common/text/suggestion.h"
#include "common/text/unicode.h"
#include "protocol/protocol.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

PRINTF_LIKE(2, 0)
static void cli_verror(const char *program, const char *format, va_list arguments) {
    Buffer text = {0};
    buffer_vprintf(&text, format, arguments);
    char printable[2048];
    text_copy(printable, sizeof printable, buffer_text(&text));
    fprintf(stderr, "%s: %s\n", program, printable);
    buffer_free(&text);
}

int cli_error(const char *program, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    cli_verror(program, format, arguments);
    va_end(arguments);
    return EXIT_FAILURE;
}

int cli_usage_error(const char *program, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    cli_verror(program, format, arguments);
    va_end(arguments);
    fprintf(stderr, "Run '%s --help' to see how it is used.\n", program);
    return EXIT_USAGE;
}

static void print_option(const Option *option) {
    char flag[64];
    snprintf(flag, sizeof flag, "--%s %s", option->name, option->value ? option->value : "");
    printf("  %-26s %s\n", flag, option->help);
}

static int print_help(const Usage *usage) {
    printf("Usage: %s [options] %s\n\n%s\n\nOptions:\n", usage->program, usage->operands,
           usage->summary);
    for (size_t i = 0; i < usage->option_count; i++)
        if (usage->options[i].name) print_option(&usage->options[i]);
    print_option(&(Option){"help", NULL, "Show this text"});
    print_option(&(Option){"version", NULL, "Show the version"});
    return EXIT_SUCCESS;
}

static int print_version(const Usage *usage) {
    printf("%.*s %s (protocol %d)\n", (int)strcspn(usage->program, " "), usage->program,
           FERRY_VERSION, PROTOCOL_NEWEST);
    return EXIT_SUCCESS;
}

static const Option *find_option(const Usage *usage, const char *word) {
    if (strncmp(word, "--", 2) != 0) return NULL;
    Bytes name = {(const uint8_t *)word + 2, strcspn(word + 2, "=")};
    for (size_t i = 0; i < usage->option_count; i++)
        if (usage->options[i].name && bytes_equal(name, bytes_of_text(usage->options[i].name)))
            return &usage->options[i];
    return NULL;
}

static int print_unknown_option(const Usage *usage, const char *word) {
    const char *names[MAX_OPTIONS + 3] = {0};
    size_t count = 0;
    for (size_t i = 0; i < usage->option_count; i++)
        if (usage->options[i].name) names[count++] = usage->options[i].name;
    names[count++] = "help";
    names[count] = "version";
    /* Leave the value out of the message, because it may be a password. */
    char flag[64];
    snprintf(flag, sizeof flag, "%.*s", (int)strcspn(word, "="), word);
    return cli_usage_error(usage->program, "There is no option %s. %s", flag,
                           suggest(flag + strspn(flag, "-"), names, AS_OPTION).text);
}

static int check_operands(const Usage *usage, const Arguments *arguments) {
    if (arguments->operand_count < usage->min_operands)
        return cli_usage_error(usage->program, "It needs %s.", usage->operands);
    if (arguments->operand_count > usage->max_operands)
        return cli_usage_error(usage->program, "It did not expect '%s'.",
                               arguments->operands[usage->max_operands]);
    return KEEP_RUNNING;
}

int options_parse(const Usage *usage, int argc, char **argv, Arguments *arguments) {
    *arguments = (Arguments){.operands = argv + 1};
    bool options_ended = false;
    for (int i = 1; i < argc; i++) {
        char *word = argv[i];
        if (options_ended || word[0] != '-' || word[1] == 0) {
            arguments->operands[arguments->operand_count++] = word;
            continue;
        }
        if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) return print_help(usage);
        if (strcmp(word, "--version") == 0) return print_version(usage);
        options_ended = strcmp(word, "--") == 0;
        if (options_ended) continue;

        const Option *option = find_option(usage, word);
        if (!option) return print_unknown_option(usage, word);
        const char *equals = strchr(word, '=');
        if (!option->value && equals)
            return cli_usage_error(usage->program, "--%s takes no value.", option->name);
        if (option->value && !equals && i + 1 == argc)
            return cli_usage_error(usage->program, "--%s needs a value: %s.", option->name,
                                   option->value);
        if (arguments->given_count == MAX_GIVEN_OPTIONS)
            return cli_usage_error(usage->program, "It takes at most %d options.",
                                   MAX_GIVEN_OPTIONS);
        GivenOption given = {(size_t)(option - usage->options), ""};
        if (option->value) given.value = equals ? equals + 1 : argv[++i];
        arguments->given[arguments->given_count++] = given;
        arguments->values[given.index] = given.value;
    }
    return check_operands(usage, arguments);
}

bool parse_uint(const char *text, uint32_t min, uint32_t max, uint32_t *number) {
    size_t digits = strspn(text, "0123456789");
    if (digits == 0 || digits > 10 || text[digits]) return false;
    unsigned long long value = strtoull(text, NULL, 10);
    if (value < min || value > max) return false;
    *number = (uint32_t)value;
    return true;
}
