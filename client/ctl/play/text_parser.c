/* Turns a typed line into the JSON command that it stands for. */
#include "client/ctl/play/command_fields.h"
#include "client/ctl/play/input_command.h"
#include "client/ctl/play/text/parts.h"
#include "common/text/unicode.h"

#include <string.h>

/* Each counts only where the scene has its verb. */
static const struct {
    const char *word, *verb;
} synonyms[] = {{"look", "state"},    {"l", "state"},        {"rules", "scene"},
                {"go", "sail"},       {"?", "help"},         {"exit", "quit"},
                {"q", "quit"},        {"go", "input"},       {"stop", "input"},
                {"rematch", "start"}, {"hand", "hand_over"}, {"handover", "hand_over"}};

/* The verb that a word stands for, or NULL and a fault. */
static const char *find_verb(const ClientRoom *room, const char *word, bool has_more,
                             ErrorList *errors) {
    const Scene *scene = room->scene;
    if (has_more && text_matches(word, "scene")) return "change_scene";
    if (scene_has_walkers(scene) && (text_matches(word, "jump") || text_matches(word, "run")))
        return "input";
    const char *verbs[MAX_VERBS];
    command_list_all_verbs(room, verbs);
    for (size_t i = 0; i < COUNT_OF(synonyms); i++)
        for (const char **verb = verbs; *verb && text_matches(word, synonyms[i].word); verb++)
            if (strcmp(*verb, synonyms[i].verb) == 0) return *verb;
    const char *nearest = text_nearest(word, verbs);
    if (text_matches(word, nearest)) return nearest;
    command_list_verbs(room, verbs);
    error_list_add(errors, NULL,
                   "There is no command \"%s\". Did you mean \"%s\"? Type help for all.", word,
                   text_nearest(word, verbs));
    return NULL;
}

/* Copies all but the last of several words, and gives that; or "" if there is only one. */
static const char *split_last_word(const char *words, char *name, size_t capacity) {
    const char *last_space = strrchr(words, ' ');
    size_t size = last_space ? (size_t)(last_space - words) : strlen(words);
    text_copy(name, size < capacity ? size + 1 : capacity, words);
    return last_space ? last_space + 1 : "";
}

/* The spaces in a name stand for underscores. */
static void add_tuning(const char *words, cJSON *command) {
    if (text_matches(words, "reset")) return;
    char name[MAX_ID + 1];
    const char *value = split_last_word(words, name, sizeof name);
    for (char *space = name; (space = strchr(space, ' '));) *space = '_';
    cJSON_AddStringToObject(command, "name", name);
    cJSON_AddStringToObject(command, "value", value);
}

static void add_team(const char *words, cJSON *command) {
    char name[MAX_TYPED + 1];
    const char *team = split_last_word(words, name, sizeof name);
    cJSON_AddStringToObject(command, "name", name);
    cJSON_AddStringToObject(command, "team", text_matches(team, "none") ? "0" : team);
}

/* "chat hints off undo on": each on or off goes for the switches before it, and is on if left out.
 */
static void add_switches(const char *words, cJSON *command) {
    cJSON *unset = NULL;
    for (size_t size; *(words += strspn(words, " ,")); words += size) {
        size = strcspn(words, " ,");
        char word[48];
        text_copy(word, size < sizeof word ? size + 1 : sizeof word, words);
        bool is_off = text_matches(word, "off");
        if (unset && (is_off || text_matches(word, "on"))) {
            for (; unset; unset = unset->next) unset->type = is_off ? cJSON_False : cJSON_True;
        } else if (!text_matches(word, "and")) {
            cJSON *added = cJSON_AddTrueToObject(command, word);
            if (!unset) unset = added;
        }
    }
}

