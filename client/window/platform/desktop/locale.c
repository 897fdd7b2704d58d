#include "client/window/platform/locale.h"

#include "common/base/buffer.h"
#include "common/text/i18n.h"

#include <SDL.h>
#include <locale.h>
#include <stdlib.h>

const char *const language_names[] = {"automatic", "en", "zh_cn", NULL};

static Language chosen_language;

/* The result is kept, because locale_set_language overwrites LANGUAGE. */
static const char *preferred_language(void) {
    /* gettext puts these before LANG. SDL 2 puts the first after it, and omits the rest. */
    static const char *const overrides[] = {"LANGUAGE", "LC_ALL", "LC_MESSAGES"};
    static char name[128];
    for (size_t i = 0; i < COUNT_OF(overrides) && !name[0]; i++)
        if (SDL_getenv(overrides[i])) SDL_strlcpy(name, SDL_getenv(overrides[i]), sizeof name);
    if (name[0]) return name;
    SDL_Locale *locales = SDL_GetPreferredLocales();
    SDL_Locale first = locales && locales[0].language ? locales[0] : (SDL_Locale){"en", NULL};
    SDL_snprintf(name, sizeof name, "%s%s%s", first.language, first.country ? "_" : "",
                 first.country ? first.country : "");
    SDL_free(locales);
    return name;
}

/* gettext obeys LANGUAGE in any locale but C, so no Chinese locale needs to be installed. Newer
 * versions of glibc count C.UTF-8 as C, and it may be the only other locale. glibc drops a
 * territory that it does not have, so "C_ZZ.UTF-8" loads C.UTF-8 under a name that gettext accepts.
 */
static void leave_the_c_locale(void) {
    const char *chosen = setlocale(LC_MESSAGES, "");
    if (!chosen || chosen[0] == 'C') setlocale(LC_MESSAGES, "C_ZZ.UTF-8");
}

/* Changing the environment would race with other threads that read it. So the variable is added
 * once, before they start, and later calls change only its value, which none of them reads. */
static void set_language_variable(const char *value) {
    static char variable[160] = "LANGUAGE=";
    static bool is_added;
    size_t name_size = sizeof "LANGUAGE=" - 1;
    SDL_strlcpy(variable + name_size, value, sizeof variable - name_size);
    if (!is_added) is_added = putenv(variable) == 0;
}

void locale_set_language(Language language) {
    const char *const names[] = {[LANGUAGE_AUTOMATIC] = preferred_language(),
                                 [LANGUAGE_ENGLISH] = "en",
                                 [LANGUAGE_CHINESE] = "zh_CN"};
    chosen_language = language;
    set_language_variable(names[language]);
    leave_the_c_locale();
    char *programs = SDL_GetBasePath();
    Buffer folder = {0};
    buffer_printf(&folder, "%s../share/locale", programs ? programs : "/usr/bin/");
    bindtextdomain("ferry", buffer_text(&folder));
    bind_textdomain_codeset("ferry", "UTF-8");
    textdomain("ferry"); /* This also clears gettext's cache of translations. */
    buffer_free(&folder);
    SDL_free(programs);
}

bool locale_is_english(void) {
    const char *sample = N_("Settings");
    return _(sample) == sample;
}

const char *locale_han_language(void) {
    static const char *const others[][2] = {
        {"ja", "ja"}, {"ko", "ko"}, {"zh_TW", "zh-tw"}, {"zh_HK", "zh-hk"}, {"zh_MO", "zh-mo"}};
    for (size_t i = 0; i < COUNT_OF(others) && chosen_language != LANGUAGE_CHINESE; i++)
        if (SDL_strncmp(preferred_language(), others[i][0], SDL_strlen(others[i][0])) == 0)
            return others[i][1];
    return "zh-cn";
}
