// What ffmpeg is told for each kind of video.
#pragma once

#include <stdbool.h>

typedef enum { NOT_VIDEO, VIDEO_MP4, VIDEO_WEBM, VIDEO_GIF } VideoKind;

typedef struct {
    VideoKind kind;
    int width, height;
    double fps;
    bool transparent;
    long frames;
} VideoFormat;

// By the name's extension. The name may be NULL.
VideoKind video_kind(const char *name);

// A GIF's palette is made from all of its frames, which ffmpeg must hold meanwhile. Where they are
// too many, this many are picked evenly and sent ahead of the film to stand for them. Otherwise 0.
long video_palette_frames(const VideoFormat *format);

// The command's words up to the output's name, apart by spaces. From malloc.
char *video_command(const VideoFormat *format);
