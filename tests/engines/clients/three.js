import * as THREE from "three";

/** @param {HTMLCanvasElement} canvas @param {import("./main.js").Shot} shot */
export async function drawThree(canvas, shot) {
  /** @type {import("../../../src/export/environment.js")} */
  const { loadEnvironment, loadSkybox } = await import(`/${shot.name}/environment.js`);
  const scene = new THREE.Scene();
  scene.environment = await loadEnvironment();
  scene.background = await loadSkybox();
  scene.environmentIntensity = scene.backgroundIntensity = shot.intensity;
  for (const { center, metallic, roughness } of shot.spheres) {
    const material = new THREE.MeshStandardMaterial({ metalness: metallic, roughness });
    const mesh = new THREE.Mesh(new THREE.SphereGeometry(1, 128, 64), material);
    mesh.position.set(...center);
    scene.add(mesh);
  }
  const camera = new THREE.PerspectiveCamera(shot.fov, shot.width / shot.height, 1, 100);
  camera.position.set(...shot.eye);
  camera.lookAt(0, 0, 0);
  const renderer = new THREE.WebGLRenderer({ canvas });
  renderer.outputColorSpace = THREE.LinearSRGBColorSpace;
  renderer.render(scene, camera);
}
