in vec4 far_point;

float hash_random(vec2 cell) {
    vec2 mixed = fract(cell * vec2(0.3719, 0.6173) + 0.137) * 37.0;
    return fract(mixed.x * mixed.y * (mixed.x + mixed.y) * 0.0731);
}

float noise(vec2 at) {
    vec2 cell = floor(at), fraction = smoothstep(0.0, 1.0, at - cell);
    return mix(mix(hash_random(cell), hash_random(cell + vec2(1.0, 0.0)), fraction.x),
               mix(hash_random(cell + vec2(0.0, 1.0)), hash_random(cell + 1.0), fraction.x), fraction.y);
}

void main() {
    vec3 ray = normalize(far_point.xyz);
    vec2 at = ray.xz / (max(ray.y, 0.0) + 0.16) * 1.5 + vec2(seconds * 0.025, 0.0);
    float cloud = 0.6 * noise(at) + 0.28 * noise(at * 2.3) + 0.12 * noise(at * 5.7);
    cloud = smoothstep(0.52, 0.70, cloud) * smoothstep(0.02, 0.10, ray.y);
    pixel = to_output(apply_night(mix(sky_colour(ray.y), vec3(0.97, 0.96, 0.93), cloud * 0.85)));
}
