import { generateLandscape, init, Terrain, World, Y_UP, type Kind } from "jounce";
import * as THREE from "three";
import { MapControls } from "three/addons/controls/MapControls.js";
import { HULLS, wheel } from "./models.js";
import { addDaylight, flag, groundMesh } from "./scenery.js";

const STEP = 1 / 60;
const ARMY = ["tank", "jeep", "apc", "jeep", "truck"] as const;
const FILES = 60,
  RANKS = 50,
  SPACING = 11;

function element<Tag extends keyof HTMLElementTagNameMap>(tag: Tag) {
  return document.getElementsByTagName(tag)[0];
}

/** Adds a kind's share of the army's grid, and a mesh each for its hulls and its wheels. */
function muster(world: World, name: keyof typeof HULLS) {
  const position: [number, number, number][] = [];
  for (let rank = 0; rank < RANKS; rank++) {
    for (let file = 0; file < FILES; file++) {
      const block = Math.floor(file / 3) + 2 * Math.floor(rank / 3);
      if (ARMY[block % ARMY.length] === name) position.push([(file - FILES / 2) * SPACING, 0, -rank * SPACING]);
    }
  }
  const kind = world.addKind(name);
  world.addUnits(kind, { position });

  const material = new THREE.MeshLambertMaterial({ vertexColors: true, flatShading: true });
  const hulls = new THREE.InstancedMesh(HULLS[name](), material, world.count(kind));
  const wheels = new THREE.InstancedMesh(wheel(kind.def().wheelRadius), material, world.countWheels(kind));
  hulls.castShadow = true;
  // Otherwise three.js would visit every instance, in every frame, for their bounds.
  hulls.frustumCulled = wheels.frustumCulled = false;
  return { name, kind, hulls, wheels };
}

async function main() {
  await init();
  const landscape = generateLandscape({ columns: 321, rows: 321, cell: 5, seed: 3, relief: 75 });
  const terrain = new Terrain({ ...landscape, origin: [-800, -700], frame: Y_UP });
  const world = new World(terrain);
  const companies = [...new Set(ARMY)].map((name) => muster(world, name));

  const scene = new THREE.Scene(),
    goal = flag(),
    lightUp = addDaylight(scene);
  scene.add(groundMesh(terrain), ...companies.flatMap(({ hulls, wheels }) => [hulls, wheels]));

  const canvas = element("canvas"),
    renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
  renderer.shadowMap.enabled = true;
  const camera = new THREE.PerspectiveCamera(50, 1, 1, 3000),
    controls = new MapControls(camera, canvas);
  controls.target.set(0, terrain.heightAt(0, 0), 0);
  camera.position.set(40, 34, 85).add(controls.target);
  Object.assign(controls, { maxPolarAngle: 1.4, minDistance: 12, maxDistance: 900 });
  function resize() {
    renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    renderer.setSize(innerWidth, innerHeight);
    camera.aspect = innerWidth / innerHeight;
    camera.updateProjectionMatrix();
  }
  addEventListener("resize", resize);
  resize();

  const choices: (Kind | "all")[] = ["all", ...companies.map(({ kind }) => kind)];
  element("select").append(...companies.map(({ name }) => new Option(`every ${name}`)));
  const pressed = new THREE.Vector2(),
    picker = new THREE.Raycaster();
  canvas.addEventListener("pointerdown", (event) => pressed.set(event.x, event.y));
  canvas.addEventListener("click", ({ x, y }) => {
    if (Math.hypot(x - pressed.x, y - pressed.y) > 4) return;
    picker.setFromCamera(new THREE.Vector2((2 * x) / innerWidth - 1, 1 - (2 * y) / innerHeight), camera);
    const hit = terrain.ray(picker.ray.origin, picker.ray.direction);
    if (!hit) return;
    world.move(choices[element("select").selectedIndex], { to: hit.point });
    goal.position.fromArray(hit.point);
    scene.add(goal);
  });

  let last = performance.now(),
    owed = 0;
  renderer.setAnimationLoop(() => {
    // Fixed steps, drawn in between. A slow frame slows the game instead of piling up steps.
    const now = performance.now();
    owed += Math.min((now - last) / 1000, 4 * STEP);
    last = now;
    for (; owed >= STEP; owed -= STEP) world.step(STEP);
    const rewind = 1 - owed / STEP;
    for (const { kind, hulls, wheels } of companies) {
      world.fillInstances(kind, hulls, { rewind });
      world.fillWheelInstances(kind, wheels, { rewind });
    }

    camera.position.y = Math.max(camera.position.y, terrain.heightAt(camera.position.x, camera.position.z) + 3);
    controls.update();
    lightUp(controls.target);
    renderer.render(scene, camera);
    const { units, awake } = world.info();
    element("output").value = `${units} vehicles, ${awake} awake`;
  });

  // To play with in the browser's console.
  Object.assign(window, { game: { world, camera, scene } });
}

main().catch((error: unknown) => {
  element("output").value = String(error);
  throw error;
});
