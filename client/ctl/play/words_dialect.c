/* Whole sentences and nothing else, so that a screen reader can speak all of it. */
#include "client/core/narration.h"
#include "client/ctl/play/dialect.h"
#include "client/ctl/play/order.h"
#include "client/ctl/play/steer.h"
#include "common/text/unicode.h"

#include <stdio.h>
#include <string.h>

static const char ROOM_HELP[] = "look: hear where everyone is, and the time left.\n"
                                "rules: hear the rules.\n"
                                "who: hear who is in the room.\n"
                                "say TEXT: chat.\n"
                                "watch, play: give up your seat, or take one.\n"
                                "pause, step, resume, restart: for the room's owner.\n"
                                "scenes: list the scenes. scene ID: change to one, for the owner.\n"
                                "quit: leave.\n";

static const char STEERING_HELP[] =
    "go DIRECTION SECONDS: steer north, east, southwest and so on. With no time, keep going.\n"
    "stop: let go. wait: hear when everything is at rest.\n";
static const char WALKING_HELP[] =
    "go also takes run and jump, as in go north run jump 1. jump: jump on the spot.\n";
static const char TUNING_HELP[] =
    "tune NAME VALUE, or tune reset: change a parameter, for the owner.\n";

/* Each counts only where the scene has its verb. */
static const struct {
    const char *word, *verb;
} synonyms[] = {{"look", "state"}, {"l", "state"},  {"rules", "scene"},
                {"go", "sail"},    {"?", "help"},   {"exit", "quit"},
                {"q", "quit"},     {"go", "input"}, {"stop", "input"}};

/* The verb that a word stands for, or NULL and a fault. */
static const char *find_verb(const Scene *scene, const char *word, bool has_more, Faults *faults) {
    if (has_more && text_folds_to(word, "scene")) return "change_scene";
    if (steer_has_legs(scene) && (text_folds_to(word, "jump") || text_folds_to(word, "run")))
        return "input";
    const char *verbs[MOST_VERBS];
    order_list_verbs(scene, verbs);
    for (size_t i = 0; i < COUNT_OF(synonyms); i++)
        for (const char **verb = verbs; *verb && text_folds_to(word, synonyms[i].word); verb++)
            if (strcmp(*verb, synonyms[i].verb) == 0) return *verb;
    const char *nearest = text_nearest(word, verbs);
    if (text_folds_to(word, nearest)) return nearest;
    faults_add(faults, NULL, "There is no command \"%s\". Did you mean \"%s\"? Type help for all.",
               word, nearest);
    return NULL;
}

/* The value is the last word, and the spaces in a name stand for underscores. */
static void add_tuning(const char *words, cJSON *command) {
    if (text_folds_to(words, "reset")) return;
    const char *last_space = strrchr(words, ' ');
    size_t size = last_space ? (size_t)(last_space - words) : strlen(words);
    char name[MAX_ID + 1];
    text_copy(name, size < sizeof name ? size + 1 : sizeof name, words);
    for (char *space = name; (space = strchr(space, ' '));) *space = '_';
    cJSON_AddStringToObject(command, "name", name);
    cJSON_AddStringToObject(command, "value", last_space ? last_space + 1 : "");
}

static void add_fields(const Scene *scene, const char *verb, const char *rest, cJSON *command) {
    if (strcmp(verb, "say") == 0) cJSON_AddStringToObject(command, "text", rest);
    if (strcmp(verb, "change_scene") == 0) cJSON_AddStringToObject(command, "scene", rest);
    if (strcmp(verb, "wait") == 0 && *rest) cJSON_AddStringToObject(command, "ticks", rest);
    if (strcmp(verb, "tune") == 0) add_tuning(rest, command);
    for (const char *const *own = scene->kind->voice->verbs; *own; own++)
        if (strcmp(verb, *own) == 0)
            scene->kind->voice->json_from_words(scene->spec, verb, rest, command);
}

/* Appends the line of `help` that begins with the verb, if there is one. */
static void append_usage(const char *help, const char *verb, Buffer *out) {
    size_t size = strlen(verb);
    for (const char *line = help; *line; line += strcspn(line, "\n") + 1)
        if (strncmp(line, verb, size) == 0 && strchr(" ,:", line[size]))
            buffer_printf(out, " %.*s", (int)strcspn(line, "\n"), line);
}

