/* Hyperscan and PCRE2, set to find the most specific of some templates written with <*>. */
#ifndef BENCH_PATTERNS_PEERS_H
#define BENCH_PATTERNS_PEERS_H

#include <paclearn/paclearn.h>

#define PEER_GAVE_UP (SIZE_MAX - 1)

/* The template's index, SIZE_MAX if none matches, or PEER_GAVE_UP. */
typedef size_t (*ask_fn)(void *matcher, const char *line, size_t length);

typedef struct peer {
    void *(*compile)(const pac_strings *templates); /* NULL if it refuses them */
    ask_fn ask;
    size_t (*value)(void *matcher, size_t variable, size_t *length); /* gives the offset */
    void (*release)(void *matcher);
} peer;

enum {
    PEER_COUNT = 3
};

extern const peer peers[PEER_COUNT];

#endif
