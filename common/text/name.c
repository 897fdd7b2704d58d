#include "common/text/name.h"

#include "common/math/hash.h"
#include "common/text/confusables.h"
#include "common/text/unicode.h"

#include <stdio.h>
#include <stdlib.h>
#include <utf8proc.h>

static uint64_t hash_folded(Bytes text) {
    Buffer folded = {0};
    text_fold(&folded, text);
    uint64_t hash = hash_bytes(buffer_bytes(&folded));
    buffer_free(&folded);
    return hash;
}

Name name_from_text(const char *text) {
    Name name;
    text_copy(name.text, sizeof name.text, text);
    name.folded_hash = hash_folded(bytes_of_text(name.text));
    Buffer skeleton = {0};
    confusables_skeleton(&skeleton, bytes_of_text(name.text));
    name.folded_skeleton_hash = hash_folded(buffer_bytes(&skeleton));
    for (size_t i = 0; i < skeleton.size; i++)
        if (skeleton.data[i] == 'I') skeleton.data[i] = 'l';
    name.skeleton_hash = hash_bytes(buffer_bytes(&skeleton));
    buffer_free(&skeleton);
    return name;
}

bool names_look_alike(const Name *a, const Name *b) {
    return a->folded_hash == b->folded_hash || a->skeleton_hash == b->skeleton_hash ||
           a->folded_skeleton_hash == b->folded_skeleton_hash;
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
    if (fits) *name = name_from_text(composed);
    free(composed);
    return fits || error_set(err, REASON_BAD_NAME, "%s can have at most %d characters. Shorten it.",
                             what, MAX_NAME_CHARACTERS);
}

Name name_with_suffix(const Name *name, uint32_t number) {
    char text[MAX_NAME + 16];
    snprintf(text, sizeof text, "%s (%u)", name->text, number);
    return name_from_text(text);
}