/* "hand over to Ann". Someone may be called "To Be", so the longest name that is known counts. */
static void add_new_owner(const ClientRoom *room, const char *words, cJSON *command) {
    static const char *const fillers[] = {"over ", "to "};
    for (size_t i = 0; i < COUNT_OF(fillers) && !command_find_member(room, words); i++)
        if (strncmp(words, fillers[i], strlen(fillers[i])) == 0) words += strlen(fillers[i]);
    cJSON_AddStringToObject(command, "name", words);
}

static void add_showing(const char *words, cJSON *command) {
    if (text_matches(words, "off") || text_matches(words, "stop"))
        cJSON_AddFalseToObject(command, "on");
    else if (*words && !text_matches(words, "me") && !text_matches(words, "on"))
        cJSON_AddNullToObject(command, "what"); /* an unknown key gets it refused */
}

/* For these, the rest of the line is one field. */
static const struct {
    const char *verb, *key;
} plain_fields[] = {{"say", "text"},    {"change_scene", "scene"}, {"records", "scene"},
                    {"teams", "size"},  {"follow", "name"},        {"kick", "name"},
                    {"results", "file"}};

static void add_fields(const Scene *scene, const char *verb, const char *rest, cJSON *command) {
    for (size_t i = 0; i < COUNT_OF(plain_fields) && *rest; i++)
        if (strcmp(verb, plain_fields[i].verb) == 0)
            cJSON_AddStringToObject(command, plain_fields[i].key, rest);
    if (strcmp(verb, "wait") == 0 && *rest)
        cJSON_AddStringToObject(command, strchr("-0123456789", *rest) ? "ticks" : "phase", rest);
    if (strcmp(verb, "tune") == 0) add_tuning(rest, command);
    if (strcmp(verb, "team") == 0) add_team(rest, command);
    if (strcmp(verb, "allow") == 0) add_switches(rest, command);
    if (strcmp(verb, "show") == 0) add_showing(rest, command);
    for (const char *const *own = scene->kind->text->verbs; *own; own++)
        if (strcmp(verb, *own) == 0)
            scene->kind->text->json_from_words(scene->spec, verb, rest, command);
}

/* A JSON command's faults speak of keys, which someone who types words has never seen. So this
 * keeps only what quotes a word of theirs, and says how the command is used. */
static void check_in_words(const ClientRoom *room, const char *verb, const cJSON *command,
                           ErrorList *errors) {
    ErrorList own = {0};
    JsonValue root = json_root(command, &own);
    Command parsed = command_read(room, &root);
    if (own.count > 0) {
        char fault[MAX_SENTENCE];
        error_list_first(&own, fault, sizeof fault);
        const char *found = strstr(fault, "found \"");
        Buffer out = {0};
        if (found && !strstr(found, "found \"\""))
            buffer_printf(&out, "Found%s.", found + strlen("found"));
        else
            buffer_append_text(&out, "That was not understood.");
        describe_usage(room->scene, verb, &out);
        error_list_add(errors, NULL, "%s", buffer_text(&out));
        buffer_free(&out);
    }
    buffer_free(&parsed.text);
    buffer_free(&own.lines);
}

cJSON *text_parse_line(const ClientRoom *room, Bytes line, ErrorList *errors) {
    Buffer tidy = {0};
    text_clean_line(&tidy, line);
    const char *words = buffer_text(&tidy);
    size_t size = strcspn(words, " ");
    const char *rest = words + size + (words[size] == ' ');
    char first[48];
    text_copy(first, size < sizeof first ? size + 1 : sizeof first, words);
    const char *verb = find_verb(room, first, *rest, errors);
    cJSON *command = verb ? cJSON_CreateObject() : NULL;
    if (command) {
        cJSON_AddStringToObject(command, "do", verb);
        add_fields(room->scene, verb, rest, command);
        if (strcmp(verb, "hand_over") == 0) add_new_owner(room, rest, command);
        if (strcmp(verb, "input") == 0) add_input_fields(room->scene, first, rest, command);
        check_in_words(room, verb, command, errors);
    }
    buffer_free(&tidy);
    return command;
}
