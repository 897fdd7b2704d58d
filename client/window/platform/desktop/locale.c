#include "client/window/platform/locale.h"

#include "common/base/file.h"
#include "common/os/files.h"
#include "common/text/i18n.h"

#include <SDL.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    char language[32];
    Buffer content;
    MoFile file; /* zeroed if the language has no translation */
} Translation;

/* These are never freed, because translated text points into them. */
static LIST_OF(Translation) translations;
static Language chosen_language;

/* Returns locale names such as zh_CN.UTF-8, separated by colons. The order is gettext's. */
static const char *preferred_languages(void) {
    static const char *const variables[] = {"LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"};
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *value = getenv(variables[i]);
        if (value && *value) return value;
    }
    return "en";
}

static void read_translation(Translation *translation) {
    char *programs = SDL_GetBasePath();
    Buffer path = {0};
    buffer_printf(&path, "%s../share/locale/%s/LC_MESSAGES/ferry.mo",
                  programs ? programs : "/usr/bin/", translation->language);
    const char *name = buffer_text(&path);
    Error err;
    if (file_exists(name) &&
        !(file_read(name, MAX_MO_FILE_SIZE, &translation->content, &err) &&
          mo_file_parse(&translation->file, buffer_bytes(&translation->content), name, &err)))
        fprintf(stderr, "ferry: %s\n", err.message);
    buffer_free(&path);
    SDL_free(programs);
}

/* The language's name is the start of `locale`, up to any of the characters in `ends`. */
static MoFile translation_for(const char *locale, const char *ends) {
    Translation wanted = {0};
    snprintf(wanted.language, sizeof wanted.language, "%.*s", (int)strcspn(locale, ends), locale);
    for (size_t i = 0; i < translations.count; i++)
        if (strcmp(translations.items[i].language, wanted.language) == 0)
            return translations.items[i].file;
    read_translation(&wanted);
    if (LIST_PUSH(translations, wanted)) return wanted.file;
    buffer_free(&wanted.content);
    return (MoFile){0};
}

/* Tries each locale in turn, first with its territory and then without, until one is English. */
static MoFile first_translation(const char *locales) {
    MoFile file = {0};
    while (*locales && file.count == 0) {
        file = translation_for(locales, ":.@/");
        if (file.count == 0) file = translation_for(locales, ":.@/_");
        if (strncmp(locales, "en", 2) == 0 && strcspn(locales, ":.@_") == 2) break;
        locales += strcspn(locales, ":");
        locales += strspn(locales, ":");
    }
    return file;
}

void locale_set_language(Language language) {
    const char *const names[] = {[LANGUAGE_AUTOMATIC] = preferred_languages(),
                                 [LANGUAGE_ENGLISH] = "en",
                                 [LANGUAGE_CHINESE] = "zh_CN"};
    chosen_language = language;
    set_translation(first_translation(names[language]));
}

bool locale_poll_download(void) {
    return false;
}

bool locale_is_downloading(void) {
    return false;
}

const char *locale_han_language(void) {
    static const char *const others[][2] = {
        {"ja", "ja"}, {"ko", "ko"}, {"zh_TW", "zh-tw"}, {"zh_HK", "zh-hk"}, {"zh_MO", "zh-mo"}};
    for (size_t i = 0; i < COUNT_OF(others) && chosen_language != LANGUAGE_CHINESE; i++)
        if (strncmp(preferred_languages(), others[i][0], strlen(others[i][0])) == 0)
            return others[i][1];
    return "zh-cn";
}
