/** Triangle strips in one buffer. Each vertex is three floats: the shader's `point`. */
export interface Batch {
  vertices: Float32Array<ArrayBuffer>;
  firsts: number[];
  counts: number[];
}

export interface Renderer {
  /** How the batch reaches the GPU, in words. */
  path: string;
  draw(seconds: number): void;
}

/** No two petals are the same mesh: the outer ones are slim and curled, the inner ones plump. */
export function growPetals(count: number): Batch {
  const vertices: number[] = [];
  const firsts: number[] = [];
  const counts: number[] = [];
  for (let petal = 0; petal < count; petal++) {
    const age = 1 - petal / count;
    const rungs = 10 + Math.round(14 * age);
    const plumpness = 0.3 - 0.12 * age;
    const curl = 0.14 * age * Math.sin(petal * 12.9);

    firsts.push(vertices.length / 3);
    counts.push(2 * (rungs + 1));
    for (let rung = 0; rung <= rungs; rung++) {
      const along = rung / rungs;
      const halfWidth = plumpness * Math.sin(Math.PI * along ** 1.5);
      for (const side of [-1, 1]) vertices.push(along, curl * along ** 2 + side * halfWidth, side);
    }
  }
  return { vertices: new Float32Array(vertices), firsts, counts };
}
