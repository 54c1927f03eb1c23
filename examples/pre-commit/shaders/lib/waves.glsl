float wave(vec2 place, float phase) { return sin(place.x + phase) * cos(place.y + phase); }
