/* Making a pattern stricter in ways that some of its lines all allow. */
#ifndef PACI_COVER_TIGHTEN_H
#define PACI_COVER_TIGHTEN_H

#include "cover/maps.h"
#include "cover/prune.h"

enum {
    PACI_MAX_WITNESSES = 32
};

typedef struct paci_witnesses {
    size_t lines[PACI_MAX_WITNESSES];
    size_t count;
} paci_witnesses;

typedef struct paci_tightening {
    paci_maps maps;
    size_t distinct; /* the values that a variable must take before another can be its repeat */
    bool trim;       /* whether bytes that start or end all its values become constants */
} paci_tightening;

/* Joins variables whose values are equal on every witness, under one of the maps or none. `loose`
 * has no repeats. Replaces the contents of `tight`; PAC_NO if it would be the same as `loose`. */
pac_status paci_tighten(paci_pruner *pruner, const pac_pattern *loose,
                        const paci_witnesses *witnesses, paci_tightening how, pac_pattern *tight);

#endif