/* A JSON command's faults speak of keys, which someone who types words has never seen. So this
 * keeps only what quotes a word of theirs, and says how the command is used. */
static void check_in_words(const Scene *scene, const char *verb, const cJSON *command,
                           Faults *faults) {
    Faults own = {0};
    JsonValue root = json_root(command, &own);
    Order order = order_read(scene, &root);
    if (own.count > 0) {
        char fault[MAX_SENTENCE];
        faults_first(&own, fault, sizeof fault);
        const char *found = strstr(fault, "found \"");
        Buffer out = {0};
        if (found && !strstr(found, "found \"\""))
            buffer_printf(&out, "Found%s.", found + strlen("found"));
        else
            buffer_append_text(&out, "That was not understood.");
        append_usage(scene->kind->voice->help, verb, &out);
        append_usage(ROOM_HELP, verb, &out);
        append_usage(TUNING_HELP, verb, &out);
        if (strcmp(verb, "input") == 0) append_usage(STEERING_HELP, "go", &out);
        if (strcmp(verb, "input") == 0 && steer_has_legs(scene))
            append_usage(WALKING_HELP, "go", &out);
        faults_add(faults, NULL, "%s", buffer_text(&out));
        buffer_free(&out);
    }
    buffer_free(&order.text);
    buffer_free(&own.lines);
}

static cJSON *read_line(const RoomView *room, Bytes line, Faults *faults) {
    Buffer tidy = {0};
    text_tidy(&tidy, line);
    const char *words = buffer_text(&tidy);
    size_t size = strcspn(words, " ");
    const char *rest = words + size + (words[size] == ' ');
    char first[48];
    text_copy(first, size < sizeof first ? size + 1 : sizeof first, words);
    const char *verb = find_verb(room->scene, first, *rest, faults);
    cJSON *command = verb ? cJSON_CreateObject() : NULL;
    if (command) {
        cJSON_AddStringToObject(command, "do", verb);
        add_fields(room->scene, verb, rest, command);
        if (strcmp(verb, "input") == 0) steer_json_from_words(room->scene, first, rest, command);
        check_in_words(room->scene, verb, command, faults);
    }
    buffer_free(&tidy);
    return command;
}

static void print_and_free(Buffer *sentences) {
    puts(buffer_text(sentences));
    buffer_free(sentences);
}

static void describe_tuning(const RoomView *room, bool only_tuned, Buffer *out) {
    Tuning tuning = scene_tuning(room->scene, room_view_game(room)->state);
    size_t told = 0;
    for (size_t i = 0; tuning.table && i < tuning.table->count; i++) {
        const Parameter *row = &tuning.table->rows[i];
        if (only_tuned && !tuning_differs(tuning, row)) continue;
        const char *heading = !only_tuned ? "Parameters: " : out->size > 0 ? " Tuned: " : "Tuned: ";
        buffer_printf(out, "%s%s %g", told++ ? ", " : heading, row->name,
                      parameter_get(row, tuning.current));
    }
    if (told > 0) buffer_append_text(out, ".");
}

static void describe_game(const RoomView *room, Buffer *out) {
    const GameView *game = room_view_game(room);
    if (game->status == STATUS_PAUSED) buffer_append_text(out, "Paused. ");
    if (game->status == STATUS_WON || game->status == STATUS_LOST) {
        buffer_append_text(out, game->status == STATUS_WON ? "Won! " : "Lost. ");
        describe_ending(room, game, out);
        const Person *owner = room_view_person(room, room->owner);
        if (room->owner == room->you)
            buffer_append_text(out, " Type restart to play again.");
        else if (owner)
            buffer_printf(out, " %s can restart the game.", owner->name);
    } else {
        room->scene->kind->voice->state(room->scene->spec, game->state, out);
        describe_tuning(room, true, out);
    }
}

/* Someone who cannot see the clock hears the state again as it passes each of these. */
static int warnings_passed(const GameView *game) {
    static const uint32_t seconds_left[] = {60, 30, 10};
    int passed = 0;
    for (size_t i = 0; i < COUNT_OF(seconds_left); i++)
        passed += game->ticks_left <= seconds_left[i] * TICKS_PER_SECOND;
    return passed;
}

