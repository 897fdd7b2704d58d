#include "common/text/name.h"

#include "common/math/hash.h"
#include "common/text/unicode.h"

#include <stdio.h>
#include <stdlib.h>
#include <utf8proc.h>

static Name make_name(const char *text) {
    Name name;
    text_copy(name.text, sizeof name.text, text);
    Buffer folded = {0};
    text_fold(&folded, bytes_of_text(name.text));
    name.folded_hash = hash_bytes(buffer_bytes(&folded));
    buffer_free(&folded);
    return name;
}

bool name_parse(Bytes typed, const char *what, Name *name, Error *err) {
    if (!text_is_utf8(typed))
        return error_set(err, REASON_BAD_NAME, "%s is not valid UTF-8 text. Choose another.", what);
    if (!text_is_printable(typed))
        return error_set(err, REASON_BAD_NAME,
                         "%s must not hold control characters. Choose another.", what);
    if (!text_is_visible(typed))
        return error_set(err, REASON_BAD_NAME, "%s needs at least one visible character.", what);

    Buffer clean = {0};
    text_clean_line(&clean, typed);
    char *composed = clean.failed ? NULL : (char *)utf8proc_NFC(clean.data);
    buffer_free(&clean);
    if (!composed) return error_out_of_memory(err);
    bool fits = text_length(bytes_of_text(composed)) <= MAX_NAME_CHARACTERS;
    if (fits) *name = make_name(composed);
    free(composed);
    return fits || error_set(err, REASON_BAD_NAME, "%s can have at most %d characters. Shorten it.",
                             what, MAX_NAME_CHARACTERS);
}

Name name_with_suffix(const Name *name, uint32_t number) {
    char text[MAX_NAME + 16];
    snprintf(text, sizeof text, "%s (%u)", name->text, number);
    return make_name(text);
}
