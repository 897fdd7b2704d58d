layout(location = 0) in vec4 clip;
layout(location = 1) in vec4 corner_colour;
layout(location = 2) in vec4 shape;

out vec4 colour;
out float dashes;
// Pixels from the centre line, and half the width. Both are multiplied by w, which the fragment
// shader divides out again, so that they are interpolated without perspective.
out vec2 across_times_w;

void main() {
    colour = corner_colour;
    across_times_w = shape.xy * clip.w;
    dashes = shape.z;
    gl_Position = clip;
}
