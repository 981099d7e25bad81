/* Running one job on several threads, which are joined before the call returns. */
#ifndef PACI_BASE_THREADS_H
#define PACI_BASE_THREADS_H

#include <paclearn/base.h>

typedef void (*paci_share_fn)(void *data, size_t share, size_t shares);

/* Runs shares 0 to shares - 1, at most PAC_MAX_THREADS of them. Share 0 runs on the calling thread,
 * and so does any whose thread the system refuses. The others must not use the context. */
void paci_run_shares(size_t shares, paci_share_fn run, void *data);

#endif
