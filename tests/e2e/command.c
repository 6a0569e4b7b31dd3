#include "tests/e2e/command.h"

#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MOST_WORDS = 40
};

static Path log_path(pid_t id, const char *stream)
{
    char name[32];
    snprintf(name, sizeof name, "%d.%s", (int)id, stream);
    return scratch_path(name);
}

static void redirect(int descriptor, const char *stream)
{
    dup2(open(log_path(getpid(), stream).text, O_WRONLY | O_CREAT | O_TRUNC, 0600), descriptor);
}

static _Noreturn void become(char *line)
{
    Path files[MOST_WORDS];
    char *words[MOST_WORDS + 1] = {0};
    char *word = strtok(line, " ");
    for (size_t i = 0; word && i < MOST_WORDS; i++, word = strtok(NULL, " ")) {
        files[i] = scratch_path(word + 1);
        words[i] = word[0] == '%' ? files[i].text : word;
    }
    /* A failed test must not leave a window or an X server behind. */
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    redirect(STDOUT_FILENO, "out");
    redirect(STDERR_FILENO, "err");
    if (words[0]) {
        execvp(strcmp(words[0], "flipsim") == 0 ? FLIPSIM_COMMAND : words[0], words);
    }
    _exit(127);
}

Process process_start(const char *format, ...)
{
    char line[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    fflush(NULL);
    const pid_t id = fork();
    REQUIRE(id >= 0);
    if (id == 0) {
        become(line);
    }
    return (Process){id, log_path(id, "out"), log_path(id, "err")};
}

Result process_wait(Process process)
{
    int status = 0;
    REQUIRE(waitpid(process.id, &status, 0) == process.id);
    const Result result = {WIFEXITED(status) ? WEXITSTATUS(status) : -1,
                           read_whole_file(process.out.text, NULL),
                           read_whole_file(process.err.text, NULL)};
    REQUIRE(result.out && result.err);
    return result;
}

void result_free(Result *result)
{
    free(result->out);
    free(result->err);
}

json_t *result_json(Result result)
{
    json_t *document = result.status == 0 ? json_loads(result.out, 0, NULL) : NULL;
    if (!document) {
        fputs(result.err, stderr);
    }
    result_free(&result);
    REQUIRE(document);
    return document;
}
