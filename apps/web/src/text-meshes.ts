// OBJ and ASCII STL. The loaders of three.js fill in concave faces, and pass over what they cannot read.
import type { IndexedMesh } from "nestbox";
import { ShapeUtils, Triangle, Vector2, Vector3 } from "three";

class Faces {
  readonly points: Vector3[] = [];
  private readonly indices: number[] = [];

  addPoint(words: string[]): number {
    const [x, y, z] = [0, 1, 2].map((axis) => {
      if (axis >= words.length) throw new Error("a vertex needs three numbers");
      const value = Math.fround(Number(words[axis]));
      if (!Number.isFinite(value)) throw new Error(`'${words[axis]}' is not a finite number`);
      return value;
    });
    return this.points.push(new Vector3(x, y, z)) - 1;
  }

  addFace(corners: number[]): void {
    if (corners.length < 3) throw new Error("a face needs three corners");
    const triangles =
      corners.length === 3 ? [[0, 1, 2]] : triangulate(corners.map((i) => this.points[i]));
    for (const [a, b, c] of triangles) this.indices.push(corners[a], corners[b], corners[c]);
  }

  mesh(): IndexedMesh {
    const vertices = new Float32Array(3 * this.points.length);
    this.points.forEach((point, i) => point.toArray(vertices, 3 * i));
    return { vertices, indices: new Uint32Array(this.indices) };
  }
}

/** A fan if none of it folds over, and otherwise ear clipping. Both are wound as the outline is. */
function triangulate(outline: Vector3[]): number[][] {
  const spoke = (i: number): Vector3 => outline[i].clone().sub(outline[0]);
  const fan = outline.slice(2).map((_, i) => [0, i + 1, i + 2]);
  const areas = fan.map(([, b, c]) => spoke(b).cross(spoke(c)));
  const normal = areas.reduce((sum, area) => sum.add(area), new Vector3());
  if (areas.every((area) => area.dot(normal) >= 0)) return fan;

  const sizes = normal.toArray().map(Math.abs);
  const up = sizes.indexOf(Math.max(...sizes));
  const flat = outline.map(
    (point) => new Vector2(point.getComponent((up + 1) % 3), point.getComponent((up + 2) % 3)),
  );
  return ShapeUtils.triangulateShape(flat, []).map(([a, b, c]) =>
    Triangle.isFrontFacing(outline[a], outline[b], outline[c], normal) ? [a, c, b] : [a, b, c],
  );
}

/** Gives the words of each line, the first in lower case, and adds the line's number to an error. */
function forEachLine(text: string, read: (keyword: string, words: string[]) => void): void {
  let continued = "";
  // ZBrush ends its files with one zero byte.
  for (const [i, whole] of text
    .replace(/\0\r?\n?$/, "")
    .split(/\r\n?|\n/)
    .entries()) {
    const line = continued + whole.replace(/#.*/, "").trim();
    continued = line.endsWith("\\") ? `${line.slice(0, -1)} ` : "";
    if (continued || !line) continue;
    const [keyword, ...words] = line.trim().split(/\s+/);
    try {
      if (line.includes("\0")) throw new Error("it holds a zero byte, so it is damaged");
      read(keyword.toLowerCase(), words);
    } catch (error) {
      throw new Error(`line ${i + 1}: ${(error as Error).message}`, { cause: error });
    }
  }
  if (continued) throw new Error("it is cut short");
}

export function parseObj(text: string): IndexedMesh {
  const faces = new Faces();
  const corner = (word: string): number => {
    const named = Number(word.split("/")[0]);
    const index = named < 0 ? faces.points.length + named : named - 1;
    if (!faces.points[index]) throw new Error(`a face names vertex ${word}, which does not exist`);
    return index;
  };
  forEachLine(text, (keyword, words) => {
    if (keyword === "v") faces.addPoint(words);
    else if (keyword === "f") faces.addFace(words.map(corner));
    else if (keyword === "surf") throw new Error("free-form surfaces cannot be read");
  });
  return faces.mesh();
}

export function parseAsciiStl(text: string): IndexedMesh {
  const faces = new Faces();
  const corners: number[] = [];
  let isEnded = false;
  forEachLine(text, (keyword, words) => {
    const statement = keyword === "end" ? keyword + words[0]?.toLowerCase() : keyword;
    if (statement === "vertex") corners.push(faces.addPoint(words));
    else if (statement === "endloop") faces.addFace(corners.splice(0));
    else if (corners.length > 0) throw new Error(`expected 'endloop', not '${keyword}'`);
    isEnded = statement === "endsolid";
  });
  if (!isEnded) throw new Error("it is cut short: 'endsolid' is missing");
  return faces.mesh();
}
