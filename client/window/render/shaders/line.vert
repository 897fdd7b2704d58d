layout(location = 0) in vec4 clip;
layout(location = 1) in vec4 corner_colour;
layout(location = 2) in vec4 shape;

out vec4 colour;
out float dashes;
noperspective out vec2 across; // pixels from the centre line, and half the width

void main() {
    colour = corner_colour;
    across = shape.xy;
    dashes = shape.z;
    gl_Position = clip;
}
