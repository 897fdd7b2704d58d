in vec3 position;
in vec3 normal;
in vec3 colour;

uniform vec4 ripples;
uniform float wake;

// Returns the height of one sine wave, and its slope along x and z.
vec3 wave(vec2 at, vec2 heading, float speed) {
    float phase = dot(at, heading) + seconds * speed;
    return vec3(sin(phase), cos(phase) * heading);
}

void main() {
    float range = distance(eye, position);
    vec3 to_eye = (eye - position) / range;
    float nearness = 1.0 / (1.0 + range * range * 0.0007);

    // The river flows towards the viewer, or to the left where a vertex's green is 1. The long
    // waves bend the short ones.
    vec2 at = position.xz + (colour.g > 0.5 ? vec2(0.45, 0.0) : vec2(0.0, 0.45)) * seconds;
    vec3 swell = wave(at, vec2(0.7, 1.1), 0.6) + wave(at, vec2(-1.1, 0.6), 0.8);
    at += swell.yz * 0.22;
    vec3 chop = wave(at, vec2(1.1, 3.7), 1.1) + wave(at, vec2(-1.9, 2.9), -0.7);
    vec2 slope = (swell.yz * 0.03 + chop.yz * 0.016) * nearness;
    vec3 facing = normalize(vec3(-slope.x, 1.0, -slope.y));

    float depth = colour.r;
    float light = shadow_factor(position + vec3(slope.x, 0.0, slope.y));
    vec3 water_colour = mix(vec3(0.20, 0.52, 0.48), vec3(0.025, 0.21, 0.36), smoothstep(0.0, 1.0, depth));
    float grazing = 1.0 - max(dot(facing, to_eye), 0.0);
    vec3 lit = mix(water_colour, sky_colour(reflect(-to_eye, facing).y),
                   0.06 + 0.75 * grazing * grazing * grazing * grazing);

    float crests = smoothstep(2.25, 2.5, chop.x + swell.x * 0.5) * nearness;
    float wave_depth = depth + 0.022 * swell.x + 0.012 * chop.x;
    float foam = 1.0 - smoothstep(0.07, 0.11, wave_depth);
    foam += 0.35 * smoothstep(0.75, 0.95, sin(wave_depth * 30.0 + seconds * 1.4)) *
            (1.0 - smoothstep(0.15, 0.42, wave_depth));
    float hull_distance = (length((position.xz - ripples.xy) / ripples.zw) - 1.0) * ripples.w;
    hull_distance += chop.x * 0.025;
    float rings = smoothstep(0.55, 0.95, sin(hull_distance * 13.0 - seconds * 2.6)) *
                  (1.0 - smoothstep(0.0, 0.6 + wake, hull_distance)) * (0.25 + 0.45 * wake);
    lit = mix(lit, vec3(0.86, 0.93, 0.92), min(0.28 * crests + 0.75 * foam + rings, 0.85));
    pixel = to_output(apply_haze(apply_night(lit) * (0.62 + 0.38 * light), range));
}
