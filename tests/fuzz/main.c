/* Stands in for libFuzzer in ordinary builds: runs each seed, then seeded mutations of it. */
#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/fuzz/fuzz.h"

enum {
    MUTANTS_PER_SEED = 300
};

static void run_mutant(const char *seed, size_t seed_bytes, Random *random)
{
    const uint32_t whole = (uint32_t)seed_bytes;
    const uint32_t size = random_below(random, 4) ? whole : 1 + random_below(random, whole);
    uint8_t *mutant = malloc(size);
    REQUIRE(mutant);
    memcpy(mutant, seed, size);
    for (uint32_t edits = 1 + random_below(random, 4); edits > 0; edits--) {
        const uint8_t borrowed = mutant[random_below(random, size)];
        const uint8_t value = random_below(random, 2) ? borrowed : (uint8_t)random_next(random);
        mutant[random_below(random, size)] = value;
    }
    LLVMFuzzerTestOneInput(mutant, size);
    free(mutant);
}

static void run_seed(const char *directory, const char *name)
{
    char path[1024];
    snprintf(path, sizeof path, "%s/%s", directory, name);
    size_t size = 0;
    char *seed = read_whole_file(path, &size);
    REQUIRE(seed && size > 0);
    LLVMFuzzerTestOneInput((const uint8_t *)seed, size);
    Random random = {size};
    for (int i = 0; i < MUTANTS_PER_SEED; i++) {
        run_mutant(seed, size, &random);
    }
    free(seed);
}

int main(int argc, char **argv)
{
    DIR *directory = argc == 2 ? opendir(argv[1]) : NULL;
    if (!directory) {
        fprintf(stderr, "usage: %s SEED_DIRECTORY\n", argv[0]);
        return EXIT_FAILURE;
    }
    int seeds = 0;
    for (const struct dirent *entry; (entry = readdir(directory));) {
        if (entry->d_name[0] != '.') {
            run_seed(argv[1], entry->d_name);
            seeds++;
        }
    }
    closedir(directory);
    printf("%d seeds, %d mutants of each\n", seeds, MUTANTS_PER_SEED);
    return seeds > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
