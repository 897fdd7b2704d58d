#include "client/core/state/knocks.h"

#include "common/base/utf8.h"

#include <string.h>

bool client_knocks_apply(ClientKnocks *knocks, const Message *knock) {
    size_t index = 0;
    while (index < knocks->count &&
           strcmp(knocks->items[index].fingerprint, knock->knock.fingerprint) != 0)
        index++;
    if (index < knocks->count && knock->knock.ended) {
        LIST_REMOVE(*knocks, index);
        return false;
    }
    if (index < knocks->count || knock->knock.ended || knocks->count == MAX_KNOCKS) return false;
    ClientKnock *added = &knocks->items[knocks->count++];
    text_copy(added->name, sizeof added->name, knock->knock.name);
    text_copy(added->fingerprint, sizeof added->fingerprint, knock->knock.fingerprint);
    return true;
}

void client_knock_describe(const ClientKnock *knock, Buffer *out) {
    char start[sizeof "0123-4567"];
    text_copy(start, sizeof start, knock->fingerprint);
    buffer_printf(out, "%s (%s)", knock->name, start);
}
