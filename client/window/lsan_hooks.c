/* Limits LeakSanitizer's reports to Ferry's own leaks. It defines nothing in other builds. */
int dlclose(void *library);
const char *__lsan_default_suppressions(void); // NOLINT(bugprone-reserved-identifier)
const char *__asan_default_options(void);      // NOLINT(bugprone-reserved-identifier)

#ifdef FERRY_SANITIZED
/* Libraries stay loaded, or the memory that a graphics driver holds would look leaked. */
int dlclose(void *library) {
    (void)library;
    return 0;
}

/* SDL never frees the error that it gets when there is no D-Bus. */
const char *__lsan_default_suppressions(void) {
    return "leak:libdbus-1.so\n";
}

/* Clang 14 guesses where a driver's thread-local data is, and a wrong guess crashes it. */
const char *__asan_default_options(void) {
    return "intercept_tls_get_addr=0:print_suppressions=0";
}
#endif
