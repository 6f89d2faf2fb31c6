#include "frame_queue.h"

#include "messages.h"
#include "process.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum { MOST_WRITERS = 8, QUEUE_MB = 256 };

typedef struct {
    uint8_t *pixels;
    long number;
    bool in_use;
} Slot;

// The slots are a ring: frame i of those submitted is in slot i % slot_count.
struct FrameQueue {
    FrameWriter *write;
    void *user;
    pthread_t writers[MOST_WRITERS];
    Slot slots[MOST_WRITERS + 1];
    size_t writer_count, slot_count;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    size_t submitted, taken;
    bool finishing, failed;
};

static void *write_frames(void *user) {
    FrameQueue *queue = user;
    sigset_t broken_pipe; // becomes an error from write
    sigemptyset(&broken_pipe);
    sigaddset(&broken_pipe, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &broken_pipe, NULL);
    // On Linux this lowers only this thread, which then fills the gaps that drawing leaves.
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + 10);

    pthread_mutex_lock(&queue->lock);
    while (!queue->failed && !(queue->finishing && queue->taken == queue->submitted)) {
        if (queue->taken == queue->submitted) {
            pthread_cond_wait(&queue->changed, &queue->lock);
            continue;
        }
        Slot *slot = &queue->slots[queue->taken++ % queue->slot_count];
        pthread_mutex_unlock(&queue->lock);
        bool written = queue->write(queue->user, slot->number, slot->pixels);
        pthread_mutex_lock(&queue->lock);
        slot->in_use = false;
        queue->failed |= !written;
        pthread_cond_broadcast(&queue->changed);
    }
    pthread_mutex_unlock(&queue->lock);
    return NULL;
}

FrameQueue *frame_queue_create(size_t frame_size, bool in_order, FrameWriter *write, void *user) {
    size_t wanted = in_order ? 1 : (size_t)sysconf(_SC_NPROCESSORS_ONLN), writers = 1;
    while (writers < wanted && writers < MOST_WRITERS &&
           (writers + 2) * frame_size <= (size_t)QUEUE_MB << 20)
        writers++;
    FrameQueue *queue = allocate(1, sizeof *queue);
    *queue = (FrameQueue){.write = write,
                          .user = user,
                          .writer_count = writers,
                          .slot_count = writers + 1,
                          .lock = PTHREAD_MUTEX_INITIALIZER,
                          .changed = PTHREAD_COND_INITIALIZER};
    for (size_t i = 0; i < queue->slot_count; i++)
        queue->slots[i].pixels = allocate(frame_size, 1);
    for (size_t i = 0; i < writers; i++)
        queue->writers[i] = start_thread(write_frames, queue);
    return queue;
}

uint8_t *frame_queue_reserve(FrameQueue *queue) {
    pthread_mutex_lock(&queue->lock);
    const Slot *slot = &queue->slots[queue->submitted % queue->slot_count];
    while (slot->in_use && !queue->failed)
        pthread_cond_wait(&queue->changed, &queue->lock);
    uint8_t *pixels = queue->failed ? NULL : slot->pixels;
    pthread_mutex_unlock(&queue->lock);
    return pixels;
}

void frame_queue_submit(FrameQueue *queue, long number) {
    pthread_mutex_lock(&queue->lock);
    Slot *slot = &queue->slots[queue->submitted++ % queue->slot_count];
    slot->number = number;
    slot->in_use = true;
    pthread_cond_broadcast(&queue->changed);
    pthread_mutex_unlock(&queue->lock);
}

bool frame_queue_finish(FrameQueue *queue) {
    pthread_mutex_lock(&queue->lock);
    queue->finishing = true;
    pthread_cond_broadcast(&queue->changed);
    pthread_mutex_unlock(&queue->lock);
    for (size_t i = 0; i < queue->writer_count; i++)
        pthread_join(queue->writers[i], NULL);
    bool written = !queue->failed;
    for (size_t i = 0; i < queue->slot_count; i++)
        free(queue->slots[i].pixels);
    free(queue);
    return written;
}
