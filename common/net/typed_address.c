#include "common/net/typed_address.h"

#include "common/cli/options.h"
#include "common/text/unicode.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum { IDEOGRAPHIC_COMMA = 0x3001, IDEOGRAPHIC_FULL_STOP = 0x3002, RATIO = 0x2236 };
enum { MIDDLE_DOT = 0xB7, KATAKANA_MIDDLE_DOT = 0x30FB };

static const char DIGITS[] = "0123456789";

/* What to_ascii returns for the characters that have no equivalent. */
enum { INVISIBLE = 0, FOREIGN = 0x7F };

/* Unicode keeps the ten digits of each script together, from zero to nine. */
static int digit_value(int32_t digit) {
    int before = 0;
    while (utf8proc_category(digit - before - 1) == UTF8PROC_CATEGORY_ND) before++;
    return before % 10;
}

/* Returns the ASCII character, in lower case, that a person means by this one. */
static char to_ascii(int32_t character) {
    if (character == INVALID_CHARACTER) return FOREIGN;
    if (character_is_space(character)) return ' ';
    utf8proc_int32_t folded[2] = {0};
    utf8proc_option_t options = UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD;
    if (utf8proc_decompose_char(character, folded, 2, options, &(int){0}) == 1)
        character = folded[0];
    if (character < 0x80) return (char)character;
    if (character == IDEOGRAPHIC_FULL_STOP || character == MIDDLE_DOT ||
        character == KATAKANA_MIDDLE_DOT)
        return '.';
    if (character == IDEOGRAPHIC_COMMA) return ',';
    if (character == RATIO) return ':';
    const utf8proc_property_t *property = utf8proc_get_property(character);
    if (property->ignorable || property->category == UTF8PROC_CATEGORY_CF) return INVISIBLE;
    switch (property->category) {
    case UTF8PROC_CATEGORY_ND:
        return DIGITS[digit_value(character)];
    case UTF8PROC_CATEGORY_PD:
        return '-';
    case UTF8PROC_CATEGORY_PS:
        return '(';
    case UTF8PROC_CATEGORY_PE:
        return ')';
    case UTF8PROC_CATEGORY_PI:
    case UTF8PROC_CATEGORY_PF:
        return '"';
    default:
        return FOREIGN;
    }
}

static bool is_among(char character, const char *set) {
    return character != INVISIBLE && strchr(set, character) != NULL;
}

static bool is_blank(char character) {
    return character == INVISIBLE || character == ' ';
}

static bool is_bracket_or_quote(char character) {
    return is_among(character, "()[]{}<>\"'`*");
}

/* Removes the blanks, brackets and quotes at the start. Returns the number of the last two. */
static size_t skip_opening(Bytes *text) {
    size_t opened = 0;
    for (Bytes rest = *text; rest.size > 0; *text = rest) {
        char character = to_ascii(utf8_next(&rest));
        if (!is_blank(character) && !is_bracket_or_quote(character)) break;
        opened += !is_blank(character);
    }
    return opened;
}

/* Removes the prefix, if the text begins with it. */
static bool skip_prefix(Bytes *text, const char *prefix) {
    Bytes rest = *text;
    while (*prefix && rest.size > 0) {
        char character = to_ascii(utf8_next(&rest));
        if (character != INVISIBLE && character != *prefix++) return false;
    }
    if (!*prefix) *text = rest;
    return !*prefix;
}

static AddressScheme take_scheme(Bytes *text) {
    if (skip_prefix(text, "ferry://")) return SCHEME_FERRY;
    if (skip_prefix(text, "http://")) return SCHEME_HTTP;
    return skip_prefix(text, "https://") ? SCHEME_HTTPS : SCHEME_NONE;
}

/* Moves the text before the path or query into `out`, in ASCII.
 * Blanks, brackets and quotes are dropped, except that between two words they leave a space, and
 * that after an IPv6 address a bracket or quote leaves a `]`. Returns false if it does not fit. */
static bool take_host_and_port(Bytes *text, char *out, size_t capacity) {
    size_t size = 0, colons = 0;
    bool after_gap = false;
    for (Bytes rest = *text; rest.size > 0; *text = rest) {
        char character = to_ascii(utf8_next(&rest));
        if (is_among(character, "/?#")) break;
        colons += character == ':';
        if (colons >= 2 && is_bracket_or_quote(character) && !memchr(out, ']', size))
            character = ']';
        else if (is_blank(character) || is_bracket_or_quote(character)) {
            after_gap |= character != INVISIBLE;
            continue;
        }
        if (size + 2 >= capacity) return false;
        if (after_gap && size > 0 && !is_among(character, ".,:;!]") &&
            !is_among(out[size - 1], ".,:"))
            out[size++] = ' ';
        out[size++] = character;
        after_gap = false;
    }
    while (size > 0 && is_among(out[size - 1], ".,;!?")) size--;
    out[size] = 0;
    return true;
}

static size_t count_unopened_brackets(Bytes path) {
    size_t open = 0, unopened = 0;
    while (path.size > 0) {
        char character = to_ascii(utf8_next(&path));
        open += character == '(';
        if (character == ')' && open == 0) unopened++;
        if (character == ')' && open > 0) open--;
    }
    return unopened;
}

/* Removes what follows the address in a sentence. A room's name may itself end in a bracket or a
 * quote, so no more of those are removed than were `opened` before the address, or than the path
 * closes without opening. */
