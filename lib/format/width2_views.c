#include "format/width2_views.h"

#include "format/shape_file.h"

void paci_spell_input(const paci_spelling *spelling, size_t position, size_t operand)
{
    const size_t bit = paci_layout_column(spelling->layout, position, operand);
    if (spelling->names)
        spelling->write_name(paci_name_bit(spelling->names, PAC_ROLE_INPUT, bit, "").text,
                             spelling->stream);
    else
        fprintf(spelling->stream, "%s%zu%s", spelling->before, bit, spelling->after);
}

void paci_spell_test(const paci_spelling *spelling, const paci_piece *piece)
{
    for (size_t operand = 0; operand < paci_symbol_bits(spelling->layout.symbols); operand++) {
        fputs(operand ? spelling->both : "", spelling->stream);
        paci_spell_input(spelling, piece->stage, operand);
        fprintf(spelling->stream, "%s%zu", spelling->equals, piece->symbol >> operand & 1);
    }
}

void paci_spell_term(const paci_spelling *spelling, size_t term)
{
    const size_t per_stage = spelling->layout.symbols - 1;
    for (size_t factors = term % per_stage + 1; factors;) {
        paci_spell_input(spelling, term / per_stage, paci_lowest_bit(factors));
        factors &= factors - 1;
        if (factors)
            fputs(spelling->names ? " & " : "&", spelling->stream);
    }
}

void paci_write_seen(FILE *stream, const paci_width2_rule *rule, size_t index, size_t bits,
                     const char *separator)
{
    const char *bytes = paci_strings_at(&rule->seen.keys, index).bytes;
    for (size_t bit = 0; bit < bits; bit++) {
        uint64_t word = 0;
        memcpy(&word, bytes + bit / 64 * sizeof word, sizeof word);
        fputs(bit ? separator : "", stream);
        fputc(paci_bit(&word, bit % 64) ? '1' : '0', stream);
    }
}
