/* Cancelling at every report, and running out of memory while examples are built. */
#include "suite.h"

typedef pac_status job_fn(pac_context *own, const void *data);

typedef struct watch {
    size_t live, reports_left;
} watch;

static void *allocate(void *data, size_t size)
{
    ((watch *)data)->live++;
    return malloc(size);
}

static void release(void *data, void *block)
{
    ((watch *)data)->live--;
    free(block);
}

static bool count_down(void *data, const char *task, uint64_t done, uint64_t total)
{
    EXPECT(task && (!total || done <= total));
    return ((watch *)data)->reports_left-- > 0;
}

/* Cancels at each of the first reports, and then ever more sparsely. The job must make some. */
static void cancel_at_reports(job_fn *job, const void *data)
{
    for (size_t reports = 0;; reports += 1 + reports / 8) {
        watch books = {.reports_left = reports};
        pac_context *own = NULL;
        EXPECT_OK(pac_context_new_with_allocator(allocate, release, &books, &own));
        EXPECT_OK(pac_context_set_progress(own, count_down, &books));
        const pac_status status = job(own, data);
        pac_context_free(own);
        EXPECT(!books.live);
        EXPECT_STATUS(status, books.reports_left == SIZE_MAX ? PAC_CANCELLED : PAC_OK);
        if (status == PAC_OK) {
            EXPECT(reports > 0);
            return;
        }
    }
}

static pac_status learn(pac_context *own, const void *examples)
{
    pac_model *model = NULL;
    const pac_status status = pac_model_learn_linear(own, examples, NULL, &model);
    pac_model_free(model);
    return status;
}

static pac_status learn_groups(pac_context *own, const void *examples)
{
    pac_model *model = NULL;
    const pac_status status = pac_model_learn_linear_groups(own, examples, NULL, &model);
    pac_model_free(model);
    return status;
}

START_TEST(learning_from_many_rows_may_be_cancelled)
{
    pac_matrix *inputs = random_matrix(20000, 20);
    pac_matrix *rule = random_matrix(33, 21);
    pac_matrix *outputs = apply_rule(rule, inputs);
    *paci_row(outputs, 77) ^= UINT32_MAX;
    pac_examples *examples = examples_from(inputs, outputs);
    cancel_at_reports(learn, examples);
    pac_examples_free(examples);
    for (size_t i = 0; i < outputs->rows; i++)
        *paci_row(outputs, i) &= 7;
    examples = examples_from(inputs, outputs);
    cancel_at_reports(learn_groups, examples);
    pac_examples_free(examples);
    pac_matrix_free(inputs);
    pac_matrix_free(rule);
    pac_matrix_free(outputs);
}
END_TEST

static pac_status sample(pac_context *own, const void *model)
{
    pac_random random = paci_random_from(1);
    pac_examples *examples = NULL;
    const pac_status status = pac_model_sample(own, model, 1100, &random, &examples);
    pac_examples_free(examples);
    return status;
}

typedef struct showing {
    const pac_model *model;
    const pac_view *view; /* NULL for the file */
} showing;

static pac_status show(pac_context *own, const void *data)
{
    const showing *job = data;
    FILE *stream = fopen("/dev/null", "w");
    EXPECT(stream);
    const pac_status status = job->view ? pac_model_show(own, job->model, *job->view, stream)
                                        : pac_model_write(own, job->model, stream);
    fclose(stream);
    return status;
}

START_TEST(using_a_large_model_may_be_cancelled)
{
    pac_matrix *inputs = random_matrix(900, 1024);
    pac_matrix *outputs = random_matrix(900, 1100);
    pac_examples *examples = examples_from(inputs, outputs);
    pac_model *model = NULL;
    EXPECT_OK(pac_model_learn_linear(ctx, examples, NULL, &model));
    cancel_at_reports(sample, model);
    cancel_at_reports(show, &(showing){model, NULL});
    cancel_at_reports(show, &(showing){model, &(pac_view){PAC_VIEW_TEXT}});
    cancel_at_reports(show, &(showing){model, &(pac_view){PAC_VIEW_C}});
    pac_model_free(model);
    pac_examples_free(examples);
    pac_matrix_free(inputs);
    pac_matrix_free(outputs);
}
END_TEST

static const char *give_a_byte(void *data, char *buffer, size_t capacity, size_t *length)
{
    const char **text = data;
    *buffer = **text;
    *length = capacity && **text;
    *text += *length;
    return NULL;
}

static pac_status read_matrix(pac_context *own, const void *data)
{
    const char *text = data;
    pac_source *source = NULL;
    pac_matrix *matrix = NULL;
    EXPECT_OK(pac_source_new(own, "file", give_a_byte, (void *)&text, &source));
    const pac_matrix_format format = *text == 'P'   ? PAC_MATRIX_PBM
                                     : *text == '%' ? PAC_MATRIX_MARKET
                                     : *text == 'x' ? PAC_MATRIX_DIMACS
                                     : *text == '3' ? PAC_MATRIX_ALIST
                                                    : PAC_MATRIX_DENSE;
    const pac_status status = pac_matrix_read(own, source, format, &matrix);
    pac_matrix_free(matrix);
    pac_source_free(source);
    return status;
}

