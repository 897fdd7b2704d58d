#include "common/classes/pupil.h"

#include "common/base/utf8.h"

Pupil *pupil_list_find(const PupilList *pupils, uint32_t id) {
    for (size_t i = 0; i < pupils->count; i++)
        if (pupils->items[i].id == id) return &pupils->items[i];
    return NULL;
}

size_t pupil_list_count(const PupilList *pupils, bool are_waiting) {
    size_t count = 0;
    for (size_t i = 0; i < pupils->count; i++) count += pupils->items[i].is_waiting == are_waiting;
    return count;
}

Message pupil_to_message(const Pupil *pupil) {
    return (Message){MSG_PUPIL, .pupil = {pupil->id, pupil->name, pupil->nickname, pupil->code.text,
                                          pupil->is_waiting}};
}

Pupil pupil_from_message(const Message *message) {
    Pupil pupil = {message->pupil.id, .code = class_code_from_text(message->pupil.code),
                   .is_waiting = message->pupil.waiting};
    text_copy(pupil.name, sizeof pupil.name, message->pupil.name);
    text_copy(pupil.nickname, sizeof pupil.nickname, message->pupil.nickname);
    return pupil;
}
