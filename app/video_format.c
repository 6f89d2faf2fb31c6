#include "video_format.h"

#include "folder.h"
#include "messages.h"

#include <stdlib.h>

enum { MOST_HELD_MB = 256, PALETTE_FRAMES = 60 };

// Left to itself, ffmpeg converts by BT.601 and tags nothing, and players then assume BT.709.
// sRGB has BT.709's primaries, but a transfer curve of its own.
#define TO_BT709 "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd"
#define BT709_TAGS                                                                                 \
    "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv"

// An ordered dither holds still from frame to frame, where error diffusion crawls.
#define USE_PALETTE "paletteuse=dither=bayer:bayer_scale=4:diff_mode=rectangle -f gif"

VideoKind video_kind(const char *name) {
    static const char *const extensions[] = {
        [VIDEO_MP4] = ".mp4", [VIDEO_WEBM] = ".webm", [VIDEO_GIF] = ".gif"};
    for (VideoKind kind = VIDEO_MP4; name && kind <= VIDEO_GIF; kind++)
        if (has_extension(name, extensions[kind]))
            return kind;
    return NOT_VIDEO;
}

long video_palette_frames(const VideoFormat *format) {
    double megabytes = 4.0 * format->width * format->height * (double)format->frames / (1 << 20);
    if (format->kind != VIDEO_GIF || megabytes <= MOST_HELD_MB)
        return 0;
    return format->frames < PALETTE_FRAMES ? format->frames : PALETTE_FRAMES;
}

// The H.264 that every player knows has even sides, so an odd one repeats its last row or column.
static char *mp4_options(const VideoFormat *format) {
    int right = format->width % 2, bottom = format->height % 2;
    return format_text("-vf pad=iw+%d:ih+%d,fillborders=right=%d:bottom=%d:mode=smear," TO_BT709
                       " -pix_fmt yuv420p " BT709_TAGS
                       " -c:v libx264 -preset veryfast -crf 17 -movflags +faststart -f mp4",
                       right, bottom, right, bottom);
}

static char *webm_options(const VideoFormat *format) {
    return format_text("-vf " TO_BT709 " -pix_fmt %s " BT709_TAGS " -c:v libvpx-vp9 -crf 24 -b:v 0 "
                       "-deadline good -cpu-used 5 -row-mt 1 -f webm",
                       format->transparent ? "yuva420p" : "yuv420p");
}

static char *gif_options(const VideoFormat *format) {
    long ahead = video_palette_frames(format);
    return format_text("-vf split[a][b];[a]trim=end_frame=%ld,palettegen[palette];"
                       "[b]trim=start_frame=%ld,setpts=PTS-STARTPTS[film];"
                       "[film][palette]" USE_PALETTE,
                       ahead ? ahead : format->frames, ahead);
}

char *video_command(const VideoFormat *format) {
    char *options = format->kind == VIDEO_MP4    ? mp4_options(format)
                    : format->kind == VIDEO_WEBM ? webm_options(format)
                                                 : gif_options(format);
    char *command = format_text("ffmpeg -nostdin -loglevel error -xerror -y -f rawvideo -pix_fmt "
                                "rgba -video_size %dx%d -framerate %.9f -i pipe:0 %s",
                                format->width, format->height, format->fps, options);
    free(options);
    return command;
}
