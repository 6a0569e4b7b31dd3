#define _GNU_SOURCE
#include "workloads/launch/child.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    GRACE_MS = 2000,
    WAIT_STEP_MS = 5,
    OWN_VARIABLES = 3,
};

/* Returns "NAME=FIRST:what it was", or NULL without memory. */
static char *prepend_to_list(const char *name, const char *first)
{
    const char *old = getenv(name);
    char *text = NULL;
    return asprintf(&text, "%s=%s%s%s", name, first, old && *old ? ":" : "", old ? old : "") < 0
               ? NULL
               : text;
}

static bool have_one_name(const char *a, const char *b)
{
    return strncmp(a, b, strcspn(a, "=") + 1) == 0;
}

/* The first OWN_VARIABLES entries are on the heap. The loader ignores the one path given the other.
 */
static char **make_environment(const char *layer_directory, int socket, int memory)
{
    size_t count = 0;
    struct stat status;
    while (environ[count]) {
        count++;
    }
    char **made = fstat(socket, &status) == 0
                      ? (char **)calloc(OWN_VARIABLES + count + 1, sizeof *made)
                      : NULL;
    if (!made) {
        return NULL;
    }
    made[0] = prepend_to_list(getenv("VK_LAYER_PATH") ? "VK_LAYER_PATH" : "VK_ADD_LAYER_PATH",
                              layer_directory);
    made[1] = prepend_to_list("VK_INSTANCE_LAYERS", LAUNCH_LAYER_NAME);
    if (asprintf(&made[2], LAUNCH_VARIABLE "=%d,%d,%ju", socket, memory, (uintmax_t)status.st_ino) <
        0) {
        made[2] = NULL;
    }
    for (size_t from = 0, to = OWN_VARIABLES; from < count; from++) {
        bool is_replaced = false;
        for (size_t own = 0; own < OWN_VARIABLES; own++) {
            is_replaced |= made[own] && have_one_name(made[own], environ[from]);
        }
        made[to] = is_replaced ? NULL : environ[from];
        to += !is_replaced;
    }
    return made;
}

/* Returns an error number. Unlike execvp(), posix_spawnp() never hands a file to a shell. */
static int spawn(Child *child, const ChildDesc *desc, int socket, int memory)
{
    char **environment = make_environment(desc->layer_directory, socket, memory);
    posix_spawn_file_actions_t actions;
    int failure = environment && environment[0] && environment[1] && environment[2]
                      ? posix_spawn_file_actions_init(&actions)
                      : ENOMEM;
    if (!failure) {
        failure = desc->keeps_off_stdout
                      ? posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO)
                      : 0;
        failure = failure ? failure
                          : posix_spawnp(&child->pid, desc->arguments[0], &actions, NULL,
                                         desc->arguments, environment);
        posix_spawn_file_actions_destroy(&actions);
    }
    for (size_t own = 0; environment && own < OWN_VARIABLES; own++) {
        free(environment[own]);
    }
    free((void *)environment);
    return failure;
}

/* Pages cost nothing until they are written. The seals keep the child from cutting them away. */
static int share_memory(Child *child)
{
    const int memory = memfd_create("flipsim-frame", MFD_ALLOW_SEALING);
    void *pixels =
        memory >= 0 && ftruncate(memory, LAUNCH_MEMORY_BYTES) == 0 &&
                fcntl(memory, F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL) == 0
            ? mmap(NULL, LAUNCH_MEMORY_BYTES, PROT_READ, MAP_SHARED, memory, 0)
            : MAP_FAILED;
    child->pixels = pixels == MAP_FAILED ? NULL : pixels;
    return memory;
}

bool child_start(Child *child, const ChildDesc *desc, Error *error)
{
    int ends[2] = {-1, -1};
    *child = (Child){0};
    const int memory = share_memory(child);
    const int failure = child->pixels && socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends) == 0 &&
                                fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0
                            ? spawn(child, desc, ends[1], memory)
                            : errno;
    child->socket = ends[0];
    close(ends[1]);
    close(memory);
    if (failure) {
        child->pid = 0;
        child_end(child, CHILD_IS_SILENT);
    }
    return !failure ||
           FAIL(error, "cannot start %.200s: %s; give a program that is in PATH, or its path",
                desc->arguments[0], strerror(failure));
}

ChildState child_state(const Child *child)
{
    siginfo_t info = {0};
    if (waitid(P_PID, (id_t)child->pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0) {
        return CHILD_SUCCEEDED; /* SIGCHLD is ignored, so its status is lost */
    }
    if (info.si_pid == 0) {
        return CHILD_RUNNING;
    }
    return info.si_code == CLD_EXITED && info.si_status == 0 ? CHILD_SUCCEEDED : CHILD_FAILED;
}

Received child_receive(const Child *child, int timeout_ms, LaunchRequest *request)
{
    if (poll(&(struct pollfd){child->socket, POLLIN, 0}, 1, timeout_ms) <= 0) {
        return RECEIVED_NOTHING;
    }
    const ssize_t size_bytes =
        recv(child->socket, request, sizeof *request, MSG_TRUNC | MSG_DONTWAIT);
    if (size_bytes <= 0) {
        return size_bytes < 0 && (errno == EINTR || errno == EAGAIN) ? RECEIVED_NOTHING
                                                                     : RECEIVED_END;
    }
    return size_bytes == sizeof *request ? RECEIVED_REQUEST : RECEIVED_RUBBISH;
}

void child_send(const Child *child, const LaunchReply *reply)
{
    if (send(child->socket, reply, sizeof *reply, MSG_NOSIGNAL | MSG_DONTWAIT) < 0) {
        shutdown(child->socket, SHUT_RDWR);
    }
}

static bool ends_soon(Child *child, int *status)
{
    for (int waited_ms = 0; child->pid && waited_ms < GRACE_MS; waited_ms += WAIT_STEP_MS) {
        if (waitpid(child->pid, status, WNOHANG) != 0) {
            child->pid = 0;
        } else {
            poll(NULL, 0, WAIT_STEP_MS);
        }
    }
    return !child->pid;
}

int child_end(Child *child, ChildEnding ending)
{
    int status = 0;
    close(child->socket);
    child->socket = -1;
    if (child->pixels) {
        munmap((void *)child->pixels, LAUNCH_MEMORY_BYTES);
        child->pixels = NULL;
    }
    if (!child->pid || (ending != CHILD_IS_SILENT && ends_soon(child, &status))) {
        return ending == CHILD_IS_LEAVING ? status : 0;
    }
    kill(child->pid, SIGTERM);
    kill(child->pid, SIGCONT);
    if (!ends_soon(child, &status)) {
        kill(child->pid, SIGKILL);
        ends_soon(child, &status);
    }
    return 0;
}
