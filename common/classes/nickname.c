#include "common/classes/nickname.h"

#include "common/base/utf8.h"
#include "common/text/i18n.h"

#include <stdio.h>
#include <string.h>

/* Every pair is friendly, so that no pupil is teased for theirs. */
static const char *const adjectives[] = {
    N_("Amber"),  N_("Bold"),   N_("Brave"),  N_("Bright"), N_("Cheerful"), N_("Clever"),
    N_("Cosmic"), N_("Daring"), N_("Eager"),  N_("Gentle"), N_("Golden"),   N_("Happy"),
    N_("Jolly"),  N_("Keen"),   N_("Lively"), N_("Lucky"),  N_("Merry"),    N_("Mighty"),
    N_("Nimble"), N_("Noble"),  N_("Silver"), N_("Sunny"),  N_("Swift"),    N_("Wise")};

static const char *const animals[] = {
    N_("Badger"), N_("Crane"), N_("Deer"),  N_("Dolphin"), N_("Eagle"), N_("Falcon"),
    N_("Finch"),  N_("Fox"),   N_("Gecko"), N_("Heron"),   N_("Koala"), N_("Lark"),
    N_("Lion"),   N_("Lynx"),  N_("Otter"), N_("Owl"),     N_("Panda"), N_("Penguin"),
    N_("Puffin"), N_("Robin"), N_("Seal"),  N_("Swan"),    N_("Tiger"), N_("Zebra")};

_Static_assert(COUNT_OF(adjectives) * COUNT_OF(animals) == NICKNAME_COUNT, "a pair for each");
_Static_assert((int)NICKNAME_COUNT >= (int)MAX_PUPILS, "a nickname for each pupil");

Nickname nickname_of(uint32_t number) {
    Nickname nickname;
    snprintf(nickname.text, sizeof nickname.text, "%s %s", adjectives[number / COUNT_OF(animals)],
             animals[number % COUNT_OF(animals)]);
    return nickname;
}

/* Returns NULL if the list lacks the word. */
static const char *find_word(const char *const *words, size_t count, Bytes word) {
    for (size_t i = 0; i < count; i++)
        if (bytes_equal(bytes_of_text(words[i]), word)) return words[i];
    return NULL;
}

Nickname nickname_translate(const char *name) {
    size_t first = strcspn(name, " ");
    const char *adjective =
        find_word(adjectives, COUNT_OF(adjectives), (Bytes){(const uint8_t *)name, first});
    const char *animal = adjective && name[first] ? find_word(animals, COUNT_OF(animals),
                                                              bytes_of_text(name + first + 1))
                                                  : NULL;
    Buffer text = {0};
    if (animal)
        buffer_printf(&text, C_("nickname", "%s %s"), _(adjective), _(animal));
    else
        buffer_append_text(&text, strcmp(name, TEACHER_NAME) == 0 ? _("Teacher") : name);
    Nickname translated;
    text_copy(translated.text, sizeof translated.text, buffer_text(&text));
    buffer_free(&text);
    return translated;
}
