#include "client/core/state/kicks.h"

#include "common/codec/message.h"

bool kicks_next(Bytes *rows, KickedPerson *person) {
    Message row;
    if (rows->size == 0 || !message_read(rows, &row) || row.type != MSG_KICKED_PERSON) return false;
    *person = (KickedPerson){row.kicked_person.name, row.kicked_person.fingerprint};
    return true;
}
