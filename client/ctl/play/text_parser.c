#include "client/ctl/play/text_parser.h"

#include "client/ctl/play/typed_move.h"
#include "common/kinds/arena/arena.h"
#include "common/kinds/arena/kind.h"
#include "common/kinds/crossing/kind.h"
#include "common/text/encoding.h"
#include "common/text/suggestion.h"
#include "common/text/unicode.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* ---- Help ---- */

static const char ROOM_HELP[] =
    "look: hear where everyone is, and the time left.\n"
    "rules: hear the rules.\n"
    "who: hear who is in the room.\n"
    "records, or records SCENE: hear the best results, and your own.\n"
    "say TEXT: chat.\n"
    "point NAME, or point X Y Z: show the others a figure, the boat or a place.\n"
    "watch, play: give up your seat, or take one.\n"
    "pause, step, resume, restart: for the room's owner.\n"
    "scenes: list the scenes. scene ID: change to one, for the owner.\n"
    "allow chat off, or on: a switch, for the owner. The others are hints, undo, boards and keep.\n"
    "kick NAME: put someone out of the room and keep them out, for the owner.\n"
    "kicks: hear who is kicked out, for the owner.\n"
    "unkick NAME, or unkick FINGERPRINT: let them come back, for the owner.\n"
    "lock, unlock: keep newcomers out, or let them in, for the owner.\n"
    "admit NAME, or admit FINGERPRINT: let in someone who is knocking, for the owner.\n"
    "hand over NAME: make someone else the owner.\n"
    "quit: leave.\n";

static const char STEERING_HELP[] =
    "go DIRECTION SECONDS: steer north, east, southwest and so on. With no time, keep going.\n"
    "stop: let go. wait: hear when everything is at rest.\n";
static const char WALKING_HELP[] =
    "go also takes run and jump, as in go north run jump 1. jump: jump on the spot.\n";
static const char TUNING_HELP[] =
    "tune NAME VALUE, or tune reset: change a parameter, for the owner.\n";

static const char TURNS_HELP[] =
    "undo, redo: take back a move, a loss or a restart, or make the move again.\n"
    "hint: hear a best move, or how far to undo.\n"
    "map: hear where each of your moves led, and where you can go from here.\n"
    "review: after the game, hear the best cost and the first move that went astray.\n";
static const char SHOW_HELP[] = "show, or show off: have a solution played, or stop it.\n";

static const char RACE_HELP[] =
    "standings: hear how everyone is doing.\n"
    "restart: during a round, a racer starts their own copy again.\n"
    "follow NAME: as a spectator, hear that racer's or team's game.\n"
    "wait countdown, wait running, or wait finished: hold the next command until then.\n"
    "start, or rematch: begin a round, for the owner.\n"
    "finish: end the round, for the owner.\n"
    "order cost, or order time: choose which counts first in the places, for the owner.\n"
    "teams SIZE: deal everyone into teams, for the owner. With teams 1, everyone races alone.\n"
    "team NAME NUMBER, or team NAME none: put someone in a team, for the owner.\n"
    "results, or results FILE: hear all the rounds, or save them as CSV, for the owner.\n";

static const char CLASS_GAME_HELP[] = "look: hear the state of the game.\n"
                                      "rules: hear the rules.\n"
                                      "restart: begin another attempt.\n"
                                      "say TEXT: write to the class, if your teacher allows it.\n";
static const char CLASS_HELP[] =
    "assignments: hear what you have been given.\n"
    "next, or next NUMBER: go to another assignment. Your game is kept.\n"
    "raise hand, lower hand: ask your teacher for help, or stop asking.\n"
    "quit: leave.\n";

static bool scene_has_walkers(const Scene *scene) {
    return scene && scene->kind == &arena_kind &&
           controller_walks(((const ArenaSpec *)scene->spec)->controller);
}

/* Appends the line of `help` that begins with the verb, if there is one. */
static void append_usage(const char *help, const char *verb, Buffer *out) {
    size_t size = strlen(verb);
    for (const char *line = help; *line; line += strcspn(line, "\n") + 1)
        if (strncmp(line, verb, size) == 0 && strchr(" ,:", line[size]))
            buffer_printf(out, " %.*s", (int)strcspn(line, "\n"), line);
}

