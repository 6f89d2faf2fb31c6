#include "asset/texel.h"

#include "base/color.h"

static float linear_value(TexelEncoding encoding, float byte) {
    return encoding == TEXELS_SRGB ? srgb_to_linear(byte / 255) : byte / 255;
}

void texel_codec_init(TexelCodec *codec, TexelEncoding encoding) {
    codec->encoding = encoding;
    for (int byte = 0, step = 0; byte < 256; byte++) {
        codec->linear_of_byte[byte] = linear_value(encoding, byte);
        float next_byte_starts = linear_value(encoding, byte + 0.5f) * LINEAR_STEPS;
        for (; step < next_byte_starts && step <= LINEAR_STEPS; step++)
            codec->byte_of_linear[step] = byte;
    }
}