static pac_status read_pla(pac_context *own, const void *data)
{
    const char *text = data;
    pac_source *source = NULL;
    pac_examples *examples = NULL;
    EXPECT_OK(pac_source_new(own, "file", give_a_byte, (void *)&text, &source));
    const pac_status status = pac_examples_read_bits(own, source, PAC_BITS_PLA, &examples);
    pac_examples_free(examples);
    pac_source_free(source);
    return status;
}

START_TEST(reading_may_be_cancelled)
{
    cancel_at_reports(read_matrix, "3 2\n2 2\n1 2 1\n2 2\n1 0\n1 2\n2 0\n1 2\n2 3\n");
    cancel_at_reports(read_matrix, "%%MatrixMarket matrix array real general\n2 2\n1\n0\n1\n1\n");
    cancel_at_reports(read_matrix, "P1\n3 2\n110\n011\n");
    cancel_at_reports(read_matrix, "P4\n8 4\nabcd");
    cancel_at_reports(read_matrix, "x1 2 0\nx2 3 0\n");
    cancel_at_reports(read_matrix, "1 1 0\n0 1 1\n");
    cancel_at_reports(read_pla, ".i 3\n.o 1\n.ilb a b c\n1-- 1\n-1- 1\n.e\n");
}
END_TEST

static pac_status copy_all(pac_context *failing, const pac_examples *examples)
{
    pac_examples *copy = NULL;
    pac_status status = pac_examples_new_like(failing, examples, &copy);
    for (size_t i = 0; i < 9 && status == PAC_OK; i++) {
        status = pac_examples_add_from(failing, copy, examples, i % pac_examples_count(examples));
        EXPECT(pac_examples_count(copy) == i + (status == PAC_OK));
        EXPECT(!pac_examples_known(copy) ||
               pac_matrix_rows(pac_examples_known(copy)) == pac_examples_count(copy));
    }
    pac_examples_free(copy);
    return status;
}

static pac_status build_bits(pac_context *failing, void *data)
{
    (void)data;
    pac_shape *shape = NULL;
    pac_examples *examples = NULL;
    pac_status status = pac_shape_new(failing, &shape);
    for (size_t i = 0; i < 3 && status == PAC_OK; i++) {
        status = pac_shape_add(failing, shape, (pac_role)i, PAC_NOTATION_HEX, 4, "name", i);
        EXPECT(pac_shape_columns(shape) == i + (status == PAC_OK));
    }
    if (status == PAC_OK)
        status = pac_examples_new_shaped(failing, shape, &examples);
    for (uint64_t i = 0; i < 3 && status == PAC_OK; i++)
        status =
            pac_examples_add_row(failing, examples, &i, &i, i == 1 ? &i : NULL, (size_t)(3 * i));
    if (status == PAC_OK)
        status = copy_all(failing, examples);
    pac_examples_free(examples);
    pac_shape_free(shape);
    return status;
}

static pac_status build_text(pac_context *failing, void *data)
{
    (void)data;
    pac_examples *examples = NULL;
    pac_status status = pac_examples_new_text(failing, PAC_EXAMPLES_LABELLED, &examples);
    for (size_t i = 0; i < 3 && status == PAC_OK; i++)
        status = pac_examples_add_text(failing, examples, "line", 4, "abc", i);
    if (status == PAC_OK)
        status = copy_all(failing, examples);
    pac_examples_free(examples);
    return status;
}

START_TEST(a_failed_allocation_leaves_the_examples_as_they_were)
{
    test_each_allocation(build_bits, NULL);
    test_each_allocation(build_text, NULL);
}
END_TEST

START_TEST(examples_are_no_wider_than_a_model_file_may_be)
{
    pac_examples *examples = NULL;
    EXPECT_STATUS(pac_examples_new_bits(ctx, PAC_MAX_BITS + 1, 1, &examples), PAC_ERR_LIMIT);
    EXPECT_STATUS(pac_examples_new_bits(ctx, 1, PAC_MAX_BITS + 1, &examples), PAC_ERR_LIMIT);
}
END_TEST

TCase *fault_tests(void)
{
    TCase *tests = test_case("faults");
    tcase_add_test(tests, learning_from_many_rows_may_be_cancelled);
    tcase_add_test(tests, using_a_large_model_may_be_cancelled);
    tcase_add_test(tests, reading_may_be_cancelled);
    tcase_add_test(tests, a_failed_allocation_leaves_the_examples_as_they_were);
    tcase_add_test(tests, examples_are_no_wider_than_a_model_file_may_be);
    return tests;
}
