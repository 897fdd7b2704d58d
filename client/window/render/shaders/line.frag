in vec4 colour;
in float dashes;
in vec2 across_times_w;

out vec4 pixel;

void main() {
    vec2 across = across_times_w * gl_FragCoord.w;
    float cover = clamp(across.y + 0.5 - abs(across.x), 0.0, 1.0);
    // On a solid line `dashes` stays at 0, which is the middle of a dash.
    float inside_dash = abs(mod(dashes, 2.0) - 1.0) - 0.5;
    cover *= clamp(inside_dash / max(fwidth(dashes), 1e-5) + 0.5, 0.0, 1.0);
    pixel = vec4(colour.rgb, colour.a * cover);
}
