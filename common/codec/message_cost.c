#include "common/codec/message_cost.h"

static uint32_t cost_of_type(MessageType type) {
    switch (type) {
    case MSG_JOIN:
    case MSG_CHANGE_SCENE:
        return POINTS_FOR_SCENE;
    case MSG_SAY:
    case MSG_POINT:
        return POINTS_FOR_CHAT;
    case MSG_LIST:
    case MSG_ASK_LEADERBOARD:
    case MSG_ASK_BESTS:
    case MSG_ASK_REPLAY:
    case MSG_ASK_RESULT_PAGE:
    case MSG_DELETE_RESULTS:
    case MSG_CLOSE_ROOM:
    case MSG_ADMIT:
    case MSG_REVIEW:
    case MSG_MAP:
    case MSG_ASK_RESULTS:
    case MSG_SPECTATE:
    case MSG_START:
    case MSG_TEAMS:
    case MSG_KICK:
    case MSG_ASK_KICKS:
    case MSG_UNKICK:
        return POINTS_FOR_HEAVY_REQUEST;
    case MSG_RESTART:
    case MSG_HINT:
    case MSG_FOLLOW:
        return POINTS_FOR_MEDIUM_REQUEST;
    default:
        return 1;
    }
}

static uint32_t cost_of_class_request(const Message *request) {
    Bytes frames = request->class_request.action, frame;
    MessageType type;
    bool is_chat = message_split(&frames, &type, &frame) && type == MSG_CLASS_SAY;
    return (is_chat ? POINTS_FOR_CHAT : POINTS_FOR_HEAVY_REQUEST) +
           (uint32_t)(request->class_request.action.size / UPLOAD_BYTES_PER_POINT);
}

uint32_t message_cost(const Message *message) {
    if (message->type == MSG_UPLOAD)
        return 1 + (uint32_t)(message->upload.file.size / UPLOAD_BYTES_PER_POINT);
    if (message->type == MSG_CLASS_REQUEST) return cost_of_class_request(message);
    if (message->type != MSG_COMMAND) return cost_of_type(message->type);
    Bytes frames = message->command.action, frame;
    MessageType type;
    return message_split(&frames, &type, &frame) ? cost_of_type(type) : 1;
}

uint64_t to_rate_clock_ms(uint64_t now_ms, uint32_t tick_rate) {
    return tick_rate > TICKS_PER_SECOND ? now_ms * tick_rate / TICKS_PER_SECOND : now_ms;
}

uint32_t rate_limit_speedup(uint32_t tick_rate) {
    return (tick_rate + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND;
}
