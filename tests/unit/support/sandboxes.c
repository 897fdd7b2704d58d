#include "tests/unit/support/sandboxes.h"

static Scene *parse_keys(const char *kind, const char *keys, Faults *faults) {
    Buffer text = {0};
    buffer_printf(&text, "{'format':1,'kind':'%s','id':'test',%s}", kind, keys);
    Buffer file = requoted(buffer_text(&text));
    Scene *scene = scene_parse(buffer_bytes(&file), SCENE_FROM_AUTHOR, faults);
    buffer_free(&text);
    buffer_free(&file);
    return scene;
}

Scene *scene_of_kind(const char *kind, const char *keys) {
    Faults faults = {0};
    Scene *scene = parse_keys(kind, keys, &faults);
    if (!scene) fail_msg("%s", buffer_text(&faults.lines));
    return scene;
}

Scene *shipped_scene(const char *id) {
    char path[128];
    snprintf(path, sizeof path, "scenes/%s.json", id);
    Buffer file = source_file(path);
    Scene *scene = scene_from_file(buffer_bytes(&file));
    buffer_free(&file);
    return scene;
}

void assert_one_fault(const char *kind, const char *keys, const char *words) {
    Faults faults = {0};
    assert_null(parse_keys(kind, keys, &faults));
    assert_contains(buffer_text(&faults.lines), words);
    if (faults.count != 1) fail_msg("more than one fault: %s", buffer_text(&faults.lines));
    buffer_free(&faults.lines);
}

Buffer view_of(Game *game) {
    Buffer view = {0};
    Stream writer = stream_writer(&view);
    scene_view(game->scene, game->state, &writer);
    assert_true(stream_ok(&writer));
    assert_in_range(view.size, 1, MAX_VIEW);
    return view;
}

Game client_copy(Game *original) {
    Game copy = game_on(scene_from_file(buffer_bytes(&original->scene->canonical)));
    assert_bytes_equal(buffer_bytes(&copy.scene->canonical),
                       buffer_bytes(&original->scene->canonical));
    Buffer view = view_of(original);
    Stream reader = stream_reader(buffer_bytes(&view));
    scene_view(copy.scene, copy.state, &reader);
    assert_true(stream_ok(&reader));
    assert_int_equal(reader.input.size, 0);
    buffer_free(&view);
    return copy;
}
