// A caster with no holes leaves only its depth.
void main() {}
