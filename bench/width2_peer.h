/* The baseline: Figure 3, repaired, with one M4RI elimination for each half-sample. */
#ifndef BENCH_WIDTH2_PEER_H
#define BENCH_WIDTH2_PEER_H

#include <paclearn/paclearn.h>

/* Seconds for the whole run, or an estimate from one stage in every `step`. It must find the same
 * pieces as `pieces` at the stages that it visits. */
double peer_figure3(const pac_matrix *inputs, const pac_matrix *labels, const pac_pieces *pieces,
                    size_t step);

#endif
