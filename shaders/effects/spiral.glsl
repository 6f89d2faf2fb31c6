// Points that each turn this far from the last fill a disc evenly, as a sunflower's seeds do.
const float GOLDEN_ANGLE = 2.3999632;

mat2 turn_by(float angle) {
    return mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
}
