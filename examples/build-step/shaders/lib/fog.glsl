#pragma once

uniform vec3 fog_colour;

vec3 fogged(vec3 colour, float depth) { return mix(colour, fog_colour, depth * depth); }
