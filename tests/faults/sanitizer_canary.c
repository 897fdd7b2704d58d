/* Commits the error that its argument names, so that tests/sanitizers can check that it is
 * detected. */
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static volatile int number;
static char *volatile block;

static void *count(void *unused) {
    for (int i = 0; i < 100000; i++) number++;
    return unused;
}

static void race(void) {
    pthread_t thread;
    if (pthread_create(&thread, NULL, count, NULL) != 0) return;
    count(NULL);
    pthread_join(thread, NULL);
}

int main(int argument_count, char **arguments) {
    const char *mistake = argument_count > 1 ? arguments[1] : "";
    volatile int largest = INT_MAX;
    volatile double huge = 1e30;
    block = calloc(8, 1);
    if (strcmp(mistake, "overflow") == 0) block[8] = 1;
    if (strcmp(mistake, "sum") == 0) number = largest + 1;
    if (strcmp(mistake, "cast") == 0) number = (int)huge;
    if (strcmp(mistake, "race") == 0) race();
    /* It leaks several blocks, because a stale copy of a pointer can hide one leak. */
    for (int i = 0; i < 9 && strcmp(mistake, "leak") == 0; i++) block = malloc(8);
    free(block);
    if (argument_count > 2) {
        puts("done");
        fflush(stdout);
        getchar();
    }
    return 0;
}
