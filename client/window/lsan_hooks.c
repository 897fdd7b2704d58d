/* Keeps LeakSanitizer's reports to Ferry's own leaks. Other builds get nothing from this file. */
int dlclose(void *library);
const char *__lsan_default_suppressions(void); // NOLINT(bugprone-reserved-identifier)
const char *__asan_default_options(void);      // NOLINT(bugprone-reserved-identifier)

#ifdef FERRY_SANITIZED
/* What a graphics driver still holds would look leaked once it had been unloaded. */
int dlclose(void *library) {
    (void)library;
    return 0;
}

/* SDL never frees the error that it gets where there is no message bus. */
const char *__lsan_default_suppressions(void) {
    return "leak:libdbus-1.so\n";
}

/* Clang 14 guesses where a driver's thread-local data lies, and now and then crashes on its guess.
 */
const char *__asan_default_options(void) {
    return "intercept_tls_get_addr=0:print_suppressions=0";
}
#endif
