#include "gf2/system.h"

#include "base/context.h"
#include "base/memory.h"

enum {
    FEW_EQUATIONS = 16 /* up to here, one at a time beats setting up products */
};

pac_status pac_system_new(pac_context *ctx, size_t unknowns, size_t sides, pac_system **system)
{
    if (!system)
        return PACI_NULL_ARGUMENT(ctx);
    if (unknowns > SIZE_MAX / 4 || sides > SIZE_MAX / 4)
        return PACI_FAIL(ctx, PAC_ERR_LIMIT, "the system would outgrow the address space");
    pac_system *made = paci_allocate_zeroed(ctx, 1, sizeof *made);
    if (!made)
        return PAC_ERR_NOMEM;
    made->unknowns = unknowns;
    const size_t columns = 64 * paci_words(unknowns) + sides;
    pac_status status = pac_matrix_new(ctx, 0, columns, &made->equations);
    if (status == PAC_OK)
        status = pac_matrix_new(ctx, 3, columns, &made->notes);
    if (status == PAC_OK)
        *system = made;
    else
        pac_system_free(made);
    return status;
}

void pac_system_free(pac_system *system)
{
    if (!system)
        return;
    pac_matrix_free(system->equations);
    pac_matrix_free(system->notes);
    paci_free(system);
}

void pac_system_clear(pac_system *system)
{
    if (!system)
        return;
    system->equations->rows = 0;
    paci_matrix_clear(system->notes);
}

void paci_equations_copy(const paci_equations *from, size_t first, const pac_matrix *block)
{
    const size_t unknowns = from->coefficients.columns;
    const pac_matrix left = paci_view(block, 0, block->rows, 0, unknowns);
    const pac_matrix right = paci_sides(block, unknowns);
    if (unknowns) {
        const pac_matrix coefficients = paci_view_rows(&from->coefficients, first, block->rows);
        paci_matrix_assign(&left, &coefficients);
    }
    if (from->sides.words) {
        const pac_matrix sides = paci_view_rows(&from->sides, first, block->rows);
        paci_matrix_assign(&right, &sides);
    } else {
        paci_matrix_clear(&right);
    }
}

pac_equation paci_system_judge(const pac_system *system, const uint64_t *reduced)
{
    uint64_t any = 0;
    for (size_t i = paci_words(system->unknowns); i < paci_row_words(system->notes); i++) {
        paci_system_marks(system)[i] |= reduced[i];
        any |= reduced[i];
    }
    return any ? PAC_EQUATION_CONTRADICTORY : PAC_EQUATION_REDUNDANT;
}

static size_t pivots_before(const pac_system *system, size_t unknown)
{
    const uint64_t *masks = paci_system_marks(system);
    return paci_row_weight(masks, unknown / 64) +
           paci_popcount(masks[unknown / 64] & paci_low_bits(unknown % 64));
}

/* There must be room for one more row, unless the rank is full. */
static pac_equation add_one(const paci_gf2_kernel *kernel, pac_system *system, uint64_t *row)
{
    const paci_basis basis = paci_system_basis(system);
    kernel->reduce_row(row, &basis.rows, basis.masks, paci_words(basis.unknowns));
    const size_t pivot = paci_next_bit(row, 0, basis.unknowns);
    if (pivot >= basis.unknowns)
        return paci_system_judge(system, row);
    const size_t place = pivots_before(system, pivot);
    const pac_matrix above = paci_view_rows(&basis.rows, 0, place);
    kernel->clear_column(&above, pivot, row);
    uint64_t *slot = paci_row(&basis.rows, place);
    memmove(slot + basis.rows.stride, slot,
            (basis.rows.rows - place) * basis.rows.stride * sizeof *slot);
    memcpy(slot, row, paci_row_words(&basis.rows) * sizeof *slot);
    paci_set_bit(paci_system_marks(system), pivot);
    system->equations->rows++;
    return PAC_EQUATION_NEW;
}

static pac_status add_equations(pac_context *ctx, pac_system *system,
                                const paci_equations *equations, pac_equation *verdicts)
{
    const size_t count = equations->coefficients.rows;
    if (count > FEW_EQUATIONS)
        return paci_system_add_blocks(ctx, system, equations, verdicts);
    PACI_TRY(paci_matrix_reserve(ctx, system->equations,
                                 paci_min(system->equations->rows + count, system->unknowns)));
    const paci_gf2_kernel *kernel = paci_gf2_kernel_of(ctx);
    const pac_matrix row = paci_view_rows(system->notes, 1, 1);
    for (size_t i = 0; i < count; i++) {
        paci_equations_copy(equations, i, &row);
        const pac_equation verdict = add_one(kernel, system, row.words);
        if (verdicts)
            verdicts[i] = verdict;
    }
    return PAC_OK;
}