static void append_gist(const RoomView *room, Buffer *out) {
    const GameView *game = room_view_game(room);
    if (game->busy && game->status == STATUS_PLAYING && !room->scene->kind->steered) return;
    if (game->status == STATUS_PAUSED && room->scene->kind->bodies) {
        buffer_printf(out, "%u", game->tick);
        describe_tuning(room, true, out);
    }
    if (game->status == STATUS_PLAYING) describe_game(room, out);
    buffer_printf(out, "%s %d", status_name(game->status), warnings_passed(game));
}

static void print_state(const RoomView *room) {
    const GameView *game = room_view_game(room);
    Buffer out = {0};
    describe_game(room, &out);
    const Person *you = room_view_you(room);
    const SteeredKind *steered = room->scene->kind->steered;
    bool goes_on = game->status == STATUS_PLAYING || game->status == STATUS_PAUSED;
    if (steered && goes_on)
        steered->describe(room->scene->spec, game->state,
                          you->part == PART_PLAYER ? you->seat : NO_SEAT, &out);
    if (game->clock != CLOCK_NONE && goes_on) {
        buffer_append_text(&out, " ");
        describe_ticks(game->ticks_left, &out);
        buffer_append_text(&out,
                           game->ticks_played ? " left." : " on the clock, from the first move.");
    }
    print_and_free(&out);
}

static void print_scene(const RoomView *room) {
    const Scene *scene = room->scene;
    Buffer out = {0};
    buffer_printf(&out, "%s.%s%s\n", scene->title, scene->description[0] ? " " : "",
                  scene->description);
    scene->kind->voice->rules(scene->spec, &out);
    print_and_free(&out);
}

static void list_people(const RoomView *room, bool players, Buffer *out) {
    size_t listed = 0, present = 0;
    for (size_t i = 0; i < room->people.count; i++) {
        const Person *person = &room->people.items[i];
        if ((person->part == PART_PLAYER) != players) continue;
        const char *heading = players ? " Playing: " : " Watching: ";
        buffer_printf(out, "%s%s%s%s", listed++ ? ", " : heading, person->name,
                      person->id == room->owner ? " (owner)" : "", person->away ? " (away)" : "");
        present += !person->away;
    }
    if (!players && listed > 0 && room->spectators > present)
        buffer_printf(out, " and %zu more", room->spectators - present);
    if (listed > 0) buffer_append_text(out, ".");
}

static void print_people(const RoomView *room) {
    Buffer out = {0};
    buffer_printf(&out, "You are %s, in the room \"%s\". ", room_view_you(room)->name, room->name);
    describe_your_part(room, &out);
    list_people(room, true, &out);
    list_people(room, false, &out);
    print_and_free(&out);
}

static void print_arrival(const RoomView *room) {
    print_scene(room);
    print_people(room);
    print_state(room);
    puts("Type help to hear the commands.");
}

static void print_scenes(const Listing *listing) {
    for (size_t i = 0; i < listing->scenes.count; i++)
        printf("%s: %s.\n", listing->scenes.items[i].id, listing->scenes.items[i].title);
}

static void print_help(const RoomView *room) {
    const SceneKind *kind = room->scene->kind;
    printf("%s%s%s%s%s", kind->steered ? STEERING_HELP : "",
           steer_has_legs(room->scene) ? WALKING_HELP : "", kind->voice->help, ROOM_HELP,
           kind->tuning ? TUNING_HELP : "");
    Buffer parameters = {0};
    describe_tuning(room, false, &parameters);
    if (parameters.size > 0) print_and_free(&parameters);
}

static void print_answer(const Refusal *refusal) {
    if (refusal) printf("Refused: %s\n", refusal->message);
}

static void print_no_change(void) {
    puts("That changed nothing.");
}

static void print_event(const Event *event) {
    if (event->type == EVENT_CHAT) printf("%s says: %s\n", event->name, event->text);
    if (event->type == EVENT_NEWS) puts(event->text);
    if (event->type == EVENT_RECONNECTING)
        printf("%s Trying to reconnect.\n", event->refusal->message);
    if (event->type == EVENT_RECONNECTED) puts("Connected again.");
}

const Dialect words_dialect = {
    .read = read_line,
    .arrival = print_arrival,
    .gist = append_gist,
    .state = print_state,
    .scene = print_scene,
    .people = print_people,
    .scenes = print_scenes,
    .help = print_help,
    .answer = print_answer,
    .no_change = print_no_change,
    .event = print_event,
    .waits_for_moves = true,
};
