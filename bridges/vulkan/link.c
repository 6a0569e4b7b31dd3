#include "bridges/vulkan/link.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

/* Reads a decimal number that `terminator` follows, and moves *text past both. */
static bool parse_field(const char **text, char terminator, uint64_t limit, uint64_t *value)
{
    char *end;
    *value = strtoull(*text, &end, 10);
    bool is_valid = end != *text && *end == terminator && *value <= limit;
    *text = end + 1;
    return is_valid;
}

/* The variable reaches the program's children too, in which the numbers may mean other files. */
static bool find_descriptors(int *socket, int *memory)
{
    const char *text = getenv(LAUNCH_VARIABLE);
    uint64_t first, second, inode;
    if (!text || !parse_field(&text, ',', INT_MAX, &first) ||
        !parse_field(&text, ',', INT_MAX, &second) ||
        !parse_field(&text, '\0', UINT64_MAX, &inode)) {
        return false;
    }
    *socket = (int)first;
    *memory = (int)second;
    struct stat file;
    return fstat(*socket, &file) == 0 && S_ISSOCK(file.st_mode) && file.st_ino == inode &&
           fstat(*memory, &file) == 0 && (uint64_t)file.st_size == LAUNCH_MEMORY_BYTES;
}

/*
 * Many programs answer a lost surface by making another, for ever, so the process is also asked to
 * end. Every timed run ends this way, which is why nothing is printed.
 */
static void lose(Link *link)
{
    if (!link->lost) {
        link->lost = true;
        kill(getpid(), SIGTERM);
        pthread_cond_broadcast(&link->changed);
    }
}

/* A program that is not drawing would never notice that the simulator has gone. */
static void *watch(void *argument)
{
    Link *link = argument;
    struct pollfd hangup = {.fd = link->socket};
    while (poll(&hangup, 1, -1) < 0 && errno == EINTR) {
    }
    link_lock(link);
    lose(link);
    link_unlock(link);
    return NULL;
}

/* The watcher blocks every signal, so that it takes none that is meant for the program. */
static void start_watcher(Link *link)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pthread_t thread;
    if (pthread_create(&thread, NULL, watch, link) == 0) {
        pthread_detach(thread);
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

Link *link_open(void)
{
    int socket, memory;
    Link *link = find_descriptors(&socket, &memory) ? calloc(1, sizeof(*link)) : NULL;
    if (!link) {
        return NULL;
    }
    link->socket = socket;
    link->pixels = mmap(NULL, LAUNCH_MEMORY_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, memory, 0);
    if (link->pixels == MAP_FAILED) {
        free(link);
        return NULL;
    }
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&link->changed, &attributes);
    pthread_condattr_destroy(&attributes);
    pthread_mutex_init(&link->lock, NULL);
    start_watcher(link);
    return link;
}

void link_lock(Link *link)
{
    pthread_mutex_lock(&link->lock);
}

void link_unlock(Link *link)
{
    pthread_mutex_unlock(&link->lock);
}

void link_wait(Link *link, uint64_t deadline_ns)
{
    struct timespec deadline = {.tv_sec = (time_t)(deadline_ns / NS_PER_SECOND),
                                .tv_nsec = (long)(deadline_ns % NS_PER_SECOND)};
    pthread_cond_timedwait(&link->changed, &link->lock, &deadline);
}

static void wait_for_turn(Link *link)
{
    while (link->busy) {
        pthread_cond_wait(&link->changed, &link->lock);
    }
}

static bool send_request(Link *link, LaunchRequest request)
{
    request.version = LAUNCH_VERSION;
    request.asleep_ns = link->paused ? 0 : sleep_meter_read_ns(&link->sleep);
    request.sent_ns = monotonic_ns();
    ssize_t bytes;
    do {
        bytes = send(link->socket, &request, sizeof(request), MSG_NOSIGNAL);
    } while (bytes < 0 && errno == EINTR);
    return bytes == sizeof(request);
}

static bool receive_reply(Link *link)
{
    LaunchReply reply;
    ssize_t bytes;
    link->busy = true;
    link_unlock(link);
    do {
        bytes = recv(link->socket, &reply, sizeof(reply), 0);
    } while (bytes < 0 && errno == EINTR);
    link_lock(link);
    link->busy = false;
    pthread_cond_broadcast(&link->changed);
    if (bytes != sizeof(reply) || reply.retired_count > LAUNCH_MAX_RETIRED) {
        return false;
    }
    link->reply = reply;
    link->replied_ns = monotonic_ns();
    link->paused = false;
    sleep_meter_start(&link->sleep);
    return true;
}

void link_pause(Link *link)
{
    wait_for_turn(link);
    if (!link->lost && !link->paused &&
        !send_request(link, (LaunchRequest){.kind = LAUNCH_PAUSE})) {
        lose(link);
    }
    link->paused = true;
}

static VkResult exchange(Link *link, LaunchRequest request, const Frame *frame)
{
    wait_for_turn(link);
    if (link->lost || !send_request(link, request) || !receive_reply(link)) {
        lose(link);
        return VK_ERROR_SURFACE_LOST_KHR;
    }
    const LaunchReply *reply = &link->reply;
    /* A frame may retire in the reply that accepts it. */
    if (frame && reply->status == LAUNCH_OK) {
        history_add(&link->history, frame);
    }
    for (uint32_t i = 0; i < reply->retired_count; i++) {
        history_retire(&link->history, &reply->retired[i], reply->refresh_ns);
    }
    if (request.kind == LAUNCH_ACQUIRE || request.kind == LAUNCH_PRESENT) {
        link->out_of_date = reply->status == LAUNCH_OUT_OF_DATE;
    }
    if (reply->status == LAUNCH_OUT_OF_DATE) {
        return VK_ERROR_OUT_OF_DATE_KHR;
    }
    return reply->status == LAUNCH_NOT_READY ? VK_NOT_READY : VK_SUCCESS;
}

VkResult link_request(Link *link, LaunchRequest request)
{
    return exchange(link, request, NULL);
}

VkResult link_present(Link *link, LaunchMode mode, const Frame *frame)
{
    link->presenter = pthread_self();
    link->polls = 0;
    LaunchRequest request = {
        .kind = LAUNCH_PRESENT, .mode = mode, .target_ns = frame->time.desiredPresentTime};
    return exchange(link, request, frame);
}
