// Expressions and statements that WGSL lacks, spells otherwise or would refuse.

import { probes } from './build.js';

export default {
  'built-in functions': probes(
    'uniform float zero, one; uniform int minus;',
    `mod(p * 3.0, -0.7) + mod(p, p.wwww)
     vec4(roundEven(float(row) - 3.5), trunc(p.y * 3.0), fract(p.y), sign(p.x))
     vec4(atan(p.y, p.x), atan(p.y), asinh(p.y), acosh(p.w + p.z))
     vec4(step(0.1, p.xy), smoothstep(-0.2, 0.9, p.yz))
     vec4(clamp(p.xy, -0.1, 0.2), min(p.xy, 0.1) + max(p.yz, 0.3))
     vec4(mix(p.xy, p.zw, 0.3), mix(p.xy, p.zw, lessThan(p.xy, p.yx)))
     vec4(length(p.x), distance(p.x, p.y), dot(p.x, p.y), normalize(p.y))
     vec3(reflect(p.x, one), refract(p.x, one, 0.8), faceforward(p.x, p.y, p.z))
     refract(normalize(p.xyz), vec3(0, 1, 0), 1.4) + faceforward(p.xyz, p.yzx, p.zxy)
     bvec4(isnan(uintBitsToFloat(0x7fc00000u + uint(row))), isnan(p.x), isinf(one / zero), isinf(p.y))
     ivec4(abs(minus * row), sign(row - 3), clamp(row, 2, 5), max(ivec2(row), 4).y)
     uvec3(packSnorm2x16(vec2(row - 3, 1) / 4.0), packUnorm2x16(vec2(row, 1) / 5.0), packHalf2x16(vec2(row, -2)))
     vec4(unpackSnorm2x16(0x80017000u + uint(row)), unpackHalf2x16(0xc0003c00u + uint(row) * 64u))
     ivec2(floatBitsToInt(float(row)), floatBitsToUint(-float(row + 1)))
     vec4(inverse(mat3(2, p.x, 0, p.y, 3, 1, 0, p.z, 4))[row % 3], determinant(mat2(p)))
     inverse(mat4(3) + outerProduct(p, p.wzyx) * 0.2)[row % 4]
     vec4(matrixCompMult(mat2(p), transpose(mat2(p))))`,
    { uniforms: { zero: [0], one: [1], minus: [-1] } },
  ),

  'operators and constructors': probes(
    `struct Pair { vec2 at; int n[2]; };
     uniform int large;
     mat2 m() { return mat2(p); }
     vec4 stepped() { mat2 a = m(); mat2 b = a++; b -= 0.5; b /= 2.0 - a; b *= a; --b[1]; return vec4(b); }
     vec4 scattered() { vec4 v = p; v.zx = v.xy; v.wy += v.xz; v.yzw.xz *= 2.0; v.wzy[row % 3] = 5.0; v.xy *= m(); return v; }
     ivec4 shifted() { ivec4 v = ivec4(row - 4, large, -large, 1); v <<= 1; v.xy >>= uvec2(1, 3); v |= 1; v.zw ^= row; return v; }`,
    `vec4(-m()) + vec4(m() + 1.0) + vec4(3.0 / m()) + vec4(m() / mat2(2, 3, 4, 5))
     stepped()
     scattered()
     shifted()
     ivec4(large + large, large * row, -large - large, (row - 4) / 3)
     uvec4(uint(row - 4), -uint(row), ~uint(row) >> 3, 0u - 1u)
     ivec4(row) % ivec4(2, 3, 4, 5) + (7 & ivec4(row)) + (1 << row)
     bvec4(row > 2 ^^ row > 5, p.xy == p.xy, m() != m(), !(row < 3) || row == 1 && p.x > 0.0)
     Pair(p.xy, int[2](row, 1)) == Pair(p.xy, int[2](3, 1))
     vec4(mat4(mat2(p))[row % 4]) + mat3(p.x)[row % 3].xyzz + vec4(mat2(mat3(p, p, 1)))
     vec4(ivec2(p * 4.0), bool(row), uint(p.z + 1.0)) + vec4(bvec3(row - 2, p.x, 0u), float(p))
     row - -row + - -row < row << 1 == row > 2
     (row & 3 | 4 ^ row) + (row << 1 + 1) * -(-row)`,
    { uniforms: { large: [0x7fffff01] } },
  ),

  'constant expressions': probes(
    `const int top = 0x7fffffff; const float list[3] = float[3](1.0, 2.0, 4.0); const mat2 turn = mat2(1, 2, 3, 4);
     float unreached() { if (row > 99) return 1.0 / 0.0 + float(row / 0 + row % 0 + (row << 32)) + normalize(vec2(0)).x; return 2.0; }
     float named() { float zero = 0.0, big = 3e38; int none = 0; return row > 99 ? 1.0 / zero + big * big + float(row / none) : 3.0; }
     float edges() { return row > 99 ? clamp(p.x, 1.0, 0.0) + smoothstep(0.5, 0.5, p.x) + sqrt(-1.0) + log(0.0) + pow(-1.0, 0.5) : 4.0; }`,
    `ivec4(top + 1, -top - 1, -2147483648, 0xffffffff) + row
     uvec3(4294967295u + 2u, uint(-1), 1u << 31) + uint(row)
     ivec2(1 << 31, -8 >> 1) + row
     vec4(list[row % 3], turn[row % 2], vec3(5, 6, 7)[row % 3])
     vec4(1e-50, 7 / 2, 16777217.0 - 16777216.0, 1e37 * 1e-37) + p
     smoothstep(0.9, -0.2, p.y)
     vec3(unreached(), named(), edges())`,
  ),

  'calls and the order of effects': probes(
    `int total; vec4 held;
     int next() { return ++total; }
     void swap(inout float a, inout float b) { float t = a; a = b; b = t; }
     void addTwice(inout int a) { a += 1; total += 10; a += total; }
     void halves(out vec2 low, out int high) { low = p.xy; high = row; }
     int changed(int a, int list[2]) { a += 2; list[1] = a; return list[0] + list[1]; }
     vec4 swapped() { vec4 v = p; swap(v.x, v[1 + row % 3]); mat2 m = mat2(v); swap(m[0].y, m[1][row % 2]); return vec4(m); }
     int aliased() { total = row; addTwice(total); return total; }
     vec4 parts() { int list[2]; total = 0; halves(held.wy, list[next()]); return held + float(list[1] + total); }
     ivec2 copied() { int list[2] = int[2](row, 1); return ivec2(changed(row, list), list[1]); }
     ivec4 lazy() { total = 0; bool b = row > 2 && next() > 0 || next() > 5; int c = row > 4 ? next() : -next(), d = (next(), total); return ivec4(b, c, d, total); }
     vec4 fraction() { vec2 whole; vec2 part = modf(p.xy * 5.0, whole.yx); return vec4(part, whole); }
     ivec3 chained() { int a, b, list[3]; a = b = row; list[a++ % 3] += b--; return ivec3(a, b, list[row % 3]); }`,
    `swapped()
     aliased()
     parts()
     copied()
     lazy()
     fraction()
     chained()`,
  ),

  statements: probes(
    `int fallen() {
       int n = 0;
       switch (row) {
         case 0: n += 1;
         case 1: case 2: n += 2; if (row == 1) break;
         default: int extra = 4; n += extra;
         case 5: extra = 8; n += extra; break;
         case 6: return -1;
         case 7: n = 16;
       }
       return n;
     }
     int continued() {
       int n = 0;
       for (int i = 0, j = 9; i < row; i++, j--) {
         switch (uint(i)) { case 1u: continue; case 2u: n += j; case 3u: if (row == 5) continue; n *= 2; }
         n++;
       }
       return n;
     }
     int repeated() { int n = 0, i = 0; do { int row = i; if (row % 2 == 0) continue; n += row; } while (++i < row); return n; }
     int conditioned() { int n = row; while (bool more = n-- > 2) { if (!more) break; n--; } return n; }
     int shadowed() { int n = row; for (int i = 0; i < 3; i += n > 99 ? 2 : 1) { int n = n + 100; row += n - n; } { int n = n * 2; return n; } }
     int endless() { for (int i = 0; ; i++) { if (i > row) return i; } }
     int once() { do { return row; } while (row > 2); }
     int deep() { int n = row; ${'{ int m = n + 1; int n = m; '.repeat(150)} return n; ${'}'.repeat(150)} }
     int noReturn() { if (row < 99) return row; }
     int fresh() { int n = 0; for (int i = 0; i < 3; i++) { int zeroed, list[2]; zeroed += row; list[1]++; n += zeroed + list[1]; } return n; }
     int returned() { switch (row) { case 0: return 5; case 1: case 2: return 7; default: return row; } }
     float local() { struct S { float x; } a = S(p.x); { struct S { int y; float x; }; a.x += S(1, 2.0).x; } return a.x; }
     float clamped() { float list[3] = float[3](1.0, 2.0, 4.0); list[row - 2] += 8.0; return list[0] + 3.0 * list[2] + p[row - 2]; }`,
    `fallen()
     continued()
     repeated()
     conditioned()
     shadowed()
     endless()
     once()
     deep()
     noReturn()
     fresh()
     returned()
     local()
     clamped()`,
  ),
};