/* Appends the lines of the help that describe a JSON verb, each after a space. */
static void describe_usage(const Scene *scene, const char *verb, Buffer *out) {
    if (strcmp(verb, "hand_over") == 0) verb = "hand over";
    if (strcmp(verb, "raise_hand") == 0) append_usage(CLASS_HELP, "raise", out);
    const char *helps[] = {scene ? scene->kind->text->help : "",
                           ROOM_HELP,
                           TUNING_HELP,
                           TURNS_HELP,
                           SHOW_HELP,
                           RACE_HELP};
    for (size_t i = 0; i < COUNT_OF(helps); i++) append_usage(helps[i], verb, out);
    if (strcmp(verb, "input") != 0) return;
    append_usage(STEERING_HELP, "go", out);
    if (scene_has_walkers(scene)) append_usage(WALKING_HELP, "go", out);
}

void text_print_commands(const ClientRoom *room) {
    const SceneKind *kind = room->scene ? room->scene->kind : NULL;
    if (kind)
        printf("%s%s%s%s", kind->realtime ? STEERING_HELP : "",
               scene_has_walkers(room->scene) ? WALKING_HELP : "", kind->text->help,
               kind->turn_based ? TURNS_HELP : "");
    if (!kind || room->is_class_game)
        printf("%s%s", kind ? CLASS_GAME_HELP : "", CLASS_HELP);
    else
        printf("%s%s%s%s", kind->turn_based ? SHOW_HELP : "",
               room->mode == MODE_RACE ? RACE_HELP : "", ROOM_HELP,
               kind->tuning ? TUNING_HELP : "");
}

/* ---- Directions ---- */

static const struct {
    const char *name, *letters;
    int x, z;
} compass[] = {
    {"north", "n", 0, 1},       {"south", "s", 0, -1},       {"east", "e", 1, 0},
    {"west", "w", -1, 0},       {"northeast", "ne", 1, 1},   {"northwest", "nw", -1, 1},
    {"southeast", "se", 1, -1}, {"southwest", "sw", -1, -1},
};

static bool add_direction(const char *word, int *x, int *z) {
    for (size_t i = 0; i < COUNT_OF(compass); i++) {
        if (!text_matches(word, compass[i].name) && !text_matches(word, compass[i].letters))
            continue;
        *x += compass[i].x;
        *z += compass[i].z;
        return true;
    }
    return false;
}

static bool add_gait(const char *word, cJSON *json) {
    static const char *const gaits[] = {"run", "jump"};
    for (size_t i = 0; i < COUNT_OF(gaits); i++) {
        if (!text_matches(word, gaits[i])) continue;
        if (!cJSON_HasObjectItem(json, gaits[i])) cJSON_AddTrueToObject(json, gaits[i]);
        return true;
    }
    return false;
}

/* Adds the fields of an `input` command for words such as "north east 2". `verb` is the word before
 * them, as it was typed. */
static void add_input_fields(const Scene *scene, const char *verb, const char *words, cJSON *json) {
    if (text_matches(verb, "stop") && !*words) return;
    bool has_walkers = scene_has_walkers(scene);
    bool is_understood = text_matches(verb, "go") || text_matches(verb, "input") ||
                         (has_walkers && add_gait(verb, json));
    int x = 0, z = 0;
    for (size_t size; *words; words += size + (words[size] != 0)) {
        size = strcspn(words, " -");
        char word[48], *end;
        text_copy(word, size < sizeof word ? size + 1 : sizeof word, words);
        double seconds = strtod(word, &end);
        if (!*end && seconds > 0 && isfinite(seconds))
            cJSON_AddNumberToObject(json, "ticks",
                                    max_real(1, round_half_up(seconds * TICKS_PER_SECOND)));
        else
            is_understood &= add_direction(word, &x, &z) || (has_walkers && add_gait(word, json));
    }
    bool goes_nowhere = x == 0 && z == 0 && !cJSON_HasObjectItem(json, "jump");
    /* An unknown key makes command_read reject the command. */
    if (!is_understood || goes_nowhere) cJSON_AddNullToObject(json, "direction");
    cJSON_AddNumberToObject(json, "x", x);
    cJSON_AddNumberToObject(json, "z", z);
}

/* ---- Parsing a line ---- */

/* A synonym applies only in a scene that has its verb. */
static const struct {
    const char *word, *verb;
} synonyms[] = {{"look", "state"},     {"l", "state"},           {"rules", "scene"},
                {"?", "help"},         {"exit", "quit"},         {"q", "quit"},
                {"go", "input"},       {"stop", "input"},        {"rematch", "start"},
                {"hand", "hand_over"}, {"handover", "hand_over"}};

