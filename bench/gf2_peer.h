/* The GF(2) operations that are timed, done by M4RI. */
#ifndef BENCH_GF2_PEER_H
#define BENCH_GF2_PEER_H

#include "support.h"

typedef enum operation {
    RANK,
    ECHELON,
    REDUCE,
    SOLVE,
    KERNEL,
    MULTIPLY,
    TRANSPOSE,
    INVERSE,
    OPERATIONS
} operation;

/* Small matrices come in batches, so that neither side's branches can be learned. */
typedef struct problem {
    pac_matrix *a, *b; /* b is the right side or the right factor */
    size_t rank;
    pac_matrix *answer; /* a matrix that the result must equal, where there is just one */
} problem;

/* Seconds for each problem, by the better of M4RI's two methods, not counting the copy that it
 * overwrites. Fills in the rank and the answer. */
double peer_time(operation what, problem *batch, size_t count, size_t runs);

#endif
