// What the C tests assert with. The first failure ends the program.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "foeman.h"

static inline void require(bool holds, const char *what, const char *file, int line) {
    if (holds) return;
    fprintf(stderr, "%s:%d: %s\n  last error: %s\n", file, line, what, foeman_error_message());
    exit(1);
}

#define REQUIRE(holds) require(holds, #holds, __FILE__, __LINE__)
#define OK(call) REQUIRE((call) == FOEMAN_STATUS_OK)
#define FAILS(status, words, call) \
    REQUIRE((call) == FOEMAN_STATUS_##status && strstr(foeman_error_message(), words))
#define IS(text, expected) REQUIRE(strcmp(text, expected) == 0)

#define SIZED(value) &(value), sizeof(value)
#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))
#define LIST(array) array, sizeof((array)[0]), LENGTH(array)