/* Returns the verb that a word stands for, or NULL. */
static const char *find_verb(const ClientRoom *room, const char *word, bool has_more) {
    const Scene *scene = room->scene;
    if (has_more && text_matches(word, "scene")) return "change_scene";
    if (scene_has_walkers(scene) && (text_matches(word, "jump") || text_matches(word, "run")))
        return "input";
    if (command_is_for_pupil(room) &&
        (text_matches(word, "raise") || text_matches(word, "lower") || text_matches(word, "hand")))
        return "raise_hand";
    const char *verbs[MAX_VERBS];
    command_list_verbs(room, false, verbs);
    for (size_t i = 0; i < COUNT_OF(synonyms); i++)
        for (const char **verb = verbs; *verb && text_matches(word, synonyms[i].word); verb++)
            if (strcmp(*verb, synonyms[i].verb) == 0) return *verb;
    for (const char **verb = verbs; *verb; verb++)
        if (text_matches(word, *verb)) return *verb;
    return NULL;
}

static void report_unknown_verb(const ClientRoom *room, const char *word, ErrorList *errors) {
    const char *verbs[MAX_VERBS];
    command_list_verbs(room, true, verbs);
    error_list_add(errors, NULL, "There is no command \"%s\". %s Type help for all.", word,
                   suggest(word, verbs, IN_DOUBLE_QUOTES).text);
}

/* Copies all the words but the last to `name`, and returns the last. A single word is the name, and
 * the result is then empty. */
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

/* In "chat hints off undo on", each on or off applies to the switches before it. The default is
 * on. */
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

/* Parses "hand over to Ann". A member may be called "To Be", so the longest known name wins. */
static void add_new_owner(const ClientRoom *room, const char *words, cJSON *command) {
    static const char *const fillers[] = {"over ", "to "};
    for (size_t i = 0; i < COUNT_OF(fillers) && !command_find_member(room, words); i++)
        if (strncmp(words, fillers[i], strlen(fillers[i])) == 0) words += strlen(fillers[i]);
    cJSON_AddStringToObject(command, "name", words);
}

static void add_show_fields(const char *words, cJSON *command) {
    if (text_matches(words, "off") || text_matches(words, "stop"))
        cJSON_AddFalseToObject(command, "on");
    else if (*words && !text_matches(words, "me") && !text_matches(words, "on"))
        cJSON_AddNullToObject(command, "what"); /* an unknown key is rejected */
}

/* Parses "raise hand", "lower my hand" or "hand down". `verb` is the first word. */
static void add_hand_fields(const char *verb, const char *words, cJSON *command) {
    bool is_down = text_matches(words, "down");
    cJSON_AddBoolToObject(command, "on", !is_down && !text_matches(verb, "lower"));
    if (*words && !is_down && !text_matches(words, "up") && !text_matches(words, "hand") &&
        !text_matches(words, "my hand"))
        cJSON_AddNullToObject(command, "what"); /* an unknown key is rejected */
}

/* Parses "at the goat", or the coordinates of a place. */
static void add_point_fields(const char *words, cJSON *command) {
    if (strncmp(words, "at ", strlen("at ")) == 0) words += strlen("at ");
    if (!*words) return;
    if (!strchr("-.0123456789", *words) || !strpbrk(words, " ,")) {
        cJSON_AddStringToObject(command, "subject", words);
        return;
    }
    cJSON *at = cJSON_AddArrayToObject(command, "at");
    for (size_t size; at && *(words += strspn(words, " ,")); words += size) {
        size = strcspn(words, " ,");
        char word[48];
        text_copy(word, size < sizeof word ? size + 1 : sizeof word, words);
        cJSON_AddItemToArray(at, cJSON_CreateString(word));
    }
}

/* For these verbs, the rest of the line is one field. */
static const struct {
    const char *verb, *key;
} plain_fields[] = {{"say", "text"},     {"change_scene", "scene"}, {"records", "scene"},
                    {"teams", "size"},   {"follow", "name"},        {"kick", "name"},
                    {"results", "file"}, {"unkick", "name"},        {"order", "by"},
                    {"admit", "name"},   {"next", "scene"}};

static bool is_scene_verb(const Scene *scene, const char *verb) {
    for (const char *const *own = scene->kind->text->verbs; *own; own++)
        if (strcmp(verb, *own) == 0) return true;
    return false;
}

static void add_fields(const Scene *scene, const char *verb, const char *rest, cJSON *command) {
    for (size_t i = 0; i < COUNT_OF(plain_fields) && *rest; i++)
        if (strcmp(verb, plain_fields[i].verb) == 0)
            cJSON_AddStringToObject(command, plain_fields[i].key, rest);
    if (strcmp(verb, "wait") == 0 && *rest)
        cJSON_AddStringToObject(command, strchr("-0123456789", *rest) ? "ticks" : "phase", rest);
    if (strcmp(verb, "tune") == 0) add_tuning(rest, command);
    if (strcmp(verb, "team") == 0) add_team(rest, command);
    if (strcmp(verb, "allow") == 0) add_switches(rest, command);
    if (strcmp(verb, "point") == 0) add_point_fields(rest, command);
    if (strcmp(verb, "show") == 0) add_show_fields(rest, command);
    if (scene && is_scene_verb(scene, verb))
        scene->kind->text->json_from_words(scene->spec, verb, rest, command);
}

