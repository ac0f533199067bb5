import type { Terrain } from "jounce";
import * as THREE from "three";

export function groundMesh(terrain: Terrain) {
  const { position, normal, index } = terrain.mesh(),
    { min, max } = terrain.info();
  const low = new THREE.Color(0x5f8442),
    high = new THREE.Color(0xa9a468),
    rock = new THREE.Color(0x857a6a);
  const colours = new Float32Array(position.length),
    colour = new THREE.Color();
  for (let i = 0; i < position.length; i += 3) {
    colour.lerpColors(low, high, (position[i + 1] - min) / (max - min)).lerp(rock, Math.min(1, (1 - normal[i + 1]) * 10));
    // Mottling gives the eye something to judge speed by.
    colour.multiplyScalar(0.92 + 0.16 * Math.random()).toArray(colours, i);
  }
  const geometry = new THREE.BufferGeometry()
    .setAttribute("position", new THREE.BufferAttribute(position, 3))
    .setAttribute("normal", new THREE.BufferAttribute(normal, 3))
    .setAttribute("color", new THREE.BufferAttribute(colours, 3))
    .setIndex(new THREE.BufferAttribute(index, 1));
  const mesh = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ vertexColors: true }));
  mesh.receiveShadow = true;
  return mesh;
}

/** Returns a function that moves the patch with shadows to where the player looks. */
export function addDaylight(scene: THREE.Scene) {
  const sky = new THREE.Color(0xbcd4e8),
    sun = new THREE.DirectionalLight(0xfff2dc, 2.6),
    offset = new THREE.Vector3(220, 240, 60);
  scene.background = sky;
  scene.fog = new THREE.Fog(sky, 300, 1500);
  sun.castShadow = true;
  sun.shadow.mapSize.set(2048, 2048);
  Object.assign(sun.shadow.camera, { left: -220, right: 220, top: 220, bottom: -220, far: 800 });
  scene.add(sun, sun.target, new THREE.HemisphereLight(sky, 0x55503a, 1.3));
  return (focus: THREE.Vector3) => {
    sun.target.position.copy(focus);
    sun.position.addVectors(focus, offset);
  };
}

export function flag() {
  const material = new THREE.MeshBasicMaterial({ color: 0xff3b30 });
  return new THREE.Group().add(
    new THREE.Mesh(new THREE.BoxGeometry(0.5, 16, 0.5).translate(0, 8, 0), material),
    new THREE.Mesh(new THREE.BoxGeometry(6, 4, 0.3).translate(3, 14, 0), material),
  );
}
