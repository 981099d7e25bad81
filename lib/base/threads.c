#include "base/threads.h"

#include <pthread.h>
#include <signal.h>

typedef struct share {
    paci_share_fn run;
    void *data;
    size_t index, count;
    pthread_t thread;
    bool started;
} share;

static void *run_share(void *argument)
{
    const share *own = argument;
    own->run(own->data, own->index, own->count);
    return NULL;
}

void paci_run_shares(size_t shares, paci_share_fn run, void *data)
{
    share others[PAC_MAX_THREADS];
    /* New threads inherit the mask, so the host's handlers keep running on the host's threads. */
    sigset_t all;
    sigset_t saved;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &saved);
    for (size_t i = 1; i < shares; i++) {
        others[i] = (share){.run = run, .data = data, .index = i, .count = shares};
        others[i].started = !pthread_create(&others[i].thread, NULL, run_share, &others[i]);
    }
    pthread_sigmask(SIG_SETMASK, &saved, NULL);
    run(data, 0, shares);
    for (size_t i = 1; i < shares; i++) {
        if (others[i].started)
            pthread_join(others[i].thread, NULL);
        else
            run_share(&others[i]);
    }
}
