// A video on its way through ffmpeg into a draft, which takes the real name only when it is whole.
#pragma once

#include "interrupt.h"
#include "video_format.h"

#include <stdint.h>

typedef struct Video Video;

// NULL after complaining.
Video *video_open(const char *path, const VideoFormat *format, Interrupt *interrupt);
// Takes RGBA, the top row first. After a failure, video_close says why.
bool video_write(Video *video, const uint8_t *pixels);
// Destroys the video. Unless it is `complete` and ffmpeg is content, no file is left or changed.
bool video_close(Video *video, bool complete);
