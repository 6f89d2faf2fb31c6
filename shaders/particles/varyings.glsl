// What a particle's vertices hand to its pixels, besides `sprite`. Each costs time, so a variant has
// only those that it reads.

#if defined(STREAKS) || !defined(AS_DISC)
#define TURNS
flat VARYING vec4 axes; // take an offset in radii to the sprite's own square
#endif
#if defined(AS_PUFF) || defined(AS_FLAME)
#define BILLOWS
flat VARYING vec4 billow; // a place in the noise, the share of life spent, and the fog's clarity
#endif
#if defined(AS_PUFF) && defined(SCATTERS)
#define SHADED
flat VARYING vec2 lit_side; // the light's gain for each radius across and up
#endif
#if defined(AS_PICTURE) && !defined(ADDITIVE)
#define HAZY
flat VARYING vec3 haze; // the fog in front, which the picture must not tint
#endif
#ifdef SOFT
flat VARYING vec2 depth_and_fading;
#endif
