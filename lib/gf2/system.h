/* The layout of a system. */
#ifndef PACI_GF2_SYSTEM_H
#define PACI_GF2_SYSTEM_H

#include "gf2/basis.h"

struct pac_system {
    size_t unknowns;
    pac_matrix *equations; /* in reduced echelon form, with the sides on words of their own */
    /* Three rows shaped like an equation. The first has the pivot columns, and then the sides that
     * were contradicted; the second is scratch space, and so is the third during a bulk call. */
    pac_matrix *notes;
};

static inline uint64_t *paci_system_marks(const pac_system *system)
{
    return paci_row(system->notes, 0);
}

static inline paci_basis paci_system_basis(const pac_system *system)
{
    return (paci_basis){*system->equations, system->unknowns, paci_system_marks(system)};
}

/* Equations where the caller keeps them. `sides.words` is NULL for zeros. */
typedef struct paci_equations {
    pac_matrix coefficients, sides;
} paci_equations;

/* Fills `block`, which is shaped like the system's equations, from equation `first` on. */
void paci_equations_copy(const paci_equations *from, size_t first, const pac_matrix *block);

/* Notes the sides that an equation reduced to 0 on the left contradicts. */
pac_equation paci_system_judge(const pac_system *system, const uint64_t *reduced);

/* Adds equations a block at a time. On failure the system is unchanged. */
pac_status paci_system_add_blocks(pac_context *ctx, pac_system *system,
                                  const paci_equations *equations, pac_equation *verdicts);

#endif
