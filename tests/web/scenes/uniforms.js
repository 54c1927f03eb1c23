// Uniforms whose std140 layout WGSL cannot spell, loose and in blocks.

import { essl300, probes, SLANTED } from './build.js';

const STRUCTS = `
  struct Small { float x; };
  struct Inner { bool on; mat2 turn; float pair[2]; };
  struct Outer { vec3 at; Inner inner[2]; int n; Small small; mat3x2 wide; };
  float total(float list[3]) { return list[0] + 2.0 * list[1] + 4.0 * list[2]; }
  vec4 flat2(mat2 m) { return vec4(m); }
  vec4 ofInner(Inner i) { return flat2(i.turn) * (i.on ? i.pair[0] : i.pair[1]); }
  vec4 ofOuter(Outer o) { o.n++; return ofInner(o.inner[row % 2]) + vec4(o.wide[2], o.n, o.small.x); }`;

const MEMBERS = [
  'float first',
  'float scalars[3]',
  'float afterArray',
  'vec2 pairs[3]',
  'vec3 three',
  'float tucked',
  'vec3 threes[2]',
  'int ints[2]',
  'uvec2 unsigneds[2]',
  'bool flag',
  'bvec3 flags',
  'bool flagList[4]',
  'bvec2 flagPairs[2]',
  'mat2 m2',
  'float afterMatrix',
  'mat2 m2s[2]',
  'mat3 m3',
  'mat3x2 m32',
  'mat4x2 m42s[2]',
  'mat2x3 m23',
  'mat4x3 m43',
  'mat3x4 m34',
  'Small small',
  'float afterStruct',
  'Small smalls[3]',
  'Outer outer',
  'Outer outers[2]',
  'float last',
];

// `@` stands before each member's name.
const READS = `
  vec4(@first, @afterArray, @afterMatrix, @last)
  vec3(@scalars[row % 3], total(@scalars), @scalars.length())
  vec4(@pairs[row % 3], @pairs[1][row % 2], @afterStruct)
  vec4(@three, @tucked) + @threes[row % 2].zyxx
  ivec3(@ints[row % 2], @unsigneds[row % 2])
  bvec4(@flag, @flags)
  bvec4(@flagList[row % 4], @flagPairs[row % 2], @flags[row % 3])
  bvec4(any(@flags), all(not(@flags)), @flag == @flagList[1], @flagPairs[0] == @flagPairs[1])
  mix(p.xyz, p.zyx, @flags) + float(@flagList[row % 4])
  flat2(@m2)
  vec4(@m2 * p.xy, p.xy * @m2s[row % 2])
  vec4(@m2[row % 2], @m2s[row % 2][row / 4][row / 2 % 2], @m2s[1][0].y)
  @m3 * p.xyz + @m3[row % 3]
  vec4(@m32 * p.xyz, @m32[row % 3])
  vec4(@m42s[row % 2] * p, @m42s[1][row % 4])
  @m23 * p.xy + @m43 * p + @m43[row % 4]
  @m34 * p.xyz + transpose(@m43)[1] + @m34[row % 3][row % 4]
  flat2(@m32 * @m23) + flat2(inverse(@m2))
  vec2(@small.x, @smalls[row % 3].x)
  vec4(@outer.at, @outer.n) + @outer.wide[row % 3].xyxy
  vec4(@outers[row % 2].inner[row / 4].turn[row / 2 % 2], @outers[1].inner[row % 2].pair[row / 4], @outer.inner[1].on)
  ofInner(@outer.inner[row % 2])
  ofOuter(@outers[row / 4]) + ofOuter(@outer)
  bvec4(@outer == @outer, @outer == @outers[0], @scalars == @scalars, @m2s[0] != @m2)
  ofInner(Inner[2](@outer.inner[1], @outers[0].inner[0])[row % 2])`;

const declared = MEMBERS.map((member) => `${member};`).join(' ');
const reads = (prefix) => READS.replaceAll('@', prefix);

export default {
  'loose uniforms': probes(
    STRUCTS + MEMBERS.map((member) => `uniform ${member};`).join('\n'),
    reads(''),
  ),
  'a block': probes(`${STRUCTS} layout(std140) uniform Block { ${declared} };`, reads('')),
  'a row-major block with a name': probes(
    `${STRUCTS} layout(row_major) uniform Block { ${declared} } block;`,
    reads('block.'),
  ),

  'one struct in both orders, and an array of blocks': probes(
    `${STRUCTS}
     uniform Mixed { layout(row_major) Outer rows; Outer columns; layout(row_major) mat2x4 tall; mat2x4 plain; };
     uniform Lamp { float power[2]; layout(row_major) mat3 turn; bool on; } lamps[3];
     uniform Outer loose;`,
    `ofOuter(rows)
     ofOuter(columns)
     ofOuter(loose)
     tall * p.xy + plain[row % 2]
     lamps[0].turn * p.xyz + lamps[2].turn[row % 3]
     vec4(lamps[0].power[1], lamps[1].power[row % 2], lamps[1].on, lamps[2].on)`,
  ),

  'uniforms that the stages share': {
    positions: SLANTED,
    vertex:
      essl300(`uniform float own[2]; uniform mat2 turn; uniform Both { bool on; vec2 list[2]; } inVertex;
      uniform Unused { vec4 nothing; }; uniform OnlyVertex { float early; };
      in vec4 position; out vec4 colour;
      void main() { gl_Position = position; colour = vec4(turn * position.xy + inVertex.list[1], own[1], early); }`),
    fragment: essl300(`uniform vec3 tint; uniform mat2 turn; uniform OnlyFragment { float late; };
      uniform Both { bool on; vec2 list[2]; } inFragment;
      in vec4 colour; out vec4 result;
      void main() { result = colour + vec4(tint, late) + vec4(turn[1], inFragment.list[0]) + float(inFragment.on); }`),
  },
};