/* The errors of a JSON command name keys, which someone who types text has never seen. So this
 * keeps only the part that quotes their own word, and adds how the command is used. */
static void check_command(const ClientRoom *room, const char *verb, const cJSON *command,
                          ErrorList *errors) {
    ErrorList json_errors = {0};
    JsonValue root = json_root(command, &json_errors);
    Command parsed = command_read(room, &root);
    if (json_errors.count > 0) {
        char message[MAX_SENTENCE];
        error_list_first(&json_errors, message, sizeof message);
        const char *found = strstr(message, "found \"");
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
    buffer_free(&json_errors.lines);
}

static cJSON *parse_command(const ClientRoom *room, const char *verb, const char *first,
                            const char *rest, ErrorList *errors) {
    cJSON *command = cJSON_CreateObject();
    if (!command) return NULL;
    cJSON_AddStringToObject(command, "do", verb);
    add_fields(room->scene, verb, rest, command);
    if (strcmp(verb, "hand_over") == 0) add_new_owner(room, rest, command);
    if (strcmp(verb, "input") == 0) add_input_fields(room->scene, first, rest, command);
    if (strcmp(verb, "raise_hand") == 0) add_hand_fields(first, rest, command);
    check_command(room, verb, command, errors);
    return command;
}

/* A crossing's move may begin with any word but a room's verb, or else with "Step 3" or "Next". */
static bool is_crossing_move(const ClientRoom *room, const char *verb, Bytes line) {
    if (!room->scene || room->scene->kind != &crossing_kind) return false;
    if (!verb || is_scene_verb(room->scene, verb)) return true;
    Sentence sentence;
    bool is_read = typed_move_read(room, line, &sentence, &(Error){0});
    return (strcmp(verb, "step") == 0 || strcmp(verb, "next") == 0) && (is_read || sentence.verb);
}

static cJSON *parse_crossing_move(const ClientRoom *room, const char *first, Bytes line,
                                  ErrorList *errors) {
    Sentence sentence;
    Error err;
    bool is_read = typed_move_read(room, line, &sentence, &err);
    cJSON *command = is_read ? typed_move_to_json(room, &sentence, &err) : NULL;
    if (command) return command;
    bool is_one_word = !memchr(line.data, ' ', line.size) && !find_verb(room, first, false);
    if (!sentence.names_figures && (!sentence.verb || (is_one_word && !is_read))) {
        report_unknown_verb(room, first, errors);
        return NULL;
    }
    Buffer usage = {0};
    const char *verb = sentence.verb == VERB_BOARD  ? "board"
                       : sentence.verb == VERB_LAND ? "land"
                       : sentence.verb == VERB_SAIL ? "sail"
                                                    : "cross";
    if (!is_read || sentence.unknown_role[0]) describe_usage(room->scene, verb, &usage);
    error_list_add(errors, NULL, "%s%s", err.message, buffer_text(&usage));
    buffer_free(&usage);
    return NULL;
}

/* "Undo." and "undo。" are "undo". */
static void drop_full_stop(char *word) {
    static const char *const stops[] = {".", "!", "。", "！", "．"};
    for (size_t i = 0; i < COUNT_OF(stops); i++) {
        char *stop = strstr(word, stops[i]);
        if (stop && stop > word && !stop[strlen(stops[i])]) *stop = 0;
    }
}

cJSON *text_parse_line(const ClientRoom *room, Bytes line, ErrorList *errors) {
    if (encoding_is_unsupported(line)) {
        error_list_add(errors, NULL,
                       "found " UNSUPPORTED_ENCODING ", expected text saved as UTF-8");
        return NULL;
    }
    Buffer tidy = {0};
    text_clean_line(&tidy, line);
    const char *words = buffer_text(&tidy);
    size_t size = strcspn(words, " ");
    const char *rest = words + size + (words[size] == ' ');
    char first[48];
    text_copy(first, size < sizeof first ? size + 1 : sizeof first, words);
    if (!*rest) drop_full_stop(first);
    const char *verb = find_verb(room, first, *rest);
    cJSON *command = NULL;
    if (is_crossing_move(room, verb, line))
        command = parse_crossing_move(room, first, line, errors);
    else if (verb)
        command = parse_command(room, verb, first, rest, errors);
    else
        report_unknown_verb(room, first, errors);
    buffer_free(&tidy);
    return command;
}
