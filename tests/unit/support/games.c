#include "tests/unit/support/games.h"

#include "common/kinds/crossing/kind.h"
#include "common/kinds/crossing/sentences/step.h"

Buffer with_double_quotes(const char *text) {
    Buffer out = {0};
    for (; *text; text++) buffer_append_byte(&out, (uint8_t)(*text == '\'' ? '"' : *text));
    return out;
}

Buffer crossing_file(const char *keys) {
    Buffer text = {0};
    buffer_printf(&text, "{'format':1,'kind':'crossing','id':'test',%s}", keys);
    Buffer file = with_double_quotes(buffer_text(&text));
    buffer_free(&text);
    return file;
}

Scene *scene_from_file(Bytes file) {
    ErrorList errors = {0};
    Scene *scene = scene_parse(file, SCENE_FROM_AUTHOR, &errors);
    if (!scene) fail_msg("%s", buffer_text(&errors.lines));
    return scene;
}

static Scene *parse_and_free(Buffer file) {
    Scene *scene = scene_from_file(buffer_bytes(&file));
    buffer_free(&file);
    return scene;
}

Scene *scene_from_keys(const char *keys) {
    return parse_and_free(crossing_file(keys));
}

Scene *scene_from_case(const char *id) {
    char path[128];
    snprintf(path, sizeof path, "tests/crossing-cases/%s.json", id);
    return parse_and_free(source_file(path));
}

Game game_from_scene(Scene *scene) {
    Game game;
    assert_true(game_init(&game, scene, false));
    scene_release(scene);
    return game;
}

/* Takes the sentence as it stands, so that a test can send a move that the game must refuse. A
 * plural with no number is one figure. */
static void add_crossing_fields(const CrossingSpec *puzzle, const char *words, cJSON *command) {
    Vocabulary vocabulary;
    Sentence sentence;
    Error err;
    assert_true(vocabulary_init(&vocabulary, puzzle));
    if (!sentence_read(&vocabulary, bytes_of_text(words), &sentence, &err))
        fail_msg("%s: %s", words, err.message);
    vocabulary_free(&vocabulary);
    assert_string_equal(sentence.unknown_role, "");
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        sentence.counted.of[role] += role_in(sentence.uncounted, role);
    Step step = {sentence.verb == VERB_SAIL ? STEP_SAIL : sentence.type, sentence.counted,
                 sentence.to};
    step_to_json(puzzle, &step, command);
}

Message move_from_words(const Scene *scene, const char *words) {
    static Buffer frame;
    char verb[16];
    snprintf(verb, sizeof verb, "%.*s", (int)strcspn(words, " "), words);
    cJSON *command = cJSON_CreateObject();
    if (scene->kind == &crossing_kind)
        add_crossing_fields(scene->spec, words, command);
    else
        scene->kind->text->json_from_words(scene->spec, verb, words + strlen(verb), command);
    ErrorList errors = {0};
    JsonValue root = json_root(command, &errors);
    buffer_clear(&frame);
    scene->kind->text->action_from_json(scene->spec, verb, &root, &frame);
    cJSON_Delete(command);
    if (errors.count > 0) fail_msg("%s: %s", words, buffer_text(&errors.lines));
    Message move;
    Bytes bytes = buffer_bytes(&frame);
    assert_true(message_read(&bytes, &move));
    return move;
}

const char *try_move(Game *game, const char *words) {
    static Error err;
    Message move = move_from_words(game->scene, words);
    return game_apply(game, 0, &move, &err) == ACTION_REFUSED ? err.reason : "";
}

uint32_t settle(Game *game) {
    uint32_t ticks = 0;
    for (; game_busy(game); ticks++) game_step(game);
    return ticks;
}

void play(Game *game, const char *moves) {
    while (*moves) {
        char move[64];
        size_t size = strcspn(moves, ";");
        snprintf(move, sizeof move, "%.*s", (int)size, moves);
        assert_string_equal(try_move(game, move), "");
        settle(game);
        moves += size + (moves[size] == ';');
    }
}
