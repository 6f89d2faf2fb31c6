// The three ways that a colour is packed into 32 bits, and the way to and from four floats.
#pragma once

#include "base/simd.h"

typedef enum {
    TEXELS_DATA,   // RGBA bytes that stand for 0..1
    TEXELS_SRGB,   // RGBA bytes, with the colour on the sRGB curve
    TEXELS_RGB9E5, // linear light up to 65,408: three 9-bit mantissas that share an exponent
} TexelEncoding;

enum { LINEAR_STEPS = 8191 }; // fine enough that every byte survives the way there and back

// Tables that stand in for the encoding's curve.
typedef struct {
    TexelEncoding encoding;
    float linear_of_byte[256];
    uint8_t byte_of_linear[LINEAR_STEPS + 1];
} TexelCodec;

void texel_codec_init(TexelCodec *codec, TexelEncoding encoding);

static inline float power_of_two(int exponent) {
    float power;
    memcpy(&power, &(uint32_t){(uint32_t)(exponent + 127) << 23}, sizeof power);
    return power;
}

static inline uint32_t rgb9e5_pack(float4 color) {
    color = float4_min(float4_max(color, float4_splat(0)), float4_splat(65408));
    float largest = color[0] > color[1] ? color[0] : color[1];
    largest = largest > color[2] ? largest : color[2];
    // Adding half a step first picks the next exponent if the mantissa would round up to 512.
    int exponent = ((((int4)float4_splat(largest))[0] + (1 << 14)) >> 23) - 111;
    exponent = exponent < 0 ? 0 : exponent;
    int4 mantissas = __builtin_convertvector(color * power_of_two(24 - exponent) + 0.5f, int4);
    return (uint32_t)(mantissas[0] | mantissas[1] << 9 | mantissas[2] << 18) | (uint32_t)exponent
                                                                                   << 27;
}

static inline float4 texel_unpack(const TexelCodec *codec, uint32_t texel) {
    if (codec->encoding == TEXELS_RGB9E5) {
        float step = power_of_two((int)(texel >> 27) - 24);
        return (float4){(texel & 511) * step, (texel >> 9 & 511) * step, (texel >> 18 & 511) * step,
                        1};
    }
    const uint8_t *bytes = (const uint8_t *)&texel;
    const float *linear = codec->linear_of_byte;
    return (float4){linear[bytes[0]], linear[bytes[1]], linear[bytes[2]], bytes[3] * (1 / 255.0f)};
}

// For bytes, `color` must be within 0..1.
static inline uint32_t texel_pack(const TexelCodec *codec, float4 color) {
    if (codec->encoding == TEXELS_RGB9E5)
        return rgb9e5_pack(color);
    const float4 scale = {LINEAR_STEPS, LINEAR_STEPS, LINEAR_STEPS, 255};
    int4 steps = __builtin_convertvector(color * scale + 0.5f, int4);
    const uint8_t *byte = codec->byte_of_linear;
    uint32_t texel;
    memcpy(&texel, (uint8_t[]){byte[steps[0]], byte[steps[1]], byte[steps[2]], steps[3]}, 4);
    return texel;
}
