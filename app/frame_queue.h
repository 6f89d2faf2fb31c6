// Hands finished frames to other threads, so that encoding them overlaps drawing the next.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct FrameQueue FrameQueue;
typedef bool FrameWriter(void *user, long number, const uint8_t *pixels);

// With `in_order`, one thread writes all the frames. Otherwise there is one a core, as far as a
// modest share of memory goes.
FrameQueue *frame_queue_create(size_t frame_size, bool in_order, FrameWriter *write, void *user);
// Waits for room for a frame. NULL once a write has failed.
uint8_t *frame_queue_reserve(FrameQueue *queue);
// Passes on the frame last reserved.
void frame_queue_submit(FrameQueue *queue, long number);
// Waits for the frames that are left, and destroys the queue. False if any write failed.
bool frame_queue_finish(FrameQueue *queue);
