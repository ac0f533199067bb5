// Vehicles made of boxes. As in glTF, y is up and the nose points along z; the origin is the centre of mass.
import * as THREE from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";

type Triple = [number, number, number];
const GLASS = 0x1d3344,
  STEEL = 0x2b2d2c;

function painted(shape: THREE.BufferGeometry, colour: number) {
  const rgb = new THREE.Color(colour).toArray();
  const colours = Float32Array.from({ length: shape.attributes.position.count * 3 }, (_, i) => rgb[i % 3]);
  return shape.setAttribute("color", new THREE.BufferAttribute(colours, 3));
}

/** `taper` narrows and shortens the top, for sloped armour and windscreens. */
function box(colour: number, size: Triple, centre: Triple, taper = 1) {
  const shape = new THREE.BoxGeometry(...size),
    corners = shape.attributes.position;
  for (let i = 0; i < corners.count; i++) {
    if (corners.getY(i) > 0) corners.setXYZ(i, corners.getX(i) * taper, corners.getY(i), corners.getZ(i) * taper);
  }
  return painted(shape.translate(...centre), colour);
}

export const HULLS = {
  tank: () =>
    mergeGeometries([
      box(0x4f6b8a, [2.4, 0.8, 6.6], [0, -0.35, 0]),
      box(0x5a7899, [3.6, 0.55, 7.5], [0, 0.05, 0], 0.88),
      box(STEEL, [3.4, 0.3, 7], [0, -0.35, 0]),
      box(0x6c8cb0, [2.8, 0.8, 3.5], [0, 0.72, -0.4], 0.75),
      box(STEEL, [0.24, 0.24, 4.4], [0, 0.75, 3.1]),
    ]),
  apc: () =>
    mergeGeometries([
      box(0x9c4f3a, [1.9, 0.6, 5.2], [0, -0.45, 0]),
      box(0xb55d44, [2.5, 0.9, 5.8], [0, 0.3, 0], 0.74),
      box(0xc97459, [1.2, 0.45, 1.3], [0, 0.97, 0.3], 0.75),
      box(STEEL, [0.14, 0.14, 1.7], [0, 1, 1.6]),
    ]),
  truck: () =>
    mergeGeometries([
      box(STEEL, [1.5, 0.4, 7.2], [0, -0.45, 0]),
      box(0x46583a, [2.3, 0.9, 2.1], [0, 0.2, 2.6]),
      box(GLASS, [2.25, 0.6, 1.7], [0, 0.95, 2.45], 0.9),
      box(0x46583a, [2.1, 0.1, 1.6], [0, 1.3, 2.45]),
      box(0x46583a, [2.5, 0.6, 5], [0, 0.1, -1.2]),
      box(0xcfc8a8, [2.5, 1.3, 5], [0, 1.05, -1.2], 0.9),
    ]),
  jeep: () =>
    mergeGeometries([
      box(0xd9b866, [1.6, 0.6, 3.9], [0, 0, 0], 0.96),
      box(GLASS, [1.5, 0.5, 2.2], [0, 0.55, -0.6], 0.86),
      box(0xe8d08e, [1.4, 0.08, 2], [0, 0.84, -0.6]),
    ]),
};

export function wheel(radius: number) {
  return painted(new THREE.CylinderGeometry(radius, radius, 0.42, 8).rotateZ(Math.PI / 2), 0x1b1b1b);
}
