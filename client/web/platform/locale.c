#include "client/window/platform/locale.h"

#include "client/web/platform/linkage.h"
#include "common/text/i18n.h"

#include <stdio.h>

WEB_IMPORT(locale, prefers_chinese) bool page_prefers_chinese(void);
/* Appends the tag of the language whose forms of Chinese characters the user expects. */
WEB_IMPORT(locale, get_han_language) void page_get_han_language(Buffer *tag);
WEB_IMPORT(locale, set_page_language) void page_set_language(const char *tag);
WEB_IMPORT(locale, start_download) void page_start_download(const char *name);
/* Returns true once when the download has ended, and appends the file unless it failed. */
WEB_IMPORT(locale, take_download) bool page_take_download(Buffer *content);

static const char CHINESE_FILE[] = "zh_CN.mo";

static Buffer chinese_content; /* Translated text points into this, so it is never freed. */
static MoFile chinese;
static bool is_downloading;

void locale_set_language(Language language) {
    bool wants_chinese =
        language == LANGUAGE_AUTOMATIC ? page_prefers_chinese() : language == LANGUAGE_CHINESE;
    if (wants_chinese && chinese.count == 0 && !is_downloading) {
        is_downloading = true;
        page_start_download(CHINESE_FILE);
    }
    set_translation(wants_chinese ? chinese : (MoFile){0});
    page_set_language(locale_is_english() ? "en" : "zh-CN");
}

/* After a failure, the file is asked for again when the user next chooses the language. */
bool locale_poll_download(void) {
    if (!is_downloading || !page_take_download(&chinese_content)) return false;
    is_downloading = false;
    if (chinese_content.size == 0) return false;
    Error err;
    if (mo_file_parse(&chinese, buffer_bytes(&chinese_content), CHINESE_FILE, &err)) return true;
    fprintf(stderr, "ferry: %s\n", err.message);
    buffer_free(&chinese_content);
    return false;
}

bool locale_is_downloading(void) {
    return is_downloading;
}

const char *locale_han_language(void) {
    static Buffer preferred;
    if (preferred.size == 0) page_get_han_language(&preferred);
    return locale_is_english() ? buffer_text(&preferred) : "zh-CN";
}
