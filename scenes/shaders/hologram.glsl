// Lines of light that climb a see-through shell. Lowering alpha is all it takes to blend.

void surface(inout Surface s) {
    float rim = pow(1.0 - abs(dot(s.normal, s.view)), 2.5);
    float lines = pow(0.5 + 0.5 * sin(s.position.y * 130.0 - 4.0 * time), 3.0);
    float sweep = pow(fract(s.position.y * 0.7 - 0.3 * time), 9.0);
    s.color.rgb *= 1.0 + 2.0 * (rim + sweep);
    s.color.a = 0.01 + 0.6 * rim + 0.16 * lines + 0.3 * sweep;
}
