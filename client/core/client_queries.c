#include "client/core/client_queries.h"

#include "client/core/client_scenes.h"
#include "client/core/client_send.h"
#include "common/catalog/scene_open.h"
#include "common/net/leaderboard_id.h"

void client_request_room_list(Client *client) {
    if (client->awaits_room_list) return;
    client->awaits_room_list = client_usable_link(client) || client->node_change.started_ms;
    client_send_empty_message(client, MSG_LIST);
}

bool client_ask(Client *client, const Message *request, Error *err) {
    const Buffer *frame = client_leaderboards_query(&client->leaderboards, *request, err);
    if (frame) client_send_frames(client, frame);
    return frame != NULL;
}

bool client_ask_leaderboard(Client *client, const char *id_or_path, uint32_t earlier, Error *err) {
    Message request = {MSG_ASK_LEADERBOARD,
                       .ask_leaderboard = {.scene = bytes_of_text(id_or_path), .earlier = earlier}};
    if (!*id_or_path || !scene_is_path(id_or_path)) return client_ask(client, &request, err);
    Scene *scene = client_open_scene_file(id_or_path, err);
    if (!scene) return false;
    LeaderboardId id = leaderboard_id_of(scene);
    scene_release(scene);
    request.ask_leaderboard.scene = (Bytes){0};
    request.ask_leaderboard.digest = scene_digest_bytes(&id.file);
    request.ask_leaderboard.play = scene_digest_bytes(&id.play);
    return client_ask(client, &request, err);
}

void client_on_list_end(Client *client) {
    room_list_free(&client->room_list);
    client->room_list = client->next_room_list;
    client->next_room_list = (RoomList){0};
    client->awaits_room_list = false;
    client_emit(client, (Event){.type = EVENT_ROOM_LIST});
}

static void on_query_event(void *context, const Event *event) {
    Client *client = context;
    if (event->number == QUERY_LEADERBOARD && !event->error)
        identity_mark_records(&client->identity, &client->leaderboards.leaderboard);
    client_emit(client, *event);
}

void client_on_query_reply(Client *client, const Message *reply) {
    if (client_leaderboards_reply_token(reply) == client->barrier_token) client->barrier_token = 0;
    const Buffer *next = client_leaderboards_receive(&client->leaderboards, reply,
                                                     &(EventListener){on_query_event, client});
    if (next) client_send_frames(client, next);
}
