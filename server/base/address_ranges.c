#include "server/base/address_ranges.h"

#include "common/cli/options.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

static const char SEPARATORS[] = ", \t\r\n";

static bool add_range(AddressRanges *ranges, const char *text, Error *err) {
    char host[MAX_ADDRESS_TEXT];
    const char *slash = text + strcspn(text, "/");
    snprintf(host, sizeof host, "%.*s", (int)(slash - text), text);
    AddressRange range = {0};
    bool is_address = address_parse(host, 0, &range.address);
    range.prefix_bits = range.address.is_ipv6 ? 128 : 32;
    /* A prefix of 0 is refused, because it would take in everyone. */
    if (!is_address || (*slash && !parse_uint(slash + 1, 1, range.prefix_bits, &range.prefix_bits)))
        return error_set(err, REASON_BAD_ADDRESS,
                         "has '%s', which is neither an IP address, such as 127.0.0.1, nor a "
                         "network, such as 10.0.0.0/8",
                         text);
    if (ranges->count == MAX_ADDRESS_RANGES)
        return error_set(err, REASON_BAD_ADDRESS, "has more than %d addresses", MAX_ADDRESS_RANGES);
    ranges->items[ranges->count++] = range;
    return true;
}

static bool add_item(AddressRanges *ranges, const char *text, Error *err) {
    if (strcasecmp(text, "localhost") == 0)
        return add_range(ranges, "127.0.0.1", err) && add_range(ranges, "::1", err);
    return strcasecmp(text, "none") == 0 || add_range(ranges, text, err);
}

bool address_ranges_read(const char *text, AddressRanges *ranges, Error *err) {
    ranges->count = 0;
    while (*(text += strspn(text, SEPARATORS))) {
        char item[2 * MAX_ADDRESS_TEXT];
        size_t size = strcspn(text, SEPARATORS);
        snprintf(item, sizeof item, "%.*s", (int)size, text);
        if (!add_item(ranges, item, err)) return false;
        text += size;
    }
    return true;
}

static bool range_has(const AddressRange *range, NetAddress address) {
    const uint8_t *a = range->address.ipv6, *b = address.ipv6;
    uint32_t bytes = range->prefix_bits / 8, bits = range->prefix_bits % 8;
    return range->address.is_ipv6 == address.is_ipv6 && memcmp(a, b, bytes) == 0 &&
           (bits == 0 || (a[bytes] ^ b[bytes]) >> (8 - bits) == 0);
}

bool address_ranges_have(const AddressRanges *ranges, NetAddress address) {
    for (size_t i = 0; i < ranges->count; i++)
        if (range_has(&ranges->items[i], address)) return true;
    return false;
}
