#include "tests/unit/support/mirror.h"

#include "common/catalog/scene_open.h"

Game game_of_text(const char *text) {
    Buffer file = with_double_quotes(text);
    Game game = game_from_scene(scene_from_file(buffer_bytes(&file)));
    buffer_free(&file);
    return game;
}

Game game_of_shipped(const char *id) {
    ErrorList errors = {0};
    Scene *scene = scene_open(id, &errors);
    if (!scene) fail_msg("%s", buffer_text(&errors.lines));
    return game_from_scene(scene);
}

void assert_scene_fault(const char *text, const char *part) {
    Buffer file = with_double_quotes(text);
    ErrorList errors = {0};
    assert_null(scene_parse(buffer_bytes(&file), SCENE_FROM_AUTHOR, &errors));
    assert_contains(buffer_text(&errors.lines), part);
    buffer_free(&errors.lines);
    buffer_free(&file);
}

BodyInfo body_called(const Game *game, const char *name) {
    BodyInfo bodies[MAX_POSES];
    size_t count = game->scene->kind->bodies(game->scene->spec, game->state, bodies);
    for (size_t i = 0; i < count; i++)
        if (strcmp(bodies[i].name, name) == 0) return bodies[i];
    fail_msg("there is no body called %s", name);
    return (BodyInfo){0};
}

const char *try_tuning(Game *game, const char *name, double value) {
    static Error err;
    Message action = {MSG_TUNE, .tune = {name, value}};
    return game_apply(game, 0, &action, &err) == ACTION_REFUSED ? err.reason : "";
}

static Buffer write_view(const Game *game) {
    Buffer view = {0};
    Stream stream = stream_writer(&view);
    scene_stream_view(game->scene, game->state, &stream);
    assert_true(stream_ok(&stream));
    return view;
}

static bool read_view(Game *copy, const Buffer *view) {
    Stream stream = stream_reader(buffer_bytes(view));
    scene_stream_view(copy->scene, copy->state, &stream);
    return stream_ok(&stream);
}

size_t view_size(const Game *game) {
    Buffer view = write_view(game);
    size_t size = view.size;
    buffer_free(&view);
    return size;
}

uint32_t step_with_mirror(Game *game, uint32_t ticks) {
    Game copy = game_from_scene(scene_retain(game->scene));
    Buffer sent = write_view(game);
    assert_true(read_view(&copy, &sent));
    buffer_free(&sent);
    uint32_t states = 0;
    for (uint32_t tick = 0; tick < ticks; tick++) {
        states += game_step(game);
        game_step(&copy);
        Buffer real = write_view(game), predicted = write_view(&copy);
        assert_bytes_equal(buffer_bytes(&real), buffer_bytes(&predicted));
        buffer_free(&real);
        buffer_free(&predicted);
    }
    game_free(&copy);
    return states;
}

static void run_and_describe(Game *copy) {
    const Scene *scene = copy->scene;
    for (int tick = 0; tick < 5; tick++) scene->kind->step(scene->spec, copy->state);
    Buffer words = {0};
    scene->kind->text->describe_state(scene->spec, copy->state, &words);
    scene->kind->text->describe_ending(scene->spec, copy->state, &words);
    cJSON *state = cJSON_CreateObject();
    scene->kind->text->state_to_json(scene->spec, copy->state, state);
    scene_bodies_to_json(scene, copy->state, 0, state);
    /* A number that is not finite would make the JSON invalid. */
    char *text = cJSON_PrintUnformatted(state);
    cJSON *parsed = cJSON_Parse(text);
    assert_non_null(parsed);
    cJSON_Delete(parsed);
    free(text);
    cJSON_Delete(state);
    buffer_free(&words);
}

void assert_damaged_views_do_no_harm(const Game *game) {
    uint64_t seed = 1;
    uint32_t accepted = 0, rounds = 1500;
    for (uint32_t round = 0; round < rounds; round++) {
        Buffer view = write_view(game);
        for (uint32_t change = 0; change <= round % 3; change++) {
            uint32_t at = random_below(&seed, (uint32_t)view.size);
            view.data[at] = (uint8_t)random_below(&seed, 256);
        }
        Game copy = game_from_scene(scene_retain(game->scene));
        if (read_view(&copy, &view)) {
            accepted++;
            run_and_describe(&copy);
        }
        game_free(&copy);
        buffer_free(&view);
    }
    assert_in_range(accepted, 1, rounds - 1);
}