pac_status pac_system_add_rows(pac_context *ctx, pac_system *system, size_t count,
                               const uint64_t *coefficients, size_t coefficient_stride,
                               const uint64_t *sides, size_t side_stride, pac_equation *verdicts)
{
    if (!system)
        return PACI_NULL_ARGUMENT(ctx);
    const size_t side_count = pac_system_sides(system);
    PACI_TRY(paci_check_packed(ctx, count, system->unknowns, coefficients, coefficient_stride));
    if (sides)
        PACI_TRY(paci_check_packed(ctx, count, side_count, sides, side_stride));
    const paci_equations equations = {
        paci_view_words(coefficients, count, system->unknowns, coefficient_stride),
        paci_view_words(sides, count, side_count, side_stride),
    };
    return add_equations(ctx, system, &equations, verdicts);
}

pac_status pac_system_add(pac_context *ctx, pac_system *system, const uint64_t *coefficients,
                          const uint64_t *sides, pac_equation *verdict)
{
    return pac_system_add_rows(ctx, system, 1, coefficients, 0, sides, 0, verdict);
}

static paci_equations equations_of(const pac_system *system)
{
    const pac_matrix *kept = system->equations;
    return (paci_equations){paci_view(kept, 0, kept->rows, 0, system->unknowns),
                            paci_sides(kept, system->unknowns)};
}

pac_status pac_system_merge(pac_context *ctx, pac_system *system, const pac_system *other)
{
    if (!system || !other)
        return PACI_NULL_ARGUMENT(ctx);
    if (system->unknowns != other->unknowns || pac_system_sides(system) != pac_system_sides(other))
        return PACI_FAIL(ctx, PAC_ERR_ARG, "the systems differ in their unknowns or right sides");
    if (system == other)
        return PAC_OK;
    const paci_equations equations = equations_of(other);
    PACI_TRY(add_equations(ctx, system, &equations, NULL));
    paci_system_judge(system, paci_system_marks(other));
    return PAC_OK;
}

size_t pac_system_unknowns(const pac_system *system)
{
    return system ? system->unknowns : 0;
}

size_t pac_system_sides(const pac_system *system)
{
    return system ? system->notes->columns - 64 * paci_words(system->unknowns) : 0;
}

size_t pac_system_rank(const pac_system *system)
{
    return system ? system->equations->rows : 0;
}

bool pac_system_consistent(const pac_system *system, size_t side)
{
    return side < pac_system_sides(system) &&
           !paci_bit(paci_system_marks(system) + paci_words(system->unknowns), side);
}

int pac_system_value(const pac_system *system, size_t unknown, size_t side)
{
    if (unknown >= pac_system_unknowns(system) || side >= pac_system_sides(system) ||
        !paci_bit(paci_system_marks(system), unknown))
        return -1;
    const uint64_t *row = paci_row(system->equations, pivots_before(system, unknown));
    if (paci_next_bit(row, unknown + 1, system->unknowns) < system->unknowns)
        return -1;
    return paci_bit(row + paci_words(system->unknowns), side);
}

pac_status pac_system_solution(pac_context *ctx, const pac_system *system, pac_matrix **solution)
{
    if (!system || !solution)
        return PACI_NULL_ARGUMENT(ctx);
    const paci_basis basis = paci_system_basis(system);
    return paci_basis_solution(ctx, &basis, solution);
}

pac_status pac_system_kernel(pac_context *ctx, const pac_system *system, pac_matrix **basis)
{
    if (!system || !basis)
        return PACI_NULL_ARGUMENT(ctx);
    const paci_basis kept = paci_system_basis(system);
    return paci_basis_kernel(ctx, &kept, basis);
}

pac_status pac_system_equations(pac_context *ctx, const pac_system *system,
                                pac_matrix **coefficients, pac_matrix **sides)
{
    if (!system)
        return PACI_NULL_ARGUMENT(ctx);
    const paci_equations kept = equations_of(system);
    pac_matrix *left = NULL;
    if (coefficients)
        PACI_TRY(pac_matrix_copy(ctx, &kept.coefficients, &left));
    const pac_status status = sides ? pac_matrix_copy(ctx, &kept.sides, sides) : PAC_OK;
    return paci_matrix_deliver(status, left, coefficients);
}
