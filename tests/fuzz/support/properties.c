#include "tests/fuzz/support/properties.h"

#include "common/codec/snapshot.h"
#include "common/text/unicode.h"
#include "tests/unit/support/check.h"

void assert_safe_to_print(Bytes text) {
    while (text.size > 0) {
        const uint8_t *end = memchr(text.data, '\n', text.size);
        Bytes line = {text.data, end ? (size_t)(end - text.data) : text.size};
        if (!text_is_printable(line)) fail_msg("not printable: %.*s", (int)line.size, line.data);
        text = bytes_after(text, line.size + 1);
    }
}

void assert_errors_match_result(ErrorList *errors, bool was_read) {
    assert_int_equal(was_read, errors->count == 0);
    assert_int_equal(was_read, errors->lines.size == 0);
    assert_safe_to_print(buffer_bytes(&errors->lines));
    buffer_free(&errors->lines);
}

Route route_of(Bytes frame) {
    Message message;
    assert_true(message_read(&frame, &message));
    return message_info(message.type).route;
}

void assert_message_round_trips(const Message *message) {
    Buffer first = {0}, second = {0};
    Message copy;
    assert_true(message_write(&first, message));
    Bytes frame = buffer_bytes(&first);
    assert_true(message_read(&frame, &copy) && frame.size == 0);
    assert_true(message_write(&second, &copy));
    assert_bytes_equal(buffer_bytes(&first), buffer_bytes(&second));
    buffer_free(&first);
    buffer_free(&second);
}

static void stream_view(Game *game, Stream *stream) {
    scene_stream_view(game->scene, game->state, stream);
}

static Buffer written(Game *game, void (*describe)(Game *, Stream *)) {
    Buffer out = {0};
    Stream stream = stream_writer(&out);
    describe(game, &stream);
    assert_true(stream_ok(&stream));
    return out;
}

/* Returns the size of the encoding. */
static size_t assert_round_trip(Game *game, void (*describe)(Game *, Stream *)) {
    Game copy;
    assert_true(game_init(&copy, game->scene, game->started_as_practice));
    Buffer first = written(game, describe);
    Stream stream = stream_reader(buffer_bytes(&first));
    describe(&copy, &stream);
    assert_true(stream_ok(&stream) && stream.input.size == 0);
    Buffer second = written(&copy, describe);
    assert_bytes_equal(buffer_bytes(&first), buffer_bytes(&second));
    size_t size = first.size;
    buffer_free(&first);
    buffer_free(&second);
    game_free(&copy);
    return size;
}

static void assert_poses_can_be_sent(const Game *game) {
    const RealtimeKind *realtime = game->scene->kind->realtime;
    const void *spec = game->scene->spec;
    Buffer out = {0};
    Stream stream = stream_writer(&out);
    for (size_t i = 0; i < realtime->pose_count(spec); i++)
        pose_stream(&stream, (Pose[]){realtime->pose(spec, game->state, i)});
    for (uint32_t seat = 0; seat < MAX_MOVERS; seat++) {
        buffer_clear(&out);
        if (game->seated[seat]) realtime->stream_mover(spec, game->state, seat, &stream);
        assert_true(stream_ok(&stream) && out.size <= MAX_OWN_STATE);
    }
    buffer_free(&out);
}

static void assert_can_be_described(const Game *game) {
    const Scene *scene = game->scene;
    const SceneText *text = scene->kind->text;
    Buffer words = {0};
    scene_describe_rules(scene, &words);
    RuleList rules = scene_list_rules(scene, game->state, game_clock(game));
    for (size_t i = 0; i < rules.items.count; i++)
        buffer_append(&words, buffer_bytes(&rules.items.items[i].text));
    rule_list_free(&rules);
    text->describe_state(scene->spec, game->state, &words);
    if (scene->kind->status(scene->spec, game->state) != STATUS_PLAYING)
        text->describe_ending(scene->spec, game->state, &words);
    if (scene->kind->realtime && game->seated[0])
        scene->kind->realtime->describe(scene->spec, game->state, 0, &words);
    assert_safe_to_print(buffer_bytes(&words));
    buffer_free(&words);
    cJSON *object = cJSON_CreateObject();
    text->state_to_json(scene->spec, game->state, object);
    cJSON_Delete(object);
}

void assert_game_round_trips(Game *game) {
    assert_round_trip(game, game_stream_state);
    assert_in_range(assert_round_trip(game, stream_view), 0, MAX_VIEW);
    assert_in_range(game_score(game).percent, 0, 100);
    if (game->scene->kind->realtime) assert_poses_can_be_sent(game);
    assert_can_be_described(game);
}
