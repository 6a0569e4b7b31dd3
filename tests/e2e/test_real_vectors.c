/* The reference vectors, compared here as well as by the command. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/e2e/results.h"

static bool pixels_agree(json_t *vector, json_t *result)
{
    const json_t *expected = json_object_get(vector, "expect");
    const json_t *actual = json_object_get(result, "pixels");
    if (!expected) {
        return !actual && json_object_get(result, "error");
    }
    const uint64_t mask = strtoull(text_at(vector, "mask"), NULL, 16);
    bool agree = json_array_size(actual) == json_array_size(expected);
    for (size_t i = 0; agree && i < json_array_size(expected); i++) {
        const uint64_t a = strtoull(json_string_value(json_array_get(actual, i)), NULL, 16) & mask;
        const uint64_t b =
            strtoull(json_string_value(json_array_get(expected, i)), NULL, 16) & mask;
        for (unsigned shift = 0; shift < 64; shift += 8) {
            agree &= abs((int)(a >> shift & 0xff) - (int)(b >> shift & 0xff)) <=
                     number_at(vector, "tolerance");
        }
    }
    return agree;
}

static void check_file(const char *stem, const char *arguments)
{
    char name[80];
    snprintf(name, sizeof name, "vectors/%s.jsonl", stem);
    const Path path = shared_data_path(name);
    Result run = FLIPSIM("golden %s %s", path.text, arguments);
    char *text = read_whole_file(path.text, NULL);
    REQUIRE(text && *text);
    CHECK_EQUAL(run.status, 0);
    for (char *inputs = text, *outputs = run.out; inputs && *inputs;) {
        json_t *vector = json_loads(strsep(&inputs, "\n"), 0, NULL);
        json_t *result = outputs ? json_loads(strsep(&outputs, "\n"), 0, NULL) : NULL;
        REQUIRE(vector && result);
        check_true(pixels_agree(vector, result), text_at(vector, "name"), __FILE__, __LINE__);
        json_decref(vector);
        json_decref(result);
    }
    free(text);
    result_free(&run);
}

static void every_vector_passes(void)
{
    static const char *const stems[] = {
        "alphablend",
        "bitblt",
        "colorfill",
        "overlap",
        "rop3",
        "stretchblt",
        "transparentblt",
        "ddi-formula-alphablend",
        "ddi-formula-cleartypeblend",
        "ddi-formula-stretchblt",
        "ddi-formula-transparentblt",
        "convert",
        "pixman-convert",
        "depthcopy",
    };
    for (size_t i = 0; i < COUNT_OF(stems); i++) {
        check_file(stems[i], "");
        check_file(stems[i], "--set host.simd=off --set driver.dma_buffer_bytes=128");
    }
}

int main(void)
{
    static const TestCase cases[] = {TEST(every_vector_passes)};
    return RUN_TESTS(cases);
}