static Bytes trim_path(Bytes path, size_t opened) {
    if (opened == 0) opened = count_unopened_brackets(path);
    while (path.size > 0) {
        size_t last = path.size - 1;
        while (last > 0 && (path.data[last] & 0xC0) == 0x80) last--;
        Bytes end = bytes_after(path, last);
        char character = to_ascii(utf8_next(&end));
        if (end.size > 0) break;
        if (opened > 0 && is_bracket_or_quote(character))
            opened--;
        else if (!is_blank(character) && !is_among(character, opened > 0 ? "/.,;!?" : "/.,"))
            break;
        path.size = last;
    }
    return path;
}

static bool is_only_punctuation(Bytes text) {
    while (text.size > 0) {
        char character = to_ascii(utf8_next(&text));
        if (!is_blank(character) && !is_bracket_or_quote(character) &&
            !is_among(character, "/.,;!?"))
            return false;
    }
    return true;
}

/* The system would read such a host as a number, and in octal or hexadecimal too. */
static bool ends_in_number(const char *host) {
    const char *last = host + strlen(host);
    while (last > host && !is_among(last[-1], "., ")) last--;
    if (strncmp(last, "0x", 2) == 0) return !last[2 + strspn(last + 2, "0123456789abcdef")];
    return last[0] && !last[strspn(last, DIGITS)];
}

/* The number pad of many keyboards has a comma in place of the dot. */
static bool read_numbers(const char *host, TypedAddress *address) {
    unsigned long numbers[4];
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        if (i > 0 && !is_among(*host++, ".,")) return false;
        size_t digits = strspn(host, DIGITS);
        numbers[i] = strtoul(host, NULL, 10);
        if (digits == 0 || numbers[i] > UINT8_MAX) return false;
        host += digits;
    }
    if (*host) return false;
    snprintf(address->host, sizeof address->host, "%lu.%lu.%lu.%lu", numbers[0], numbers[1],
             numbers[2], numbers[3]);
    return true;
}

static AddressProblem read_ipv6_and_port(char *text, TypedAddress *address) {
    char *end = text + strcspn(text, "]");
    const char *after = *end ? end + 1 : end;
    *end = 0;
    NetAddress parsed;
    if (!address_parse(text, 0, &parsed) || (*after && *after != ':')) return ADDRESS_HAS_BAD_IPV6;
    if (*after) text_copy(address->port, sizeof address->port, after + 1);
    text_copy(address->host, sizeof address->host, address_host(parsed).text);
    address->is_ipv6 = parsed.is_ipv6;
    return ADDRESS_IS_USABLE;
}

static AddressProblem read_host_and_port(char *text, TypedAddress *address) {
    char *colon = strchr(text, ':');
    if (colon && strchr(colon + 1, ':')) return read_ipv6_and_port(text, address);
    if (strchr(text, FOREIGN)) return ADDRESS_IS_MALFORMED;
    size_t size = colon ? (size_t)(colon - text) : strlen(text);
    if (colon) text_copy(address->port, sizeof address->port, colon + 1);
    while (size > 0 && text[size - 1] == '.') size--;
    text[size] = 0;
    if (is_among(text[0], DIGITS) && ends_in_number(text))
        return read_numbers(text, address) ? ADDRESS_IS_USABLE : ADDRESS_HAS_BAD_NUMBERS;
    if (size == 0 || size >= sizeof address->host || text[0] == '.' ||
        text[strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789.-_")])
        return ADDRESS_IS_MALFORMED;
    memcpy(address->host, text, size + 1);
    return ADDRESS_IS_USABLE;
}

TypedAddress typed_address_read(const char *text) {
    Bytes rest = bytes_of_text(text);
    size_t opened = skip_opening(&rest);
    TypedAddress address = {ADDRESS_IS_MALFORMED, .scheme = take_scheme(&rest)};
    char host_and_port[sizeof address.host + sizeof address.port];
    if (!take_host_and_port(&rest, host_and_port, sizeof host_and_port)) return address;
    bool after_slash = skip_prefix(&rest, "/");
    bool is_room = address.scheme == SCHEME_FERRY && after_slash;
    if (is_room || !is_only_punctuation(rest)) address.path = trim_path(rest, opened);
    address.is_invitation = address.scheme == SCHEME_FERRY || address.path.size > 0;
    address.problem = read_host_and_port(host_and_port, &address);
    return address;
}

/* Returns the size of the text up to and including its last slash before any query. Where plain
 * slashes are used, a full-width one is part of a name. */
static size_t measure_folders(Bytes path) {
    size_t plain = 0, any = 0;
    for (Bytes rest = path; rest.size > 0 && !is_among((char)rest.data[0], "?#");) {
        int32_t character = utf8_next(&rest);
        if (character == '/') plain = path.size - rest.size;
        if (to_ascii(character) == '/') any = path.size - rest.size;
    }
    return plain ? plain : any;
}

void typed_address_write_path(const TypedAddress *address, Buffer *out) {
    size_t size = measure_folders(address->path);
    for (Bytes rest = {address->path.data, size}; rest.size > 0;) {
        Bytes before = rest;
        char character = to_ascii(utf8_next(&rest));
        if (before.data[0] < 0x80 || character == FOREIGN)
            buffer_append(out, (Bytes){before.data, before.size - rest.size});
        else if (character != INVISIBLE)
            buffer_append_byte(out, (uint8_t)character);
    }
    buffer_append(out, bytes_after(address->path, size));
}

bool typed_address_read_numeric(const char *text, NetAddress *address) {
    TypedAddress typed = typed_address_read(text);
    uint32_t port = 0;
    return !typed.problem && !typed.is_invitation &&
           (!typed.port[0] || parse_uint(typed.port, 0, UINT16_MAX, &port)) &&
           address_parse(typed.host, (uint16_t)port, address);
}
