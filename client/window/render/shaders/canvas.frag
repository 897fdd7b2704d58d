in vec2 in_box;

uniform vec4 box;
uniform vec4 colour;
// The corner radius or half an arc's angle, the edge's softness, the outline's width, and the Form
// of canvas.h or -1 for text.
uniform vec4 style;
uniform sampler2D picture;

out vec4 pixel;

// Each of these returns how far a point is outside a shape. Points are relative to its centre.

float outside_box(vec2 at) {
    vec2 past_corner = abs(at) - box.zw * 0.5 + style.x;
    float outside =
        length(max(past_corner, 0.0)) + min(max(past_corner.x, past_corner.y), 0.0) - style.x;
    return style.z > 0.0 ? abs(outside + style.z * 0.5) - style.z * 0.5 : outside;
}

// The point is folded into the wedge between a tip and the next valley, which has only one edge.
float outside_star(vec2 at, float points, float valley_radius) {
    float rounding = box.z * 0.06, radius = box.z * 0.5 - rounding, wedge = 3.14159265 / points;
    float angle = abs(mod(atan(at.x, -at.y) + wedge, 2.0 * wedge) - wedge);
    vec2 from_tip = length(at) * vec2(cos(angle), sin(angle)) - vec2(radius, 0.0);
    vec2 edge = radius * (valley_radius * vec2(cos(wedge), sin(wedge)) - vec2(1.0, 0.0));
    float away = length(from_tip - edge * clamp(dot(from_tip, edge) / dot(edge, edge), 0.0, 1.0));
    return away * sign(from_tip.x * edge.y - from_tip.y * edge.x) - rounding;
}

float outside_arc(vec2 at) {
    float angle = clamp(atan(at.x, -at.y), -style.x, style.x), radius = (box.z - style.z) * 0.5;
    return distance(at, radius * vec2(sin(angle), -cos(angle))) - style.z * 0.5;
}

float cover_of(float outside) {
    return 1.0 - smoothstep(-style.y, style.y, outside);
}

void main() {
    vec2 at = in_box - box.zw * 0.5;
#ifdef THUMBNAIL
    vec2 fraction = box.zw / vec2(textureSize(picture, 0));
    vec2 from_middle = at / box.zw * fraction / max(fraction.x, fraction.y);
    vec4 texel = texture(picture, vec2(0.5 + from_middle.x, 0.5 - from_middle.y));
    // Filtering has mixed the edge of a cut-out with transparent black.
    texel = style.w > 4.5 ? vec4(texel.rgb / max(texel.a, 0.01), texel.a) : vec4(texel.rgb, 1.0);
    pixel = colour * vec4(texel.rgb, texel.a * cover_of(outside_box(at)));
#else
    if (style.w < 0.0) {
        pixel = colour * texelFetch(picture, ivec2(in_box), 0);
        return;
    }
    float outside = style.w < 0.5   ? outside_box(at)
                    : style.w < 2.5 ? outside_star(at, style.w < 1.5 ? 5.0 : 3.0, 0.5)
                                    : outside_arc(at);
    pixel = colour * vec4(1, 1, 1, cover_of(outside));
#endif
}
