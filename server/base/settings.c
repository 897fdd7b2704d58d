#include "server/base/settings.h"

#include "common/base/file.h"
#include "common/cli/options.h"
#include "common/json/reader.h"
#include "common/net/keys.h"
#include "common/net/link.h"
#include "common/net/typed_address.h"
#include "common/text/unicode.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CONFIG_FORMAT = 1, MAX_CONFIG_SIZE = 64 * 1024 };

typedef struct {
    const char *name, *value, *help;
    size_t offset;
    const char *default_text; /* NULL for a number */
    uint32_t min, max, default_number;
    bool is_switch; /* a number that is written as true or false */
} Setting;

static const Setting table[] = {
#define TEXT(name, value, fallback, help)                                                          \
    {#name, value, help, offsetof(Settings, name), fallback, 0, 0, 0, false},
#define NUMBER(name, min, max, fallback, help)                                                     \
    {#name, "N", help, offsetof(Settings, name), NULL, min, max, fallback, false},
#define SWITCH(name, fallback, help)                                                               \
    {#name, "true|false", help, offsetof(Settings, name), NULL, 0, 1, fallback, true},
#include "server/base/settings.def"
};

/* There is a flag for each setting, followed by the flags that are not settings. */
enum { SETTING_COUNT = COUNT_OF(table) };
enum { FLAG_CONFIG = SETTING_COUNT, FLAG_STOP, FLAG_HOST_KEYS, FLAG_IMPORT, FLAG_COUNT };

typedef struct {
    char flag[40], variable[48], help[160];
} SettingNames;

static SettingNames names_of(const Setting *setting) {
    SettingNames names = {.variable = "FERRY_"};
    for (size_t i = 0, start = strlen(names.variable); setting->name[i]; i++) {
        names.flag[i] = setting->name[i];
        if (names.flag[i] == '_') names.flag[i] = '-';
        names.variable[start + i] = (char)toupper(setting->name[i]);
    }
    if (setting->is_switch)
        snprintf(names.help, sizeof names.help, "%s (default: %s)", setting->help,
                 setting->default_number ? "true" : "false");
    else if (!setting->default_text)
        snprintf(names.help, sizeof names.help, "%s (default: %u)", setting->help,
                 setting->default_number);
    else if (setting->default_text[0])
        snprintf(names.help, sizeof names.help, "%s (default: %s)", setting->help,
                 setting->default_text);
    else
        snprintf(names.help, sizeof names.help, "%s", setting->help);
    return names;
}

static void *field_of(Settings *settings, const Setting *setting) {
    return (char *)settings + setting->offset;
}

static bool set_text(Settings *settings, const Setting *setting, const char *text) {
    return snprintf(field_of(settings, setting), MAX_SETTING + 1, "%s", text) <= MAX_SETTING;
}

static void set_defaults(Settings *settings) {
    *settings = (Settings){0};
    for (const Setting *setting = table; setting < table + SETTING_COUNT; setting++) {
        if (setting->default_text)
            set_text(settings, setting, setting->default_text);
        else
            *(uint32_t *)field_of(settings, setting) = setting->default_number;
    }
}

/* The config file may give the proxies as a list, as well as in one text. */
static bool set_text_from_list(Settings *settings, const Setting *setting, const JsonValue *list) {
    if (setting->offset != offsetof(Settings, trusted_proxies) || !cJSON_IsArray(list->node))
        return false;
    Buffer joined = {0};
    bool is_text = true;
    for (JsonValue item = {0}; is_text && json_next(list, &item);) {
        is_text = cJSON_IsString(item.node);
        if (is_text) buffer_printf(&joined, "%s,", cJSON_GetStringValue(item.node));
    }
    bool is_set = is_text && !joined.failed && set_text(settings, setting, buffer_text(&joined));
    buffer_free(&joined);
    return is_set;
}

static void read_config_tree(Settings *settings, const JsonValue *config) {
    const char *keys[SETTING_COUNT + 2] = {"format"};
    for (size_t i = 0; i < SETTING_COUNT; i++) keys[i + 1] = table[i].name;
    if (!json_object(config, keys)) return;
    JsonValue value = json_field(config, "format");
    if (json_uint(&value, 1, 1000, CONFIG_FORMAT) > CONFIG_FORMAT)
        json_unexpected(&value, "%d; a later format needs a newer Ferry", CONFIG_FORMAT);
    for (const Setting *setting = table; setting < table + SETTING_COUNT; setting++) {
        value = json_field(config, setting->name);
        /* Text is not trimmed, because a space in a password or a path is significant. */
        const char *text = cJSON_GetStringValue(value.node);
        if (!setting->default_text) {
            uint32_t *number = field_of(settings, setting);
            *number = setting->is_switch ? json_bool(&value, *number)
                                         : json_uint(&value, setting->min, setting->max, *number);
        } else if (text) {
            /* The text is not quoted, because it may hold a password. */
            if (!set_text(settings, setting, text))
                error_list_add(
                    value.errors, value.path,
                    "found a longer text, expected text in \"quotes\", of at most %d bytes",
                    MAX_SETTING);
        } else if (json_present(&value) && !set_text_from_list(settings, setting, &value)) {
            json_unexpected(&value, "text in \"quotes\", of at most %d bytes", MAX_SETTING);
        }
    }
}

static int read_config(Settings *settings, const char *path) {
    Buffer file = {0};
    ErrorList errors = {0};
    Error err;
    if (file_read(path, MAX_CONFIG_SIZE, &file, &err)) {
        errors.source = path;
        cJSON *tree = json_parse(buffer_bytes(&file), &errors);
        JsonValue root = json_root(tree, &errors);
        if (tree) read_config_tree(settings, &root);
        cJSON_Delete(tree);
    } else {
        error_list_add(&errors, NULL, "%s", err.message);
    }
    fputs(buffer_text(&errors.lines), stderr);
    buffer_free(&errors.lines);
    buffer_free(&file);
    return errors.count == 0 ? KEEP_RUNNING : EXIT_FAILURE;
}

static int apply_override(Settings *settings, const Setting *setting, const SettingNames *names,
                          const char *flag) {
    const char *text = flag ? flag : getenv(names->variable);
    if (!text || (!flag && !*text)) return KEEP_RUNNING;
    const char *dashes = flag ? "--" : "", *name = flag ? names->flag : names->variable;
    if (setting->is_switch) {
        bool is_on = text_matches(text, "true");
        *(uint32_t *)field_of(settings, setting) = is_on;
        if (is_on || text_matches(text, "false")) return KEEP_RUNNING;
        return cli_usage_error("ferryd", "%s%s is '%s', and must be true or false.", dashes, name,
                               text);
    }
    if (setting->default_text && !set_text(settings, setting, text))
        return cli_usage_error("ferryd", "%s%s is longer than %d bytes.", dashes, name,
                               MAX_SETTING);
    if (!setting->default_text &&
        !parse_uint(text, setting->min, setting->max, field_of(settings, setting)))
        return cli_usage_error("ferryd", "%s%s is '%s', and must be a whole number from %u to %u.",
                               dashes, name, text, setting->min, setting->max);
    return KEEP_RUNNING;
}

static int read_public_url(Settings *settings) {
    Buffer text = {0};
    text_clean_line(&text, bytes_of_text(settings->public_url));
    const char *problem =
        text.size ? web_url_read(buffer_text(&text), &settings->parsed_public_url) : NULL;
    bool is_given = text.size > 0;
    buffer_clear(&text);
    if (is_given && !problem) web_url_write(&text, &settings->parsed_public_url);
    if (text.size > MAX_PUBLIC_URL) problem = "must have at most 200 characters";
    if (!problem) snprintf(settings->public_url, MAX_SETTING + 1, "%s", buffer_text(&text));
    if (is_given && !problem && !link_write_server(settings->public_url, &text))
        problem = "must be a link that Ferry's programs can read";
    buffer_free(&text);
    if (!problem) return KEEP_RUNNING;
    return cli_usage_error("ferryd", "public_url %s, but is '%s'.", problem, settings->public_url);
}

static int read_advertise(Settings *settings) {
    if (!settings->advertise[0]) return KEEP_RUNNING;
    TypedAddress typed = typed_address_read(settings->advertise);
    NetAddress numeric;
    if (typed.problem != ADDRESS_IS_USABLE || typed.scheme != SCHEME_NONE || typed.is_invitation ||
        (typed.port[0] && !parse_uint(typed.port, 1, UINT16_MAX, &settings->advertised_port)) ||
        (address_parse(typed.host, 0, &numeric) && address_is_any(numeric)))
        return cli_usage_error("ferryd",
                               "advertise must be a HOST:PORT that clients can reach, such as "
                               "node1.example.org:7458. A link belongs in public_url.");
    snprintf(settings->advertise, sizeof settings->advertise, typed.is_ipv6 ? "[%s]" : "%s",
             typed.host);
    return KEEP_RUNNING;
}

static bool is_fingerprint_list(const char *text) {
    for (; *text; text += *text == ',') {
        char item[2 * sizeof(Fingerprint)];
        size_t size = strcspn(text, ",");
        snprintf(item, sizeof item, "%.*s", (int)size, text);
        Fingerprint parsed;
        if (!fingerprint_parse(item, &parsed) || strcmp(item, parsed.text) != 0) return false;
        text += size;
    }
    return true;
}

/* Checks the settings whose text has a form of its own, wherever they came from. */
static int read_texts(Settings *settings) {
    if (strlen(settings->password) > MAX_TYPED)
        return cli_usage_error("ferryd", "The password can have at most %d bytes.", MAX_TYPED);
    settings->only_host_makes_rooms = text_matches(settings->new_rooms, "host");
    if (!settings->only_host_makes_rooms && !text_matches(settings->new_rooms, "anyone"))
        return cli_usage_error("ferryd", "new_rooms is '%s', and must be anyone or host.",
                               settings->new_rooms);
    if (settings->host_keys && !is_fingerprint_list(settings->host_keys))
        return cli_usage_error("ferryd", "--maker-keys takes whole fingerprints, as the log shows "
                                         "them, with commas between them.");
    Error err;
    if (!address_ranges_read(settings->trusted_proxies, &settings->proxies, &err))
        return cli_usage_error("ferryd", "trusted_proxies %s.", err.message);
    int result = read_advertise(settings);
    return result == KEEP_RUNNING ? read_public_url(settings) : result;
}

static int check_database(const Settings *settings) {
    if (settings->import && !settings->database[0])
        return cli_usage_error("ferryd",
                               "--import needs --database, the URL of an empty database.");
    if (settings->database[0] && !settings->keep_rooms)
        return cli_usage_error("ferryd", "keep_rooms cannot be false with a database, because a "
                                         "fleet moves a room between its nodes by storing it.");
    return KEEP_RUNNING;
}

/* Anywhere else, a URL would be quoted in an error or a log, with its password. */
static int check_urls_in_arguments(int argc, char **argv) {
    static const char flag[] = "--database=";
    for (int i = 1; i < argc; i++)
        if ((strstr(argv[i], "postgresql://") || strstr(argv[i], "postgres://")) &&
            strcmp(argv[i - 1], "--database") != 0 && strncmp(argv[i], flag, strlen(flag)) != 0)
            return cli_usage_error("ferryd", "A database's URL must follow --database.");
    return KEEP_RUNNING;
}

static void hide_database_urls(const Arguments *arguments) {
    for (const GivenOption *given = arguments->given;
         given < arguments->given + arguments->given_count; given++)
        if (given->index < SETTING_COUNT &&
            table[given->index].offset == offsetof(Settings, database))
            memset((char *)given->value, '*', strlen(given->value));
}

int settings_load(Settings *settings, int argc, char **argv) {
    SettingNames all_names[SETTING_COUNT];
    Option options[FLAG_COUNT] = {
        [FLAG_CONFIG] = {"config", "FILE", "A JSON file of settings"},
        [FLAG_STOP] = {"stop-with-input", NULL, "Stop when the pipe on standard input closes"},
        [FLAG_HOST_KEYS] = {"maker-keys", "KEY,...",
                            "Fingerprints of keys that are hosts for this run"},
        [FLAG_IMPORT] = {"import", "DIR",
                         "Copy a stopped server's data folder into an empty --database, and exit"},
    };
    for (size_t i = 0; i < SETTING_COUNT; i++) {
        all_names[i] = names_of(&table[i]);
        options[i] = (Option){all_names[i].flag, table[i].value, all_names[i].help};
    }
    const Usage usage = {
        .program = "ferryd",
        .operands = "",
        .summary = "Hosts Ferry's puzzles. A setting is taken from its flag (--max-clients), or\n"
                   "else the environment (FERRY_MAX_CLIENTS), or else the config (max_clients).",
        .options = options,
        .option_count = FLAG_COUNT,
    };
    Arguments arguments;
    int result = check_urls_in_arguments(argc, argv);
    if (result == KEEP_RUNNING) result = options_parse(&usage, argc, argv, &arguments);
    if (result != KEEP_RUNNING) return result;

    set_defaults(settings);
    settings->stop_with_input = arguments.values[FLAG_STOP] != NULL;
    settings->host_keys = arguments.values[FLAG_HOST_KEYS];
    settings->import = arguments.values[FLAG_IMPORT];
    const char *config = arguments.values[FLAG_CONFIG];
    if (!config) config = getenv("FERRY_CONFIG");
    if (config && *config) result = read_config(settings, config);
    for (size_t i = 0; i < SETTING_COUNT && result == KEEP_RUNNING; i++)
        result = apply_override(settings, &table[i], &all_names[i], arguments.values[i]);
    hide_database_urls(&arguments);
    if (result == KEEP_RUNNING) result = check_database(settings);
    return result == KEEP_RUNNING ? read_texts(settings) : result;
}
